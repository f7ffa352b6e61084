"""Events as one viewer hears them. The words are made from the filtered fields, so they can say no more."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from spellclock_protocol.events import Event, Mention, Roll, Viewer
from spellclock_protocol.values import Plain

_CLAUSE = re.compile(r"\[([^][]*)\]")
_FIELD = re.compile(r"\{(\w+)\}")


def tell(events: Iterable[Event], viewer: Viewer) -> list[Plain]:
    """The events that this viewer learns of, each with its `type`, `text`, and the fields they may know."""
    heard = []
    for event in events:
        creature, audience = event.creature, event.audience
        if viewer.gm:
            told = {**event.facts, **event.private, **event.secret}
        elif creature and audience != "gm" and not viewer.owns.isdisjoint(creature.keys):
            told = {**event.facts, **event.private} if event.apparent is None else {**event.apparent}
        elif audience is None or audience == "source":
            told = {**event.facts}
        else:
            continue
        words = {**told}
        if creature and not _named("creature", creature, viewer, told, words):
            continue
        if event.actor:
            _named("actor", event.actor, viewer, told, words)
        if event.source and not _named("source", event.source, viewer, told, words) and audience == "source":
            continue
        if event.rolls and (rolls := event.rolls if viewer.gm else _own_rolls(event, viewer)):
            told["rolls"] = [_roll(roll) for roll in rolls]
            words["roll"] = "; ".join(map(_arithmetic, rolls))
        told["type"] = event.type
        told["text"] = _sentence(event.say, *words).format_map(words)
        heard.append(told)
    return heard


def _named(role: str, mention: Mention, viewer: Viewer, told: Plain, words: Plain) -> bool:
    """Add its id and its name, if the viewer knows of it."""
    if viewer.gm or not viewer.owns.isdisjoint(mention.keys):
        words[role] = mention.name
    elif mention.concealed:
        return False
    else:
        words[role] = mention.alias or mention.name
    if mention.id:
        told[role] = mention.id
    return True


def _own_rolls(event: Event, viewer: Viewer) -> list[Roll]:
    return [
        replace(roll, formula=roll.apparent[0], total=roll.apparent[1]) if roll.apparent else roll
        for roll in event.rolls
        if roll.key in viewer.owns
    ]


def _roll(roll: Roll) -> Plain:
    told = {"why": roll.why, "formula": roll.formula, "dice": roll.dice, "total": roll.total}
    return told | {"typed": True} if roll.typed else told


def _arithmetic(roll: Roll) -> str:
    return f"{roll.formula} = {roll.total}{', real dice' if roll.typed else ''}"


@lru_cache(maxsize=4096)
def _sentence(say: str, *known: str) -> str:
    """`say` as a format string that names only known fields."""

    def first_known(clause: re.Match[str]) -> str:
        return next((part for part in clause[1].split("|") if set(_FIELD.findall(part)) <= set(known)), "")

    parts = _FIELD.split(_CLAUSE.sub(first_known, say))
    # A log is outside data, so nothing in it but a bare {name} may reach format_map.
    parts[::2] = [text.replace("{", "{{").replace("}", "}}") for text in parts[::2]]
    parts[1::2] = [f"{{{name}}}" if name in known and name.isidentifier() else "something" for name in parts[1::2]]
    return "".join(parts)
