"""A table's seats, and what follows from them for the rules."""

from collections.abc import Iterable

from spellclock_protocol.refusal import Refusal, unknown
from spellclock_rules.table import Seating

from ..seats import Caller, SeatRecord


def unauthorized() -> Refusal:
    return Refusal("unauthorized", "No seat has this token. Ask your GM for a new link.")


class SeatIndex:
    """Immutable: a change of seats makes a new one."""

    def __init__(self, seats: Iterable[SeatRecord]) -> None:
        self.seats = {seat.id: seat for seat in seats}
        self.viewers = {seat.id: seat.viewer() for seat in self.seats.values()}
        self.by_token = {seat.token_hash: seat.id for seat in self.seats.values()}
        self.gms = tuple(seat.id for seat in self.seats.values() if seat.role == "gm")
        rolling = [seat for seat in self.seats.values() if seat.real_dice]
        self.seating = Seating(
            played=_keys(self.seats.values()),
            real_dice=_keys(rolling),
            gm_real_dice=any(seat.role == "gm" for seat in rolling),
        )

    def caller(self, id: str) -> SeatRecord:
        """The seat that asks. It may have been revoked, or given a new link, while its request waited."""
        seat = self.seats.get(id)
        if seat is None or (type(id) is Caller and id.token_hash != seat.token_hash):
            raise unauthorized()
        return seat

    def named(self, id: str) -> SeatRecord:
        """A seat that the GM names."""
        if id not in self.seats:
            raise unknown("seat", id, self.seats, "not_found")
        return self.seats[id]


def _keys(seats: Iterable[SeatRecord]) -> frozenset[str]:
    return frozenset(held.key for seat in seats for held in seat.holdings)
