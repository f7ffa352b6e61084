"""Stored records as values."""

from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec
from msgspec import Raw
from msgspec.msgpack import Decoder, decode

from .errors import Damaged

T = TypeVar("T")

AT_ONE_GO = 64 * 2**10
"""Bytes that take about a millisecond. No other thread runs during a call to the decoder, so more is read in parts."""

_parts = Decoder(dict[str, Raw] | list[Raw] | str).decode


def unpack(rows: Iterable[tuple[bytes]], shape: type[T]) -> list[T]:
    try:
        return [decode(record, type=shape) if len(record) <= AT_ONE_GO else _large(record, shape) for (record,) in rows]
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Damaged(f"a record is damaged ({error})") from error


def _large(record: bytes, shape: type[T]) -> T:
    if not (wanted := getattr(shape, "__struct_fields__", None)):
        return msgspec.convert(_in_parts(record), shape)
    fields = decode(record, type=dict[str, Raw])
    return msgspec.convert({name: _in_parts(part) for name, part in fields.items() if name in wanted}, shape)


def _in_parts(packed: bytes | Raw) -> Any:
    if len(packed) <= AT_ONE_GO:
        return decode(packed)
    parts = _parts(packed)
    if isinstance(parts, dict):
        return {key: _in_parts(part) for key, part in parts.items()}
    return [_in_parts(part) for part in parts] if isinstance(parts, list) else parts
