"""Large frames and bodies. Decoding one stops every thread, so each is bounded, and a table takes one at a time."""

import asyncio
import time
from collections.abc import Callable

from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Plain

from ..chores import queue_for
from ..live.table import LiveTable

SMALL_BYTES = 1024
"""Whatever is in it, such a message costs little more to decode than to receive."""


async def decode_large(table: LiveTable, seat: str, size: int, decode: Callable[[int], Plain]) -> Plain:
    """`decode` is given the most values allowed.

    Submit the command at once. The table's next large message then stays packed until this one is done with.
    """
    limits = table.limits
    async with queue_for("messages", table.id):
        async with table.turn(seat) as sender:
            most = limits.message_bytes if sender.role == "gm" else limits.player_message_bytes
        began = time.perf_counter()
        try:
            if size > most:
                raise Refusal("limit", f"A command from this seat may have {most:,} bytes at most.")
            return decode(limits.message_values)
        finally:
            await asyncio.sleep(time.perf_counter() - began)  # The other tables get as long again.
