"""Elements of Magic: its core, its features, and the Heal, Infuse, Drain and Transform lists."""

import re

from spellclock_protocol.values import Plain

from ..engine.play import Play
from .state import keeping, with_memory
from .translation import Translation, renamed

_AURA = re.compile(r"aura:([a-z]+):([0-9]+)")
_SHIFT = re.compile(r"(ghost_touch|improved_critical|phasing) (with:.+)")
_DRAINED = re.compile(r"no (ghost_touch|improved_critical|phasing)")
_EVOKED = re.compile(r" \((acid|burning|frozen|slime|slick ground)\)$")
_STATES = {
    # An old note: the key of today's state, and the field that holds the note's value.
    "met": ("admitted", "keys"),
    "delivery": ("held_charge", "delivery"),
    "crafting_gp": ("crafting", "gp"),
    "first_cast": ("woven", "first_cast"),
    "suppresses": ("suppressing", "part"),
}


def _resist(step: Plain) -> Plain:
    harmless = {"willing": "all"} if "only" in step else {}
    return renamed("unless_resisted", {"only": "unwilling"}, **harmless)(step)


def _consent(step: Plain) -> Plain:
    return {"do": "if", "condition": "dead", "otherwise": [renamed("unless_resisted", willing="allies")(step)]}


def _settle(step: Plain) -> Plain:
    return renamed("resistible_effect", {"then": None, "resisted": None}, effect=step["effect"])(step["resist"])


def _absorb(step: Plain) -> Plain:
    change, unwilling = step["change"], step["change"].get("unwilling", [])
    then: list[Plain] = [{"do": "transform_merge"}]
    if change["buys"].get("force_change"):
        resist = {"do": "unless_resisted", "willing": "allies", "unwilling": unwilling}
        then = [resist | {"save": "fort", "then": [resist | {"save": "will", "then": then}]}]
    else:
        then = [] if step["guest"] in unwilling else [{"do": "if", "side": "ally", "then": then}]
    return {"do": "on_bearer", "creature": step["guest"], "then": then}


def _without_tags(effect: Plain) -> tuple[Plain, Plain]:
    """An Infuse or Drain effect without the tags that switched its behaviour, and the state that they stand for."""
    tags = effect.get("tags", [])
    auras = [[found[1], int(found[2])] for found in map(_AURA.fullmatch, tags) if found]
    given = [list(found.groups()) for found in map(_SHIFT.fullmatch, tags) if found]
    drained = [found[1] for found in map(_DRAINED.fullmatch, tags) if found]
    state: Plain = {"infused": {"auras": auras}} if auras else {}
    state |= {"shifts": {"given": given, "drained": drained}} if given or drained else {}
    rest = [tag for tag in tags if not any(pattern.fullmatch(tag) for pattern in (_AURA, _SHIFT, _DRAINED))]
    return effect | {"tags": rest} if state else effect, state


def _side_effect(effect: Plain) -> Plain:
    """The state of what Evoke leaves on a creature or on the ground."""
    if effect.get("name", "").endswith(" (slick ground)"):
        return {"hazard": {}}
    kinds = [tag for tag in effect.get("tags", ()) if tag in ("acid", "burning", "frozen", "slime")]
    return {"escapable": {"side_effect": kinds[0]}} if kinds else {}


def _effect(step: Plain) -> Plain:
    """Only Evoke's own, known by their names: a pack cannot hold the step that stores state."""
    return keeping(step, _side_effect(step)) if _EVOKED.search(step.get("name", "")) else step


def _with_state(step: Plain) -> Plain:
    return step | {"effect": keeping(*_without_tags(step["effect"]))}


def _record(play: Play, kind: str, id: str, record: Plain) -> Plain:
    if kind != "effects":
        return record
    record, state = _without_tags(record) if "magic" in record else (record, {})
    memory = record.get("memory", {}) | state | _side_effect(record)
    for note, (key, field) in _STATES.items():
        if note in memory:
            memory[key] = {field: memory.pop(note)}
    if isinstance(memory.get("haste"), str):
        memory["haste"] = {"way": memory["haste"], "bursts": memory.pop("bursts")}
        memory["haste"] |= {"used": memory.pop("used")} if "used" in memory else {}
    if isinstance(memory.get("item_part"), list):
        memory["item_part"] = dict(zip(("item", "part"), memory["item_part"], strict=True))
    if "body" in memory and "transformed" in record.get("conditions", ()):
        memory["form"] = {"body": memory.pop("body")}
    if "permanent" in record.get("tags", ()) and "magic" in record:
        memory["permanent"] = {}
    return with_memory(record, memory)


TRANSLATION = Translation(
    "eom",
    {
        "effect": _effect,
        "drain_weaken": _with_state,
        "drain_wither": renamed("drain_weaken", {"points": "temp_hp"}, effect={"do": "effect"}),
        "eom_keep": renamed("keep_state"),
        "eom_swing_spell": lambda step: step["delivery"] | {"weapon": step["weapon"]},
        "eom_resist": _resist,
        "eom_consent": _consent,
        "eom_settle": _settle,
        "eom_grip": renamed("once_inside", {"field": "effect", "seize": "then"}),
        "eom_admit": renamed("admit_to_area", {"seize": "then"}),
        "eom_let_go": renamed("suspend_linked"),
        "eom_hold": lambda step: renamed("subject_effect")(_with_state(step)),
        "eom_loosen": renamed("on_bearer"),
        "signature_learned": renamed("learn", {"name": "spell"}, into="signature"),
        "infuse_toughen": renamed("temp_hp", {"points": "amount"}, linked=True),
        "infuse_claim": renamed("each", then=[]),  # `linked` does its work.
        "infuse_wilt": renamed("lose_temp_hp"),
        "infuse_return": renamed("reacted"),
        "transform_absorb": _absorb,
        "transform_merge": renamed("transform_merge", {"host": None}),
        "transform_refit": renamed("refit_form"),
    },
    _record,
)
