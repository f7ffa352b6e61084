"""How much of a table one player's creature may fill, so that no player can use up the room of the others."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from spellclock_protocol.refusal import Refusal
from spellclock_protocol.state import Change
from spellclock_protocol.values import Plain, Shape

from ..play import Play

MAX_BYTES = 512 * 2**10
"""Of the creature, its effects, the creatures that they bring, and its questions."""
MAX_QUESTIONS = 50
MAX_PLAN_BYTES = 16 * 2**10
"""Of a bookmark or a readied action, which are stored as they were sent."""

_encode = msgspec.msgpack.encode


def check_plan(plan: Plain, what: str) -> None:
    if len(_encode(plan)) > MAX_PLAN_BYTES:
        raise Refusal("limit", f"{what} may take {MAX_PLAN_BYTES:,} bytes at most. Make it shorter.")


def check_allowance(play: Play, changes: list[Change]) -> None:
    """Refuse a player's command that adds to what is already too much."""
    grown = [(kind, old, new) for kind, _, old, new in changes if new and (old is None or _may_grow(kind, old, new))]
    if not grown:
        return
    given_to = {new.seat_key for kind, old, new in grown if kind == "creatures" and old and old.sheet is not new.sheet}
    asks = any(kind == "prompts" and old is None and not new.blocking for kind, old, new in grown)
    for key in sorted(play.state.ids.keys() & (play.viewer.owns | given_to)):
        id = play.state.ids[key]
        if asks and len(_questions(play, id)) > MAX_QUESTIONS:
            raise Refusal("limit", f"A creature may have {MAX_QUESTIONS} open questions. Wait for the GM's answers.")
        if _bytes(_holdings(play, id)) > MAX_BYTES and _bytes(c[3] for c in changes) > _bytes(c[2] for c in changes):
            raise Refusal("limit", "That creature has too many spells, notes and belongings. Give up some of them.")


def _may_grow(kind: str, old: Any, new: Any) -> bool:
    if kind == "creatures":
        return old.sheet is not new.sheet or old.saved is not new.saved
    return kind == "effects" and (old.memory is not new.memory or old.on_expire is not new.on_expire)


def _holdings(play: Play, id: str) -> Iterator[Shape]:
    key, servants = play.creatures[id].key, {id}
    waiting = [id]
    while waiting:
        one = waiting.pop()
        yield play.creatures[one]
        yield from _questions(play, one)
        for effect in (play.effects[other] for other in play.state.naming[one]):
            if effect.caster == one:
                yield effect
                if effect.target and effect.target not in servants and play.creatures[effect.target].master == key:
                    servants.add(effect.target)
                    waiting.append(effect.target)


def _questions(play: Play, id: str) -> list[Shape]:
    scopes = ((prompt, prompt.asker["scope"]) for prompt in play.state.prompts.values())
    return [prompt for prompt, scope in scopes if scope.get("caster", scope.get("subject")) == id]


def _bytes(records: Iterable[Shape | None]) -> int:
    return len(_encode(list(records)))
