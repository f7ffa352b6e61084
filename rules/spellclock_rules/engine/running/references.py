"""The ids that stored steps keep, which may outlive the creature, map or effect that they named.

Steps must put up with an id that names nothing. What they cannot notice is that it has been given to something new,
so it is taken out of them just before that.
"""

from collections.abc import Callable
from typing import Any

import msgspec

from spellclock_protocol.effort import expect
from spellclock_protocol.values import Plain

from ..indexes import Ref
from ..play import Play

_CREATURE_FIELDS = (
    *("subject", "other", "caster", "target", "targets", "anchor", "watch", "caught", "unwilling", "aim.only"),
    *("action.creature", "fire.by", "follow.current", "follow.named", "muster.fighters"),
)
ID_FIELDS: dict[str, str] = dict.fromkeys(_CREATURE_FIELDS, "creatures") | {"map": "maps", "effect": "effects"}
"""The kind of record that a field names. `a.b` is the field `b` of the step `a`, or of the map under the key `a`.

`a.*` stands for the keys of that map.
"""

_STEP_FIELDS = {
    "effects": ("each_round", "on_enter", "on_leave", "on_expire", "on_end", "trigger", "reactions", "memory"),
    "prompts": ("asker", "agenda"),
}


def release(play: Play, kind: str, id: str) -> None:
    """Call it before a new record takes an id that someone chose."""
    for holder in holders(play, kind, id):
        _rename(play, holder, (kind, id), play.chance.new_id())


def holders(play: Play, kind: str, id: str) -> list[Ref]:
    """The effects and prompts whose steps or memory name this record."""
    references = play.state.references
    while references.unread:
        expect()
        holder = references.unread.pop()
        references.file(holder, _named_by(play, holder))
    return sorted(references.holders.get((kind, id), ()))


def _named_by(play: Play, holder: Ref) -> set[Ref]:
    named: set[Ref] = set()

    def note(ref: Ref) -> str:
        named.add(ref)
        return ref[1]

    _map_ids(play, holder, note)
    return named


def _rename(play: Play, holder: Ref, old: Ref, new: str) -> None:
    kind, id = holder
    record = play.state.kinds[kind][id]
    changed = _map_ids(play, holder, lambda ref: new if ref == old else ref[1])
    play.put(kind, id, msgspec.convert(msgspec.to_builtins(record) | changed, type(record)))


def _map_ids(play: Play, holder: Ref, change: Callable[[Ref], str]) -> Plain:
    """A record's steps and memory, with `change` applied to each id in them."""
    fields = ID_FIELDS | play.rules.id_fields

    def walk(value: Any, key: str, kind: str | None) -> Any:
        if isinstance(value, str):
            return change((kind, value)) if kind else value
        if isinstance(value, dict):
            owner = value.get("do", key)
            keys = fields.get(f"{owner}.*")
            return {
                walk(name, key, keys): walk(inner, name, fields.get(name) or fields.get(f"{owner}.{name}"))
                for name, inner in value.items()
            }
        return type(value)(walk(inner, key, kind) for inner in value) if isinstance(value, (list, tuple)) else value

    record = play.state.kinds[holder[0]][holder[1]]
    stored = {name: value for name in _STEP_FIELDS[holder[0]] if (value := getattr(record, name))}
    return {name: walk(msgspec.to_builtins(value), name, None) for name, value in stored.items()}
