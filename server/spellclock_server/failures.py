"""What a client is told when the server is at fault."""

import logging

from spellclock_protocol.refusal import Refusal

from .store import StoreError
from .store.errors import Gap
from .store.files import is_corrupt

log = logging.getLogger(__name__)


def as_refusal(error: Exception, doing: str) -> Refusal:
    """The details go to the server's log only, since they may hold the GM's secrets."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, StoreError):
        advice = (
            ". It is corrupt: stop the server, and run `spellclock restore`." if is_corrupt(error.__cause__) else ""
        )
        log.error("The database failed during %s: %s%s", doing, error, advice, extra={"event": "database_failed"})
        if isinstance(error, Gap):
            return Refusal("unavailable", "Part of this table's log is lost. Ask the host to read the server's log.")
        return Refusal("unavailable", "The server cannot use its database just now. Try again shortly.")
    log.error("A bug showed during %s.", doing, exc_info=error, extra={"event": "bug"})
    return Refusal("internal", "The server met a bug, and changed nothing. Its log has the details.")
