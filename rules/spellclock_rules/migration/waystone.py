"""Waystone's steps, and the state of its effects."""

from spellclock_protocol.values import Plain

from ..engine.play import Play
from ..systems.waystone.symbols import flare
from .translation import Translation, renamed


def _budget(step: Plain) -> Plain:
    of = "hit_points" if step.get("hit_points") else "hit_dice"
    kept = renamed("budget", dict.fromkeys(("hit_points", "hit_dice", "enemies")), nearest=True, lasting=True)(step)
    return kept | {"total": step.get(of, 0), "of": of, "passes_over": ["allies"] if step.get("enemies") else []}


def _radiate(step: Plain) -> Plain:
    bands = [{"within": 10, "then": step["near"]}, {"within": 20, "then": step["far"]}]
    return {"do": "nearby", "far_side": True, "bands": bands}


def _symbol(step: Plain) -> Plain:
    lasting: Plain = {field: step[field] for field in ("duration", "affects", "on_leave") if field in step}
    return flare(step["then"], step.get("hit_points"), lasting)


def _companion(step: Plain) -> Plain:
    kept = ("name", "magic", "steps", "values", "area")
    return {"do": "held_spell", "on": step["on"]} | {
        field: step["spell"][field] for field in kept if field in step["spell"]
    }


def _record(play: Play, kind: str, id: str, record: Plain) -> Plain:
    if kind != "effects":
        return record
    memory, tags = record.get("memory", {}), record.get("tags", ())
    if "budget" in memory:
        memory["unspent"] = {"left": memory.pop("budget")}
    if "cool_side" in memory:
        memory["near_side"] = {"side": memory.pop("cool_side")}
    if "course" in memory:
        memory["drift"] = {"start": record["area"]["origin"], "heading": memory.pop("course")[2:]}
    if "ravager" in tags:
        memory["taint"] = {"cleric": record.get("values", {}).get("cleric", 1)}
    if "waystone" in tags:
        memory["waystone"] = {}
    return record | {"memory": memory} if memory else record


TRANSLATION = Translation(
    "waystone",
    {
        "companion_spell": _companion,
        "on_those_inside": renamed("drift", feet=0),
        "radiate": _radiate,
        "raise_dead": renamed("revive"),
        "roll_onward": renamed("drift"),
        "symbol": _symbol,
        "waystone_teleport": renamed("teleport", elevation=0, with_caster=True),
        "with_speed": renamed("measure", stats={"speed": "speed"}, normal=True),
        "within_budget": _budget,
    },
    _record,
)
