"""Seats as they are stored, and their tokens."""

import hashlib
import secrets
from typing import Self

from msgspec.structs import asdict

from spellclock_protocol.frames import Role, Seat
from spellclock_protocol.log import Holding, LoggedSeat
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_protocol.state import Records


class Caller(str):
    """A seat's id that also knows the token presented, since the seat may get a new link while a request waits."""

    token_hash: bytes

    def __new__(cls, seat: str, token_hash: bytes) -> Self:
        caller = super().__new__(cls, seat)
        caller.token_hash = token_hash
        return caller


class SeatRecord(LoggedSeat, frozen=True, kw_only=True):
    token_hash: bytes

    @classmethod
    def of(cls, seat: LoggedSeat, token_hash: bytes) -> "SeatRecord":
        return cls(**asdict(seat), token_hash=token_hash)

    def logged(self) -> LoggedSeat:
        return LoggedSeat(**{name: getattr(self, name) for name in LoggedSeat.__struct_fields__})

    def whole(self, state: Records) -> Seat:
        """As the seat itself and the GM know it. A creature that is gone stays owned, in case of an undo."""
        present = (held.id for held in self.holdings if (c := state.creatures.get(held.id)) and c.key == held.key)
        return Seat(id=self.id, name=self.name, role=self.role, creatures=tuple(present), real_dice=self.real_dice)

    def public(self) -> Seat:
        return Seat(id=self.id, name=self.name, role=self.role)

    def holdings_for(self, ids: tuple[str, ...], state: Records, now: int) -> tuple[Holding, ...]:
        """Its holdings if it is to own these creatures."""
        if ids and self.role != "player":
            raise Refusal("invalid", f"creatures: only a player's seat owns creatures, not a {self.role}'s.")
        kept = {held.key: held for held in self.holdings}
        holdings = []
        for id in dict.fromkeys(ids):
            if id not in state.creatures:
                raise unknown("creature", id, state.creatures, "not_found")
            key = state.creatures[id].key
            holdings.append(kept.get(key) or Holding(key=key, id=id, since=now))
        return tuple(holdings)


def new_id() -> str:
    return secrets.token_hex(6)


def new_token() -> str:
    return secrets.token_hex(24)


def hashed(token: str) -> bytes:
    # Tokens are long and random, so a fast hash is enough, and the time a look-up takes tells nothing about them.
    return hashlib.sha256(token.encode(errors="replace")).digest()


def new_seat(name: str, role: Role) -> tuple[SeatRecord, str]:
    """A seat and its token."""
    token = new_token()
    return SeatRecord(id=new_id(), name=name, role=role, token_hash=hashed(token)), token
