"""Decodes large frames and bodies in a thread, one at a time for each table, since decoding can multiply their size."""

from collections.abc import Callable

from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Plain

from ..live.table import LiveTable
from ..threads import in_thread, semaphore_for

SMALL_BYTES = 1024
"""Whatever is in it, such a message costs little more to decode than to receive."""


async def decode_large(table: LiveTable, seat: str, size: int, decode: Callable[[int], Plain]) -> Plain:
    """`decode` is given the most values allowed.

    Submit the command at once, so that the table's next large message is not decoded until this one has run.
    """
    limits = table.limits
    async with semaphore_for("messages", table.id):
        async with table.locked(seat) as sender:
            most = limits.message_bytes if sender.role == "gm" else limits.player_message_bytes
        if size > most:
            raise Refusal("limit", f"A command from this seat may have {most:,} bytes at most.")
        return await in_thread(table.id, decode, limits.message_values)
