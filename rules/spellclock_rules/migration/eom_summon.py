"""Elements of Magic's Summon."""

from spellclock_protocol.values import Plain

from ..engine.play import Play
from ..engine.subjects import effects_by
from .translation import Translation

_NOBODY = {"creature": {"name": "Nobody", "hp": 1}, "count": 0}
_SINCE = "summoned_since"


def _call(step: Plain) -> Plain:
    first, *others = step["bands"] or [_NOBODY]
    then = [{"do": "eom_regard", "charms": step.get("charms", False)}, *step.get("then", ())]
    usual = {"do": "summon", "duration": {"seconds": "lasts"}, "near": "target", "linked": True}
    return usual | {**first, "others": others, "keeps_area": step.get("keeps_area", False), "then": then}


def _greet(step: Plain) -> Plain:
    """Runs the rest of the spell. `_record` aims it."""
    return {"do": "roll", "name": _SINCE, "amount": step["since"], "then": step["call"]["then"]}


def _record(play: Play, kind: str, id: str, record: Plain) -> Plain:
    for task in record.get("agenda", ()):
        if (step := task["step"]).get("name") == _SINCE and step["do"] == "roll":
            scope = task.setdefault("scope", {})
            cast = effects_by(play, scope.get("caster", "")).items()
            summonings = {other: one for other, one in cast if one.order > step["amount"] and one.summoned}
            scope.pop("subject", None)
            scope["aim"] = scope.get("aim", {}) | {"targets": [one.target for one in summonings.values()]}
            for other in summonings if scope.get("effect") in play.effects else ():
                play.change_effect(other, parent=scope["effect"])
    return record


TRANSLATION = Translation("eom", {"eom_call": _call, "eom_greet": _greet}, _record)
