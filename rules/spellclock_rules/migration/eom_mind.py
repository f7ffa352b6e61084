"""Elements of Magic's Charm and Compel."""

from spellclock_protocol.values import Plain

from ..engine.play import Play
from .state import keep
from .translation import Translation, renamed

_SOFTEN = {"do": "charm_soften"}


def _rewrite(step: Plain) -> Plain:
    change = {"name": "Wiped mind", "conditions": ["mindwiped"]}
    if step.get("memory") is not None:
        change = {"name": "False memory", "text": step["memory"]}
    then = [{"do": "effect", "linked": True, **change}]
    return {"do": "compel_stay_near", "feet": step["feet"], "effect": step["compulsion"], "then": then}


def _record(play: Play, kind: str, id: str, record: Plain) -> Plain:
    if kind != "effects" or not (memory := dict(record.get("memory", {}))):
        return record
    if "mood" in memory:
        memory["mood"] = memory["mood"] | {"meddled": memory.pop("meddled", False)}
        if confusion := {name: memory.pop(name) for name in ("attacker", "wanders_until") if name in memory}:
            memory["confusion"] = confusion
    if isinstance(memory.get("hit_dice"), int) and record.get("magic", {}).get("system") == "eom":
        memory["swayed"] = {"hit_dice": memory.pop("hit_dice")}
    return record | {"memory": memory}


TRANSLATION = Translation(
    "eom",
    {
        "charm_sober": renamed("charm_struggle", laughter=True),
        "charm_take": lambda step: {"do": "each", "then": [keep(mood=step["mood"]), _SOFTEN]},
        "charm_weigh": renamed("each", who="other", then=[_SOFTEN]),
        "compel_record": lambda step: keep(bond=step["bond"]),
        "compel_rewrite": _rewrite,
    },
    _record,
)
