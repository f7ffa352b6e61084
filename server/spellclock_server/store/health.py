"""Whether the database takes writes."""

import logging
import os

from .errors import StoreError, Unwritable
from .statements import Statement

PROBE_BYTES = 256 * 2**10

log = logging.getLogger(__name__)


class WriteHealth:
    def __init__(self) -> None:
        self.writable = True

    def failed(self, error: StoreError) -> None:
        if isinstance(error, Unwritable) and self.writable:
            self.writable = False
            advice = "Commands may be refused until its disk has room again. Play then goes on by itself."
            log.error("The database cannot be written: %s. %s", error, advice, extra={"event": "database_unwritable"})

    def recovered(self) -> None:
        if not self.writable:
            self.writable = True
            log.warning("The database can be written again.", extra={"event": "database_back"})


def probe() -> list[list[Statement]]:
    """Transactions that change nothing. They are larger than a commit, which might fit into the last gap."""
    put = "INSERT INTO pictures VALUES ('', 0, ?) ON CONFLICT DO NOTHING", (os.urandom(PROBE_BYTES),)
    remove = "DELETE FROM pictures WHERE digest = ''", ()
    return [[remove, put], [remove]]
