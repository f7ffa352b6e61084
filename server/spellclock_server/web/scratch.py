"""Room on disk for an upload or a download."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from .access import TABLES
from .transfers import upload

_UNSYNCED_BYTES = 4 * 2**20  # A large pile would reach the disk all at once, ahead of every table's commits.


@asynccontextmanager
async def scratch_folder() -> AsyncIterator[Path]:
    folder = TemporaryDirectory(prefix="spellclock-", ignore_cleanup_errors=True)
    try:
        yield Path(folder.name)
    finally:
        await asyncio.to_thread(folder.cleanup)


async def save_upload(request: web.Request, path: Path, check_size: Callable[[int], None]) -> None:
    """The size is checked at once if it is stated, and otherwise as the body comes."""
    check_size(request.content_length or 0)
    size = synced = 0
    with await asyncio.to_thread(path.open, "wb") as file:
        async for piece in upload(request, request.app[TABLES].limits):
            check_size(size := size + len(piece))
            await asyncio.to_thread(file.write, piece)
            if size - synced >= _UNSYNCED_BYTES:
                await asyncio.to_thread(os.fsync, file.fileno())
                synced = size
