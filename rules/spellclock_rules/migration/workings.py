"""Tags that have become fields of an effect, and what the first release stored of extra and lost actions."""

from typing import Any

from spellclock_protocol.values import Plain

from ..engine.play import Play
from .translation import Translation, renamed

_FIELDS: dict[str, Plain] = {
    "ends_on_attack": {"ends_on_attack": True},
    "until_attack": {"ends_on_attack": True},
    "peaceful": {"ends_on_attack": {"before_roll": True}},
    "realms:fragile": {"ends_on_attack": {"before_roll": True, "allies_too": True, "unless": ["harmless"]}},
    "instantaneous": {"undispellable": True},
    "downtime": {"downtime": True},
    "summoned": {"summoned": True},
    "fleeting": {"ends_with_fight": True},
}
_MODIFIERS: dict[str, Plain] = {
    "extra_action": {"stat": "standard_actions", "value": 1},
    "one_action": {"stat": "single_action", "value": 1, "unless": ["unhindered"]},
}
_HASTE = "realms:haste"
_WEAPON = "weapon:"


def _with_fields(effect: Plain) -> Plain:
    tags, kept = effect["tags"], []
    new = {name: value for name, value in effect.items() if name != "tags"}
    modifiers = [_MODIFIERS[tag] for tag in tags if tag in _MODIFIERS]
    if _HASTE in tags:
        modifiers += [
            {"stat": f"{one}_actions", "value": tags.count(one)} for one in ("standard", "swift") if one in tags
        ]
        tags = [tag for tag in tags if tag not in (_HASTE, "standard", "swift")]
    for tag in tags:
        if tag.startswith(_WEAPON):
            new["weapon_tags"] = [*new.get("weapon_tags", ()), tag.removeprefix(_WEAPON)]
        elif tag in _FIELDS:
            new |= _FIELDS[tag]
        elif tag not in _MODIFIERS:
            kept.append(tag)
    if modifiers:
        new["modifiers"] = [*new.get("modifiers", ()), *modifiers]
    return new | {"tags": kept} if kept else new


def _ending(step: Plain) -> Plain:
    """An `end` step finds by their fields the effects that it found by their tags."""
    having = [field for tag in step["tags"] for field in _FIELDS.get(tag, ())]
    having += ["weapon_tags" for tag in step["tags"] if tag.startswith(_WEAPON)]
    tags = [tag for tag in step["tags"] if tag not in _FIELDS and not tag.startswith(_WEAPON)]
    return step | {"tags": tags, "having": having} if having else step


def _walk(value: Any) -> Any:
    """It runs after the other translations, and so also meets the steps that they have written."""
    if isinstance(value, list):
        return [_walk(inner) for inner in value]
    if not isinstance(value, dict):
        return value
    value = {name: _walk(inner) for name, inner in value.items()}
    if value.get("do") in ("effect", "end") and value.get("tags"):
        return _with_fields(value) if value["do"] == "effect" else _ending(value)
    return value


def _record(play: Play, kind: str, id: str, record: Plain) -> Plain:
    record = dict(_walk(record))
    if kind == "creatures" and (turn := record.get("turn")):
        turn["spent"] = [action.removeprefix("hasted ") for action in turn.get("spent", ())]
        hastes = [play.effects[other].memory for other in sorted(play.state.held_by[id])]
        if play.state.combat and play.state.combat.current == id:
            # Realms handed back each hasted action, and counted it on the effect.
            used = (one.get("used", ()) for one in hastes if one.get("turn") == play.state.combat.turn_id)
            turn["spent"][:0] = next(used, ())
        if not turn["spent"]:
            del turn["spent"]
        if "rebuffed" in record["conditions"]:
            turn["loses_next"] = True
            record["conditions"].remove("rebuffed")
    if kind == "effects" and record.get("tags"):
        if "knocked_out" in record["tags"]:
            record["memory"] = record.get("memory", {}) | {"knocked_out": {}}
        return _with_fields(record)
    return record


TRANSLATION = Translation(
    None, {"lose_turn": renamed("lose_turn", only_now=True), "connect": renamed("landed")}, _record
)
