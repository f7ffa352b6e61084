"""The server takes in a log in a process of its own, since a single line of outside data can be seconds of work."""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from pathlib import Path

from spellclock_protocol.codec import JSON
from spellclock_protocol.log_api import Checked, ImportQuery
from spellclock_protocol.refusal import Refusal

from ..errors import FatalError
from ..jsonl import BadLine, Sizes
from ..replay.audit import checking
from ..replay.reader import LogFile
from ..store import Store
from .new_tables import import_log


async def imported(path: Path, sizes: Sizes, query: ImportQuery, store: Store) -> AsyncIterator[bytes]:
    with _as_refusal(path):
        yield JSON.encode(await import_log(store, LogFile(path, sizes), query.at, query.name))


async def checked(path: Path, sizes: Sizes) -> AsyncIterator[bytes]:
    with _as_refusal(path):
        log = LogFile(path, sizes)
        for _ in checking(log):
            pass
        yield JSON.encode(Checked(holds=log.header.holds, records=log.seq - log.header.after))


@contextmanager
def _as_refusal(path: Path) -> Iterator[None]:
    try:
        yield
    except FatalError as error:
        code = error.code if isinstance(error, BadLine) else "invalid"
        raise Refusal(code, str(error).replace(str(path), "The log")) from None
