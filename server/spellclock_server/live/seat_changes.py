"""Making, changing and revoking seats, and renewing their links. Call these while the table is locked."""

from collections.abc import Awaitable

from msgspec.structs import replace

from spellclock_protocol.api import Issued, NewSeat, SeatChange
from spellclock_protocol.frames import Seat
from spellclock_protocol.refusal import Refusal

from ..seats import SeatRecord, hashed, new_seat, new_token
from ..store import StoreError
from .table import LiveTable


async def add_seat(table: LiveTable, wanted: NewSeat) -> Issued:
    if len(table.clients.seat_index.seats) >= table.limits.seats:
        raise Refusal("limit", f"A table has {table.limits.seats} seats at most. Spectators can share one.")
    seat, token = new_seat(wanted.name, wanted.role)
    await _put(table, seat, SeatChange(creatures=wanted.creatures, real_dice=wanted.real_dice))
    return Issued(id=seat.id, token=token)


async def change_seat(table: LiveTable, id: str, change: SeatChange) -> Seat:
    seat = await _put(table, table.clients.seat_index.named(id), change)
    return seat.whole(table.state)


async def renew_link(table: LiveTable, id: str) -> Issued:
    """The seat keeps its id, its creatures and its history."""
    token = new_token()
    await _put(table, replace(table.clients.seat_index.named(id), token_hash=hashed(token)), SeatChange())
    return Issued(id=id, token=token)


async def revoke_seat(table: LiveTable, id: str) -> None:
    revoked = table.clients.seat_index.named(id)
    others = [seat for seat in table.clients.seat_index.seats.values() if seat is not revoked]
    if not any(seat.role == "gm" for seat in others):
        raise Refusal("invalid", "This is the table's only GM seat. Make another before you revoke it.")
    await _save(table, table.store.remove_seat(table.id, table.log.fence, id), others)
    table.log.forget_seat(id)


async def _put(table: LiveTable, seat: SeatRecord, change: SeatChange) -> SeatRecord:
    if change.name is not None:
        seat = replace(seat, name=change.name)
    if change.real_dice is not None:
        seat = replace(seat, real_dice=change.real_dice)
    if change.creatures is not None:
        seat = replace(
            seat, holdings=seat.holdings_for(change.creatures, table.state, table.log.committer.cursors.next())
        )
    seats = table.clients.seat_index.seats | {seat.id: seat}
    await _save(table, table.store.put_seat(table.id, table.log.fence, seat), list(seats.values()))
    return seat


async def _save(table: LiveTable, write: Awaitable[None], seats: list[SeatRecord]) -> None:
    try:
        await write
    except StoreError:
        await table.reload()
        raise
    await table.clients.reseat(seats, table.log)
