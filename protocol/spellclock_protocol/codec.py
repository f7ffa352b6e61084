"""Frames as bytes: msgpack, or JSON text for a client that asks for the subprotocol `spellclock.json`."""

from collections.abc import Callable, Sized
from dataclasses import dataclass
from typing import Any

import msgpack
import msgspec

from .refusal import Refusal
from .values import Plain

JSON_SUBPROTOCOL = "spellclock.json"


class _Label(msgspec.Struct):
    id: str | None = None


@dataclass(frozen=True, eq=False, slots=True)
class Codec:
    name: str
    encode: Callable[[Any], bytes]
    """Takes a frame, or plain data."""
    parse: Callable[[Any], Any]
    parse_within: Callable[[Any, int], Any]
    skim: Callable[[Any], _Label]

    def decode(self, data: bytes | str, most_values: int | None = None) -> Plain:
        """The one map in `data`. One with too many values is refused before they are all made."""
        try:
            value = self.parse(data) if most_values is None else self.parse_within(data, most_values)
        except (ValueError, TypeError, RecursionError, msgspec.DecodeError) as error:
            reason = str(error).removeprefix("JSON is malformed: ").rstrip(".") or "malformed, or nested too deep"
            raise Refusal("invalid", f"This is not valid {self.name}: {reason}.") from None
        if not isinstance(value, dict):
            raise Refusal("invalid", f"This {self.name} must be a map of fields, not {type(value).__name__}.")
        return value

    def id_in(self, data: bytes | str) -> str | None:
        """A frame's id, without decoding the rest."""
        try:
            return self.skim(data).id
        except (ValueError, TypeError, RecursionError, msgspec.DecodeError):
            return None


def _too_many(most: int) -> Refusal:
    return Refusal("limit", f"A frame or a body may hold {most:,} values at most. Do this in smaller parts.")


def _msgpack_within(data: bytes, most: int) -> Any:
    count = 0

    def counted(values: Sized) -> Sized:
        nonlocal count
        count += len(values)
        if count > most:
            raise _too_many(most)
        return values

    def no_extension(code: int, data: bytes) -> None:
        raise ValueError("it has an extension type")

    # Room is made for as many items as a list claims to have, so the claims are checked first.
    msgspec.msgpack.decode(data, type=msgspec.Raw)
    hooks: dict[str, Any] = {"list_hook": counted, "object_hook": counted, "ext_hook": no_extension}
    try:
        return msgpack.unpackb(data, max_array_len=most, max_map_len=most, max_ext_len=0, **hooks)
    except ValueError as error:
        if "max_array_len" in str(error) or "max_map_len" in str(error):
            raise _too_many(most) from None
        raise


def _json_within(data: bytes | str, most: int) -> Any:
    """One of these marks comes before each value. Those within texts count too, which spares a parse."""
    text = data.encode() if isinstance(data, str) else data
    if sum(map(text.count, b",[{")) > most:
        raise _too_many(most)
    return msgspec.json.decode(text)


# msgspec writes structs with no copy in between; msgpack reads strictly, with text keys only.
MSGPACK = Codec(
    "msgpack",
    msgspec.msgpack.Encoder().encode,
    msgpack.unpackb,
    _msgpack_within,
    msgspec.msgpack.Decoder(_Label).decode,
)
JSON = Codec(
    "JSON",
    msgspec.json.Encoder().encode,
    msgspec.json.Decoder().decode,
    _json_within,
    msgspec.json.Decoder(_Label).decode,
)
