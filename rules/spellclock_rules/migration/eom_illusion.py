"""Elements of Magic's Illusion, which kept its numbers in tags."""

import msgspec

from spellclock_protocol.values import Plain

from ..engine.play import Play
from .state import keep
from .translation import Translation, renamed

_PREFIXES = ("range:", "intense:", "hides:", "hurts:", "shift:", "illusion:")


def _split(tags: list[str]) -> tuple[list[str], Plain]:
    """The tags that stay, and the state that the others stood for."""
    if "illusion:baffling" in tags:
        return [], {"distortion": {"space": 2}}
    if "illusion" not in tags:
        return tags, {}
    parts = [tag.split(":") for tag in tags if tag.startswith(_PREFIXES)]
    numbers = {":".join(part[:-1]): int(part[-1]) for part in parts if part[-1].removeprefix("-").isdecimal()}
    figment = {
        "feet": numbers.get("range", 0),
        "percent": numbers.get("hurts", 0),
        "silent": "hides:sound" in tags,
        "shifts": {name.removeprefix("shift:"): steps for name, steps in numbers.items() if name.startswith("shift:")},
    }
    lingering = [sense for sense in ("sight", "sound", "touch", "smell") if f"intense:{sense}" in tags]
    kept = [tag for tag in tags if not tag.startswith(_PREFIXES)]
    return kept, {"illusion": {"lingering": lingering}, "figment": figment}


def _effect(step: Plain) -> Plain:
    tags, state = _split(step.get("tags", []))
    if not state:
        return step
    # Only the system's own effects have a range or a distortion. A pack must hold public steps alone.
    own = any(tag.startswith(("range:", "illusion:")) for tag in step["tags"])
    mark = keep(**state) if own else {"do": "illusion", **state["illusion"]}
    return step | {"tags": tags, "then": [mark, *step.get("then", ())]}


def _distort(step: Plain) -> Plain:
    # Imported here, so that other tables do not load the system.
    from ..systems.eom.lists.illusion.distortion import distortion_of

    translated: Plain = msgspec.to_builtins(distortion_of(None, step["space"], step["text"]))
    return translated


def _record(play: Play, kind: str, id: str, record: Plain) -> Plain:
    tags, state = _split(record.get("tags", [])) if kind == "effects" else ([], {})
    if not state:
        return record
    memory = dict(record.get("memory", {}))
    if keys := memory.pop("disbelieved", None):
        seen_through, revealed = bool(memory.pop("seen_through", None)), memory.pop("revealed", False)
        state["disbelief"] = {"keys": keys, "seen_through": seen_through, "revealed": revealed}
    return record | {"tags": tags, "memory": memory | state}


TRANSLATION = Translation(
    "eom",
    {
        "effect": _effect,
        "illusion_disbelieve": renamed("disbelieve", {"illusion": "effect"}, proof=True),
        "illusion_distort": _distort,
        "illusion_doubt": renamed("disbelieve", {"illusion": "effect", "believed": "fail"}),
        "illusion_spare_caster": renamed("each", who="caster", then=[{"do": "spare"}]),
    },
    _record,
)
