"""Elements of Magic's Abjure and Hex lists."""

from spellclock_protocol.values import Plain

from ..engine.play import Play
from .translation import Translation, renamed

_WEAKENED = "weakened dr"


def _terms(old: Plain) -> Plain:
    bars = [old["bars"]] if old.get("bars") else []
    retry = 86_400 if old.get("enduring") else 60
    return {"bars": bars, "save": "will", "spell_resistance": True, "retry": retry, "spares_caster": True}


def _states(old: Plain, memory: Plain) -> Plain:
    tries = {key: {"until": until, "passed": passed} for key, (until, passed) in memory.get("tries", {}).items()}
    return {
        "barring": _terms(old) | {"keeps_in": old.get("binds", False), "tries": tries},
        "guard": {"greater": old.get("greater", False), "provoked": memory.get("provoked", [])},
    }


def _raise(step: Plain) -> Plain:
    old, terms = step["barrier"], _terms(step["barrier"])
    effect = {
        name: value for name, value in step["effect"].items() if name in ("name", "duration", "dismissible", "linked")
    }
    guard = {"do": "keep_state", "facts": {"guard": _states(old, {})["guard"]}}
    added = {"do": "barrier", "keeps": "in" if old.get("binds") else "out", "then": [guard]}
    return effect | terms | added | {"retry": {"seconds": terms["retry"]}}


def _effect(step: Plain) -> Plain:
    if _WEAKENED not in step.get("tags", ()) or step.get("duration") != {"seconds": "lasts"}:
        return step
    keep = {"do": "keep_state", "facts": {"weakened_dr": {}}}
    return step | {"tags": [tag for tag in step["tags"] if tag != _WEAKENED], "then": [keep, *step.get("then", ())]}


def _record(play: Play, kind: str, id: str, record: Plain) -> Plain:
    for task in record.get("agenda", ()) if kind == "prompts" else ():
        effect = play.effects.get(task["scope"].get("effect", ""))
        if task["step"]["do"] == "cross_barrier" and effect and effect.memory.get("guard", {}).get("greater"):
            task["step"]["missiles_pass"] = False
    if kind != "effects":
        return record
    memory = dict(record.get("memory", {}))
    if "barrier" in memory:
        states = _states(memory["barrier"], memory)
        memory = {
            name: value for name, value in memory.items() if name not in ("barrier", "tries", "provoked")
        } | states
    if "alternatives" in memory:
        memory["adaptive"] = {"alternatives": memory.pop("alternatives")}
    if _WEAKENED in record.get("tags", ()):
        memory["weakened_dr"] = {}
        record = record | {"tags": [tag for tag in record["tags"] if tag != _WEAKENED]}
    return record | {"memory": memory} if memory else record


TRANSLATION = Translation(
    "eom",
    {
        "abjure_stay_alert": lambda step: {
            "do": "keep_state",
            "facts": {"adaptive": {"alternatives": step["alternatives"]}},
        },
        "barrier_cross": lambda step: {"do": "cross_barrier", "missiles_pass": step.get("by") == "weapon"},
        "barrier_mark": lambda step: {"do": "keep_state", "facts": _states(step["barrier"], {})},
        "barrier_outcome": renamed("record_try"),
        "barrier_raise": _raise,
        "effect": _effect,
    },
    _record,
)
