"""Attacks as a stat block prints them: `2 claws +8 melee (1d6+4/19-20 plus poison)`."""

import re

from spellclock_protocol.values import Plain

from ..loose import ENERGIES, VOCABULARY, listed, tidy
from ..parsed import CreatureBuilder

_ATTACK = re.compile(
    r"(?P<name>[^()]+?)(?: \((?!\d)[^()]*\))? (?P<bonus>[+-]\d+)(?:/[+-]\d+)*"
    r"(?P<how>(?: melee(?: or ranged)?| ranged| touch)*) ?\((?P<hurt>[^()]*)\)",
    re.I,
)
_DICE = re.compile(r"\d+d\d+(?: ?[+-] ?\d+(?![\dd]))?|\d+", re.I)
_THREAT = re.compile(r" ?[/,] ?(?:crit )?(\d+) ?- ?20", re.I)
_MULTIPLIER = re.compile(r" ?[/,] ?(?:crit )?x ?(\d)", re.I)
_NO_WOUND = re.compile(
    r" (?:points? of )?(?:temporary |permanent )?"
    r"(?:str|dex|con|int|wis|cha|nonlethal|subdual|negative level|energy drain)",
    re.I,
)
"""Dice that are followed by one of these are not lethal damage, which is all that a weapon can deal."""
_ENERGY = re.compile(rf" ({'|'.join(ENERGIES)})\b(?: damage)?", re.I)
_NATURAL = re.compile(r"\b(bite|claw|slam|gore|sting|talon|hoof|hoove|tail|tentacle|wing|pincer)s?\b")
_METALS = ("silver", "cold iron", "adamantine")


def read_attacks(builder: CreatureBuilder, lines: dict[str, str]) -> None:
    """`lines` are by their labels, such as `full attack` and `ranged`."""
    attacks: dict[tuple[str, bool], Plain | None] = {}
    unread = []
    for label, line in lines.items():
        text = line.replace("*", "")
        for found in _ATTACK.finditer(text):
            name = re.sub(r"^(?:[,; ]|or |and )*(?:\d+ )?", "", found["name"], flags=re.I).lower()
            how = f"{label}:{found['how']}".lower()
            for ranged in (False, True) if "melee or ranged" in how else ("ranged" in how,):
                key = name.replace("ves", "f").removesuffix("s"), ranged
                if key not in attacks:  # A full attack repeats the single one.
                    attacks[key] = _attack(builder, name, found, ranged)
                    unread += [] if attacks[key] else [f"{name} ({found['hurt']})"]
        unread += listed(re.sub(r"\b(or|and)\b", ",", _ATTACK.sub(",", text)))
    for (name, ranged), attack in attacks.items():
        if attack and ranged and attacks.get((name, False)):
            attack["name"] = tidy(f"{attack['name']} (thrown)")
    builder.set(attacks=[attack for attack in attacks.values() if attack])
    builder.skip("attacks without a bonus, lethal damage or a known range", unread)


def _attack(builder: CreatureBuilder, name: str, found: re.Match[str], ranged: bool) -> Plain | None:
    dice = _DICE.match(found["hurt"])
    weapon = name.replace(" bow", "bow")
    increment = next((feet for known, feet in VOCABULARY["range_increments"].items() if known in weapon), None)
    if dice is None or (ranged and increment is None):
        return None
    rest = found["hurt"][dice.end() :]
    threat, multiplier = _THREAT.search(rest), _MULTIPLIER.search(rest)
    rest = _MULTIPLIER.sub("", _THREAT.sub("", rest))
    if _NO_WOUND.match(rest):
        return None
    energy = _ENERGY.match(rest)
    builder.skip(f"the further effects of {name}", listed(rest[energy.end() :] if energy else rest))
    tags = {"natural": _NATURAL.search(name), "magic": name.startswith("+")} | {one: one in name for one in _METALS}
    return {
        "name": tidy(name),
        "bonus": int(found["bonus"]),
        "damage": dice[0].replace(" ", "").lower(),
        "type": energy and energy[1].lower(),
        "threat": threat and int(threat[1]),
        "critical": multiplier and int(multiplier[1]),
        "range": increment if ranged else None,
        "touch": bool(re.search(r"\btouch(es)?\b", f"{name}{found['how']}", re.I)) or None,
        "tags": [tag for tag, holds in tags.items() if holds] or None,
    }
