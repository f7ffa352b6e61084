"""Elements of Magic's Abjure and Hex lists."""

from spellclock_protocol.values import Plain

from ..engine.play import Play
from .state import keep, keeping, picked, with_memory
from .translation import Translation, renamed

_WEAKENED = "weakened dr"


def _terms(old: Plain) -> Plain:
    bars = [old["bars"]] if old.get("bars") else []
    retry = 86_400 if old.get("enduring") else 60
    return {"bars": bars, "save": "will", "spell_resistance": True, "retry": retry, "spares_caster": True}


def _states(old: Plain, tried: Plain, provoked: list[str]) -> Plain:
    tries = {key: {"until": until, "passed": passed} for key, (until, passed) in tried.items()}
    return {
        "barring": _terms(old) | {"keeps_in": old.get("binds", False), "tries": tries},
        "guard": {"greater": old.get("greater", False), "provoked": provoked},
    }


def _raise(step: Plain) -> Plain:
    old, terms = step["barrier"], _terms(step["barrier"])
    effect = picked(step["effect"], "name", "duration", "dismissible", "linked")
    added = {"do": "barrier", "keeps": "in" if old.get("binds") else "out", "retry": {"seconds": terms["retry"]}}
    return effect | terms | added | {"then": [keep(guard=_states(old, {}, [])["guard"])]}


def _untagged(effect: Plain) -> Plain:
    return effect | {"tags": [tag for tag in effect["tags"] if tag != _WEAKENED]}


def _effect(step: Plain) -> Plain:
    weakens = _WEAKENED in step.get("tags", ()) and step.get("duration") == {"seconds": "lasts"}
    return keeping(_untagged(step), {"weakened_dr": {}}) if weakens else step


def _record(play: Play, kind: str, id: str, record: Plain) -> Plain:
    for task in record.get("agenda", ()) if kind == "prompts" else ():
        effect = play.effects.get(task["scope"].get("effect", ""))
        if task["step"]["do"] == "cross_barrier" and effect and effect.memory.get("guard", {}).get("greater"):
            task["step"]["missiles_pass"] = False
    if kind != "effects":
        return record
    memory = dict(record.get("memory", {}))
    if "barrier" in memory:
        memory |= _states(memory.pop("barrier"), memory.pop("tries", {}), memory.pop("provoked", []))
    if "alternatives" in memory:
        memory["adaptive"] = {"alternatives": memory.pop("alternatives")}
    if _WEAKENED in record.get("tags", ()):
        record, memory["weakened_dr"] = _untagged(record), {}
    return with_memory(record, memory)


TRANSLATION = Translation(
    "eom",
    {
        "abjure_stay_alert": lambda step: keep(adaptive={"alternatives": step["alternatives"]}),
        "barrier_cross": lambda step: {"do": "cross_barrier", "missiles_pass": step.get("by") == "weapon"},
        "barrier_mark": lambda step: keep(**_states(step["barrier"], {}, [])),
        "barrier_outcome": renamed("record_try"),
        "barrier_raise": _raise,
        "effect": _effect,
    },
    _record,
)
