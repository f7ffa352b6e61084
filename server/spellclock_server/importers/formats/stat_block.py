"""Stat blocks in the layouts of the d20 SRD and of Pathfinder."""

import re

from ..loose import ABILITIES, alignment, bare, kind, listed, tidy, whole, word
from ..parsed import D20, CreatureBuilder, Parsed
from .defences import read_defences
from .outline import Block, blocks_in
from .printed_attacks import read_attacks

_SIGNED = r"([+-] ?\d+|\d+)"
_ATTACK_LABELS = ("attack", "attacks", "full attack", "melee", "ranged")
_FIRST_OF_TWO_WORDS = "arcane|dragon(?= disciple)|eldritch|mystic|dwarven(?= defender)|horizon|pathfinder"
"""Of a prestige class. Any other word before a class is the race."""
_CLASS = re.compile(rf"((?:(?:{_FIRST_OF_TWO_WORDS}) )?[a-z]+)(?: of [a-z ]+?)? (\d{{1,2}})(?=/|$)", re.I)


class _Entries:
    """A block's entries. Those that nobody takes are listed as skipped."""

    def __init__(self, entries: dict[str, str]) -> None:
        self.left = dict(entries)

    def take(self, *labels: str) -> str:
        found = [self.left.pop(label) for label in labels if label in self.left]
        return " ".join(found[0].split()) if found else ""


def read_blocks(text: str) -> Parsed | None:
    parsed = Parsed(format="stat_block")
    for block in blocks_in(text):
        _read(parsed, block)
    return parsed if parsed.creatures else None


def _read(parsed: Parsed, block: Block) -> None:
    entries = _Entries(block.entries)
    builder = CreatureBuilder(parsed, block.name.title() if block.name.isupper() else block.name, game=D20)
    # A description above may speak of a large beast, so the last line with a size is the one that counts.
    if sized := [line for line in block.head if kind(line)]:
        found = kind(sized[-1])
        builder.set(**found, alignment=alignment(sized[-1].lower().partition(found["size"])[0]))
    for line in block.head:
        if line not in sized and not re.search(r"^(xp|cr|source)|bestiary", bare(line), re.I):
            builder.set(classes={name.lower(): int(level) for name, level in _CLASS.findall(bare(line))})
    _read_numbers(builder, entries)
    read_attacks(builder, {label: entries.take(label) for label in _ATTACK_LABELS})
    _read_skills(builder, entries.take("skills"))
    builder.set(
        alignment=alignment(entries.take("alignment", "al")),
        feats=[tidy(re.sub(r"(?<=[a-z)]) ?B$|\*", "", feat)) for feat in listed(entries.take("feats"))],
        spells=_spells(entries),
    )
    pathfinder = {"dr": "DR", "sr": "SR", "immune": "immunity to", "resist": "resistance to"}
    qualities = [f"{lead} {text}" for label, lead in pathfinder.items() if (text := entries.take(label))]
    qualities += [entries.take("special qualities"), entries.take("weaknesses", "weakness")]
    for text in qualities:
        read_defences(builder, text)
    builder.skip("entries", [label for label, text in entries.left.items() if text.strip("- ")])
    builder.done()


def _number(pattern: str, text: str) -> int | None:
    found = re.search(pattern, text, re.I)
    return whole(found[1].replace(",", "")) if found else None


def _read_numbers(builder: CreatureBuilder, entries: _Entries) -> None:
    dice, hp = entries.take("hit dice"), entries.take("hp")
    armor, saves = bare(entries.take("armor class", "armour class", "ac")), entries.take("saves")
    saves, speeds = saves or f"Fort {entries.take('fort')}", entries.take("speed", "spd")
    scores = entries.take("abilities") or f"Str {entries.take('str', 'abilities str')}"
    found = {name: re.search(rf"\b{name}:? ?(\d+|-|Ø)", scores, re.I) for name in ABILITIES}
    counts = [int(count) for count in re.findall(r"(?<![\d/])(\d+)d\d", dice or hp)]
    builder.set(
        hp=_number(r"([\d,]+) ?hp\b", dice) if dice else _number(r"^(\d[\d,]*)\b", hp),
        hit_dice=_number(r"(\d+) HD", hp) or sum(counts) or None,
        init=_number(f"^{_SIGNED}", entries.take("initiative", "init")),
        speed=_number(r"^(\d+) ?(?:ft|feet)", speeds),
        ac=_number(r"^(-?\d+)", armor),
        touch_ac=_number(r"touch:? (-?\d+)", armor),
        flat_footed_ac=_number(r"flat- ?footed:? (-?\d+)", armor),
        base_attack=_number(f"^{_SIGNED}", entries.take("base attack/grapple", "base attack", "base atk")),
        saves={save: _number(rf"\b{save}[a-z]*:? ?{_SIGNED}", bare(saves)) for save in ("fort", "ref", "will")},
        # A dash is an ability that it lacks, which the rules hold as 0.
        abilities={name: whole(score[1]) or 0 for name, score in found.items() if score},
    )
    builder.skip("healing", re.findall(r"(?:fast healing|regeneration) \d+", hp, re.I))
    builder.skip("other speeds", re.findall(r"(?:fly|swim|climb|burrow) \d+", speeds, re.I))
    builder.skip("saves in special cases", re.findall(r"[+-]\d+ (?:vs\.?|against) [^,;()]+", saves, re.I))


def _read_skills(builder: CreatureBuilder, text: str) -> None:
    """The rules have one number for all kinds of Knowledge or Craft, so the best stands for them."""
    found = {skill: re.fullmatch(rf"(.+?) {_SIGNED}\*?", bare(skill)) for skill in listed(text)}
    totals: dict[str, int] = {}
    for skill in filter(None, found.values()):
        name, total = word(skill[1]), int(skill[2].replace(" ", ""))
        totals[name] = max(total, totals.get(name, total))
    builder.set(skills=totals)
    builder.skip("skills without a total", [skill for skill, read in found.items() if not read])


def _spells(entries: _Entries) -> list[str]:
    lists = [entries.take(label) for label in list(entries.left) if re.search("spells (known|prepared)", label)]
    levels = [
        level for text in lists for level in re.split(r"\b\d(?:st|nd|rd|th)? ?- ?", bare(text.replace("*", "")))[1:]
    ]
    names = [re.sub(r"(?<=[a-z]) ?[DS]$| D Domain spell.*", "", name) for level in levels for name in listed(level)]
    return list(dict.fromkeys(filter(None, map(tidy, names))))
