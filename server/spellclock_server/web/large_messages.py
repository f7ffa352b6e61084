"""Large frames and bodies. One byte can be a list, so each is bounded, and a table decodes one at a time."""

from collections.abc import Callable

from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Plain

from ..live.table import LiveTable
from ..threads import in_thread, semaphore_for

SMALL_BYTES = 1024
"""Whatever is in it, such a message costs little more to decode than to receive."""


async def decode_large(table: LiveTable, seat: str, size: int, decode: Callable[[int], Plain]) -> Plain:
    """`decode` is given the most values allowed.

    Submit the command at once. The table's next large message then stays packed until this one is done with.
    """
    limits = table.limits
    async with semaphore_for("messages", table.id):
        async with table.locked(seat) as sender:
            most = limits.message_bytes if sender.role == "gm" else limits.player_message_bytes
        if size > most:
            raise Refusal("limit", f"A command from this seat may have {most:,} bytes at most.")
        return await in_thread(table.id, decode, limits.message_values)
