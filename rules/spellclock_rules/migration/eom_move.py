"""Elements of Magic's Move lists."""

from spellclock_protocol.values import Plain

from ..engine.play import Play
from .state import keeping, picked, with_memory
from .translation import Translation, renamed


def _arrive(step: Plain) -> Plain:
    trip = step["trip"]
    shift = {"do": "condition" if trip.get("plane") == "ethereal" else "cure", "condition": "ethereal"}
    arrive = {"do": "arrive", "announced": step["do"] == "move_arrive", "then": [shift] if trip.get("plane") else []}
    return arrive | picked(trip, "to", "map", "elevation")


def _hamper(step: Plain) -> Plain:
    slow = renamed("slow", feet=0, least=10, type="enhancement")(step)
    return slow | {"conditions": ["hampered", *step.get("conditions", ())]}


def _gift(tags: list[str]) -> Plain:
    return {"gift": {"airborne": "airborne" in tags}} if tags in (["gift"], ["gift", "airborne"]) else {}


def _effect(step: Plain) -> Plain:
    # Only a Move spell's own effect has this duration. A pack's tag of that name is just a tag.
    return keeping(step, _gift(step.get("tags", []))) if step.get("duration") == {"seconds": "lasts"} else step


def _state(old: Plain) -> Plain:
    state = dict(old)
    if place := state.pop("anchored_at", None):
        at, elevation, map = place
        state["anchor_point"] = {"elevation": elevation, "map": map} | ({"at": at} if at else {})
    if "assailed" in state:
        state["free_spirit"] = state["free_spirit"] | {"tries": state.pop("assailed")}
    if "walker" in state and "jar" in state:
        state["possession"] = {"host": state["walker"], "jar": state.pop("jar")}
    state.pop("walker", None)
    return state


def _record(play: Play, kind: str, id: str, record: Plain) -> Plain:
    if kind != "effects":
        return record
    memory = _state(record.get("memory", {})) | (_gift(record.get("tags", [])) if "magic" in record else {})
    for step in record.get("on_end", ()):
        if step["do"] == "move_reappear" and (creature := play.creatures.get(step["creature"])):
            step["map"] = creature.map
        if step["do"] == "spirit_unwind":
            souls = [soul for soul in step["souls"] if soul["body"] in play.creatures]
            own = {play.creatures[soul["body"]].key: picked(soul, "seat", "side") for soul in souls}
            memory["allegiances"] = {"own": own}
    return with_memory(record, memory)


TRANSLATION = Translation(
    "eom",
    {
        "effect": _effect,
        "eom_keep": lambda step: step | {"facts": _state(step["facts"])},
        "move_arrive": _arrive,
        "move_depart": _arrive,
        "move_hamper": _hamper,
        "move_steer": lambda step: step["trip"] | {"dc": step["dc"]},
        "move_unhamper": renamed("end_linked", quiet=True),
        "spirit_recall": lambda step: {"do": "end"},
        "transform_emerge": renamed("move_reappear", {"guest": "creature"}, merged=True),
    },
    _record,
)
