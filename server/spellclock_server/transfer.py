"""Writes the file of a party, an encounter or a map."""

import base64
from collections.abc import AsyncGenerator

from msgspec import json

from spellclock_protocol.values import Plain

from .store import Store


async def transfer_file(store: Store, table: str, exported: Plain) -> AsyncGenerator[bytes]:
    """The result of `transfer.export` with its map's picture, which is read and sent a piece at a time."""
    text = json.format(json.encode(exported), indent=1)
    if (picture := exported.get("map", {}).get("picture")) is None:
        yield text + b"\n"
        return
    yield text.removesuffix(b"\n}") + b',\n "image": "'
    data = b""
    async for piece in store.picture_pieces(table, picture["digest"]):
        data += piece
        whole = len(data) - len(data) % 3  # Base64 pads any other length.
        yield base64.b64encode(data[:whole])
        data = data[whole:]
    yield base64.b64encode(data) + b'"\n}\n'
