"""Room on disk for an upload or a download."""

import asyncio
import errno
import os
import shutil
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from aiohttp import web
from filelock import FileLock

from spellclock_protocol.refusal import Refusal

from .access import TABLES
from .transfers import upload

_PREFIX, _LOCK, _FILES = "spellclock-scratch-", "lock", "files"
_UNSYNCED_BYTES = 4 * 2**20  # A large pile would reach the disk all at once, ahead of every table's commits.


@asynccontextmanager
async def scratch_folder() -> AsyncIterator[Path]:
    folder = TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True)
    try:
        with FileLock(Path(folder.name, _LOCK)):
            (files := Path(folder.name, _FILES)).mkdir()
            yield files
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise Refusal("limit", "The server's disk has no room for this. Ask the host to make some.") from None
    finally:
        await asyncio.to_thread(folder.cleanup)


def remove_abandoned_scratch() -> None:
    """A folder is locked from before it has any files until its process is done with it, or is killed."""
    for folder in Path(gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):  # It is in use, or another user's.
            if _is_own(folder) and (folder / _FILES).exists():
                with FileLock(folder / _LOCK, timeout=0):
                    pass
                shutil.rmtree(folder)


def _is_own(folder: Path) -> bool:
    """Anyone can put a folder or a link there, and its lock file would be written to."""
    return not folder.is_symlink() and (sys.platform == "win32" or folder.stat().st_uid == os.getuid())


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
