"""Damage reduction, resistances and immunities, as d20 prose gives them."""

import re

from ..loose import ENERGIES, VOCABULARY, bare, listed, word
from ..parsed import CreatureBuilder

_REDUCTION = re.compile(r"(?:damage reduction|dr) (\d+) ?/ ?(.+)", re.I)
_SPELL_RESISTANCE = re.compile(r"(?:spell resistance|sr) (\d+)", re.I)
_LEAD = re.compile(r"(immun|resist|vulnerab)[a-z]* (?:to )?(.+)", re.I)
_RESISTANCE = re.compile(rf"({'|'.join(ENERGIES)})(?: resistance)? (\d+)", re.I)
_IMMUNITIES: dict[str, str] = VOCABULARY["immunities"]
_HARMS = (*ENERGIES, "poison", *_IMMUNITIES)


def read_defences(builder: CreatureBuilder, text: str) -> None:
    """A list runs on after its lead, as in `immunity to fire, poison and sleep, darkvision 60 ft.`"""
    lead, others = "", []
    for item in listed(text):
        if reduction := _REDUCTION.fullmatch(bare(item)):
            ways = [way.strip().replace(" and ", "+") for way in reduction[2].lower().split(" or ") if way.strip("- ")]
            builder.set(dr=[*builder.fields.get("dr", ()), {"value": int(reduction[1]), "bypass": ways or None}])
        elif resistance := _SPELL_RESISTANCE.match(item):
            builder.set(sr=int(resistance[1]))
        else:
            led = _LEAD.match(item)
            lead = led[1].lower() if led else lead
            parts = re.split(r"(?:^| )and ", led[2] if led else item)
            unread = [part for part in parts if part and not _add(builder, lead, part.lower())]
            others += [item] if unread else []
    builder.skip("special qualities", others)


def _add(builder: CreatureBuilder, lead: str, part: str) -> bool:
    field = {"immun": "immunities", "vulnerab": "vulnerabilities"}.get(lead)
    if found := _RESISTANCE.fullmatch(part):
        builder.set(resistances=builder.fields.get("resistances", {}) | {found[1]: int(found[2])})
    elif field and part in _HARMS:
        builder.set(**{field: [*builder.fields.get(field, ()), word(_IMMUNITIES.get(part, part))]})
    else:
        return False
    return True
