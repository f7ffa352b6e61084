"""The ready encounter of `serve --demo`. Each system has one, made once and then resumed."""

import hmac

from msgspec.structs import replace

from spellclock_protocol.api import TableInfo
from spellclock_protocol.events import GM
from spellclock_protocol.frames import Role
from spellclock_rules import catalog
from spellclock_rules.table import Chance, Seating, Table

from .seats import SeatRecord, hashed, new_id
from .store import Store, StoreError


async def open_demo(store: Store, system: str, secret: str) -> tuple[TableInfo, list[tuple[SeatRecord, str]]]:
    """The demo's table, and those of its first seats that are left, with their tokens."""
    id = f"demo-{system}"
    if (info := await _find(store, id)) is None:
        try:
            info = await _create(store, id, system, secret)
        except StoreError:
            if (info := await _find(store, id)) is None:  # Unless another process has just made it.
                raise
    seats = [(seat, _token(secret, seat.id)) for seat in await store.seats(id)]
    return info, [(seat, token) for seat, token in seats if seat.token_hash == hashed(token)]


async def _find(store: Store, id: str) -> TableInfo | None:
    return next((info for info in await store.tables() if info.id == id), None)


async def _create(store: Store, id: str, system_name: str, secret: str) -> TableInfo:
    system = catalog.system(system_name)
    info = TableInfo(id=id, name=f"{system.title} demo", system=system_name)
    table, chance = Table.new(info.name, system_name), Chance()
    for command in system.demo():
        table.decide(command, GM, chance, Seating())
    seats = [_seat("GM", "gm", secret)]
    for creature_id, creature in table.state.creatures.items():
        if creature.side == "party":
            seat = _seat(creature.alias or creature.name, "player", secret)
            seats.append(replace(seat, holdings=seat.holdings_for((creature_id,), table.state, now=0)))
    seats.append(_seat("Spectators", "spectator", secret))
    await store.drop_draft(id)  # What a crash left of a deleted demo must not become this one's log.
    # The encounter is the opening state, so it is written whole or not at all, and no undo takes it apart.
    await store.add_table(info, table.state.plain(), seats)
    return info


def _seat(name: str, role: Role, secret: str) -> SeatRecord:
    id = new_id()
    return SeatRecord(id=id, name=name, role=role, token_hash=hashed(_token(secret, id)))


def _token(secret: str, seat: str) -> str:
    """Derived from the data folder's secret, so that the same links can be printed at each start."""
    return hmac.new(secret.encode(), seat.encode(), "sha256").hexdigest()[:48]
