"""Reads an uploaded file in a worker process. In a thread, a large map would hold the interpreter, and every table."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path

from msgspec import json

from spellclock_protocol.refusal import Refusal

from ..processes import in_process
from .parsed import Parsed

UPLOAD, PICTURE = "upload", "picture"
"""The names of the files in the upload's folder."""
MAX_SECONDS = 60


async def read_upload(folder: Path, name: str) -> Parsed:
    """What the folder's upload holds. A picture is left beside it."""
    try:
        async with asyncio.timeout(MAX_SECONDS):
            output = b"".join([piece async for piece in in_process(partial(_read, folder, name))])
    except TimeoutError:
        raise Refusal("limit", f"Reading a file may take {MAX_SECONDS} seconds at most. Split it.") from None
    return json.decode(output, type=Parsed)


async def _read(folder: Path, name: str) -> AsyncIterator[bytes]:
    from .reading import read_file

    parsed = read_file((folder / UPLOAD).read_bytes(), name)
    (folder / PICTURE).write_bytes(parsed.picture)
    parsed.picture = b""
    yield json.encode(parsed)
