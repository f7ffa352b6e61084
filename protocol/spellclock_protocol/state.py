"""A whole table as maps of records, and the changes between one state and the next."""

from collections.abc import Iterable
from functools import cache
from itertools import compress
from operator import is_not
from typing import Any

import msgspec
from msgspec import to_builtins
from msgspec.structs import astuple, fields

from .effort import expect
from .patch import diff, merge
from .records import Clock, Combat, Creature, Effect, Map, Pack, Prompt, Setup, Wall
from .values import Plain, Shape

SINGLES: dict[str, type[Shape]] = {"table": Setup, "clock": Clock, "combat": Combat}
COLLECTIONS: dict[str, type[Shape]] = {
    "creatures": Creature,
    "effects": Effect,
    "prompts": Prompt,
    "maps": Map,
    "walls": Wall,
    "packs": Pack,
}
KINDS = SINGLES | COLLECTIONS
ONLY = ""
"""The id of a record that is the only one of its kind."""


Change = tuple[str, str, Any, Any]
"""A record's kind and id, what it was, and what it is. None stands for no record."""


class Records:
    """A table's state. It knows no rules."""

    table: Setup
    clock: Clock
    combat: Combat | None

    def __init__(self, plain: Plain | None = None) -> None:
        self.kinds: dict[str, dict[str, Any]] = {kind: {} for kind in KINDS}
        self.creatures: dict[str, Creature] = self.kinds["creatures"]
        self.effects: dict[str, Effect] = self.kinds["effects"]
        self.prompts: dict[str, Prompt] = self.kinds["prompts"]
        self.maps: dict[str, Map] = self.kinds["maps"]
        self.walls: dict[str, Wall] = self.kinds["walls"]
        self.packs: dict[str, Pack] = self.kinds["packs"]
        self.combat = None
        self.apply(plain or {})

    def put(self, kind: str, id: str, record: Shape | None) -> Any:
        """Replace or remove a record, and return the old one. Every change goes through here."""
        records = self.kinds[kind]
        if kind in SINGLES:
            setattr(self, kind, record)
        if record is None:
            return records.pop(id, None)
        old = records.get(id)
        records[id] = record
        return old

    def apply(self, patch: Plain) -> list[Change]:
        changes = []
        for kind, part in patch.items():
            for id, edit in ((ONLY, part),) if kind in SINGLES else part.items():
                old = self.kinds[kind].get(id)
                new = None if edit is None else msgspec.convert(merge(to_builtins(old) or {}, edit), KINDS[kind])
                self.put(kind, id, new)
                changes.append((kind, id, old, new))
        return changes

    def plain(self) -> Plain:
        plain: Plain = to_builtins(self.encodable())
        return plain

    def encodable(self) -> Plain:
        """What encodes as `plain` does. It shares the records, which never change, so it is quick to make."""
        singles = {kind: to_builtins(self.kinds[kind][ONLY]) for kind in SINGLES if self.kinds[kind]}
        return singles | {kind: dict(self.kinds[kind]) for kind in COLLECTIONS}


def file_under(patch: Plain, kind: str, id: str, edit: Plain | None) -> None:
    """Put one record's part into a patch of the whole table."""
    if id == ONLY:
        patch[kind] = edit
    else:
        patch.setdefault(kind, {})[id] = edit


def patches(changes: Iterable[Change]) -> tuple[Plain, Plain]:
    """The merge patch that makes these changes, and the one that takes them back."""
    patch: Plain = {}
    inverse: Plain = {}
    for kind, id, old, new in changes:
        if old is None or new is None:
            forth, back = to_builtins(new), to_builtins(old)
            expect()
        else:
            forth, back = _edits(old, new)
        if forth != {}:
            file_under(patch, kind, id, forth)
            file_under(inverse, kind, id, back)
    return patch, inverse


def _edits(old: Shape, new: Shape) -> tuple[Plain, Plain]:
    # Records share whatever did not change, so identity finds the few fields worth comparing.
    was: Plain = {}
    now: Plain = {}
    olds, news = astuple(old), astuple(new)
    for place, name, default in compress(_fields(type(new)), map(is_not, olds, news)):
        before, after = olds[place], news[place]
        if before != after:
            before = None if before == default else to_builtins(before)
            after = None if after == default else to_builtins(after)
            if type(before) is dict and type(after) is dict:
                before, after = diff(after, before), diff(before, after)
            was[name], now[name] = before, after
    return now, was


@cache
def _fields(shape: type[Shape]) -> list[tuple[int, str, Any]]:
    """Each field's place, name and default."""
    return [
        (place, field.name, field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory())
        for place, field in enumerate(fields(shape))
    ]
