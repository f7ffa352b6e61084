"""Saves the game when its database is deleted or replaced under a running server, which has it open still."""

import asyncio
import logging
import shlex
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import gettempdir, mkdtemp

from .folder import SECRETS, database_in
from .jsonl import unreported
from .store import StoreError
from .store.sqlite import SqliteStore

log = logging.getLogger(__name__)


@asynccontextmanager
async def rescuing(store: SqliteStore, folder: Path) -> AsyncIterator[None]:
    # Read now, since they may go with the database.
    secrets = {name: (folder / name).read_bytes() for name in SECRETS if (folder / name).is_file()}
    flags, beside = _flags(folder, store.path), _parent(folder)
    rescues: list[asyncio.Task[None]] = []
    store.on_loss = lambda: rescues.append(asyncio.create_task(_rescue(store, secrets, flags, beside)))
    try:
        yield
    finally:
        await store.check()  # The loss may be too recent to have been noticed.
        await asyncio.gather(*rescues)


def _parent(folder: Path) -> Path:
    return folder.resolve().parent


def _flags(folder: Path, database: Path) -> str:
    elsewhere = () if database == database_in(folder).absolute() else ("--db", f"sqlite:///{database}")
    return shlex.join(["--data", str(folder.absolute()), *elsewhere])


async def _rescue(store: SqliteStore, secrets: dict[str, bytes], flags: str, beside: Path) -> None:
    if not (loss := store.loss):
        return
    lost = {"event": "database_lost"}
    if not loss.readable:
        advice = f"Stop the server, and run `spellclock restore BACKUP {flags}`"
        kept = f"The server's own backups are in {store.path.parent / 'backups'}"
        log.error("%s, so commands are refused, and it cannot be rescued. %s. %s.", loss.what, advice, kept, extra=lost)
        return
    log.error(
        "%s, so commands are refused. The game can be rescued only while this server runs. It is saving a copy now,"
        " and GET /api/backup, with the host's token, gives one too. Then stop it, and run"
        " `spellclock restore COPY %s`.",
        loss.what,
        flags,
        extra=lost,
    )
    # The temporary folder comes second, since a restart or a service manager may empty it.
    for place in (beside, Path(gettempdir())):
        try:
            copy = await _save(store, secrets, place)
        except (StoreError, OSError) as error:
            log.error("No copy could be saved in %s: %s.", place, error, extra=lost)
        else:
            command = f"spellclock restore {shlex.quote(str(copy))} {flags}"
            log.error("The whole game is rescued. Stop the server, and run: %s", command, extra={"event": "rescued"})
            return
    log.error("Keep the server running, make room in %s, and use GET /api/backup.", gettempdir(), extra=lost)


async def _save(store: SqliteStore, secrets: dict[str, bytes], within: Path) -> Path:
    copy = Path(mkdtemp(prefix="spellclock-rescue-", dir=within))
    try:
        await store.back_up(database_in(copy), unreported)
        for name, secret in secrets.items():
            (copy / name).touch(mode=0o600)
            (copy / name).write_bytes(secret)
    except BaseException:
        shutil.rmtree(copy, ignore_errors=True)
        raise
    return copy
