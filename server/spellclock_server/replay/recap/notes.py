"""What a recap keeps of each glimpse. Whatever was undone is left out."""

from typing import NamedTuple

from spellclock_protocol.log import Glimpse, LoggedSeat, Mark
from spellclock_protocol.patch import merge
from spellclock_protocol.records import PARTY
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Plain

MOST_RECORDS = 100_000
HIT_POINTS = "hit points"
_EDITIONS: dict[str | None, str] = {
    "gm": "The GM's edition. It holds secrets.",
    "spectator": "The players' edition: what all could see.",
    None: "As one seat saw it.",
}
_GAUGED = frozenset({"name", "hp", "max_hp", "pools"})


class Reading(NamedTuple):
    """The numbers of a creature that the viewer sees whole."""

    key: str
    name: str
    gauges: dict[str, tuple[int, int]]
    """The value and the maximum of its hit points and of each pool."""


class Line(NamedTuple):
    type: str
    text: str
    key: str | None
    """Whom it happened to, if the viewer sees them whole."""
    amount: int
    hp: int | None
    """What that left them with."""
    dealer: str | None
    """Who did the damage or the healing. Only the GM is told."""


class Note(NamedTuple):
    lines: list[Line]
    readings: list[Reading]


class Notes:
    def __init__(self, view: Plain, seat: LoggedSeat | None, part: Mark | None) -> None:
        """`seat` is the viewer, if that is known."""
        self.is_gms = seat is not None and seat.role == "gm"
        self._view = merge({}, view)
        self.edition = (
            f"As {seat.name} saw it." if seat and seat.role == "player" else _EDITIONS[seat.role if seat else None]
        )
        # A bookmark's name is the GM's secret.
        self._part = part.name if part and (self.is_gms or part.kind == "evening") else None
        self.opening_round: int | None = view["combat"]["round"] if "combat" in view else None
        self.opening = self._readings(view)
        self.party = {
            creature["key"]
            for creature in view["creatures"].values()
            if "key" in creature and creature.get("side") == PARTY and creature["health"] != "dead"
        }
        """The keys of its members who are alive at the opening."""
        self.kept: dict[int, Note] = {}
        """By cursor, oldest first."""
        self._undone: dict[int, Note] = {}

    @property
    def title(self) -> str:
        name: str = self._view["table"]["name"]
        return f"{name}: {self._part}" if self._part else name

    def add(self, glimpse: Glimpse) -> None:
        if len(self.kept) + len(self._undone) >= MOST_RECORDS:
            raise Refusal("limit", f"A recap covers {MOST_RECORDS:,} commits at most. Choose one evening.")
        # A creature may come or go in the same commit that hurts it.
        keys = self._keys(glimpse.events)
        merge(self._view, glimpse.patch)
        keys |= self._keys(glimpse.events)
        if glimpse.reverses in self.kept:
            self._undone[glimpse.cursor] = self.kept.pop(glimpse.reverses)
        elif glimpse.reverses in self._undone:
            self.kept[glimpse.cursor] = self._undone.pop(glimpse.reverses)
        else:
            lines = [_line(event, keys) for event in glimpse.events]
            self.kept[glimpse.cursor] = Note(lines, self._readings(glimpse.patch))

    def _keys(self, events: list[Plain]) -> dict[str | None, str]:
        creatures = self._view["creatures"]
        ids = (event.get(role) for event in events for role in ("creature", "dealer"))
        return {id: creatures[id]["key"] for id in ids if "key" in creatures.get(id, ())}

    def _readings(self, patch: Plain) -> list[Reading]:
        changed = (id for id, edit in patch.get("creatures", {}).items() if edit and not _GAUGED.isdisjoint(edit))
        return [_reading(creature) for id in changed if "hp" in (creature := self._view["creatures"][id])]


def _line(event: Plain, keys: dict[str | None, str]) -> Line:
    amount, hp = (value if type(value := event.get(name)) is int else None for name in ("amount", "hp"))
    key, dealer = keys.get(event.get("creature")), keys.get(event.get("dealer"))
    return Line(event["type"], str(event["text"]), key, amount or 0, hp, dealer)


def _reading(creature: Plain) -> Reading:
    gauges = {HIT_POINTS: (int(creature["hp"]), int(creature["max_hp"]))}
    gauges |= {name: (int(pool["value"]), int(pool["max"])) for name, pool in creature.get("pools", {}).items()}
    return Reading(creature["key"], str(creature["name"]), gauges)
