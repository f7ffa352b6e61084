"""Gives a table the packs of `--packs DIR` as it opens."""

import logging
from collections.abc import Sequence

from spellclock_protocol.refusal import Refusal

from ..committer import Submission
from ..pack_folder import PackFile, lacking
from ..seats import new_id
from .asking import carry_out
from .table import LiveTable

log = logging.getLogger(__name__)


async def stock(table: LiveTable, pack_files: Sequence[PackFile]) -> None:
    """A pack may clash with one that the GM added. The table then plays on without it."""
    for command in list(lacking(pack_files, table.state)):
        gm = next(id for id, seat in table.clients.seat_index.seats.items() if seat.role == "gm")
        try:
            await carry_out(table.submit_unmetered, Submission(gm, new_id(), command))
        except Refusal as refusal:
            log.warning("Table %s did not take a pack. %r", table.id, refusal.message)
