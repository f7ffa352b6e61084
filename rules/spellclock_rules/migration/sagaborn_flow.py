"""SagaBorn's steps that chose whom a spell reaches, and when."""

from spellclock_protocol.values import Plain

from .translation import Translation, renamed

_STATS = {"speed": "speed", "strength": "str", "dexterity": "dex", "constitution": "con", "marksmanship": "ranged"}
_GRAPPLE = "base_attack + min(1, strength) * ((strength - 10) / 2) + 4 * size"


def _measure(step: Plain) -> Plain:
    grapple = {"do": "roll", "name": "grapple", "amount": _GRAPPLE, "then": step["then"]}
    heads = {"do": "roll", "name": "heads", "amount": "targets", "then": [grapple]}
    return {"do": "measure", "stats": _STATS, "then": [heads]}


def _weakest_first(step: Plain) -> Plain:
    budget = renamed("budget", {"budget": None, "by_head": None}, passes_over=["caster", "unliving", "unable"])(step)
    budget |= {"total": "weakest_first_total", "of": "creatures" if step.get("by_head") else "hit_dice"}
    return {"do": "roll", "name": budget["total"], "amount": step["budget"], "then": [budget]}


def _nearby(step: Plain) -> Plain:
    bands = [{"within": step.get("beyond", 0)}, {"within": step["within"], "then": step["then"]}]
    return {"do": "nearby", "bands": bands}


TRANSLATION = Translation(
    "sagaborn",
    {
        "saga_afterwards": renamed("afterwards"),
        "saga_bearer": lambda step: {"do": "each", "who": "bearer", "then": [renamed("if", side="enemy")(step)]},
        "saga_bystanders": renamed("each", who="bystanders"),
        "saga_fade": renamed("fade"),
        "saga_here": renamed("centre_on"),
        "saga_in_combat": renamed("if", in_fight=True),
        "saga_lingering": renamed("mundane"),
        "saga_measure": _measure,
        "saga_nearby": _nearby,
        "saga_sustain": lambda step: {"do": "sustain", "duration": {"rounds": step["rounds"]}},
        "saga_weakest_first": _weakest_first,
    },
)
