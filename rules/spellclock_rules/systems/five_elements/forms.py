"""The forms from which a client draws a spell builder and a mage's sheet."""

from collections.abc import Iterable
from typing import get_args

from spellclock_protocol.records import Creature
from spellclock_protocol.values import Plain, Size

from ...engine.forms import Choice, Field, Form, Section
from ...engine.play import Play
from ...engine.vocabulary import rules_known
from ...engine.words import spoken
from ...games.gurps.terms import ATTRIBUTES, LUCK, TRAITS, has_trait, title
from .casting import MOST_HURRY
from .difficulty import DIFFICULTIES, LIFE
from .recipe import ELEMENTS, MOST_FOR_PREPARATION, Outline, Resistance, Style
from .sheet import PREREQUISITES, elements_of, library

DOMAINS = {
    "earth": "stone, metal, bodies, plants, health",
    "water": "fluids, souls, spirits, auras; with Air, weather",
    "air": "wind, lightning, minds, machines",
    "fire": "heat, cold, light, dark, emotion, creation",
    "ether": "time, space, divination, raw magic, other spells",
}
_MODIFIED = (*ATTRIBUTES, "will", "attack", "damage", "defenses", "dr", "speed", "skills")
_FORMULA = "Such as 2d6+1. It may name the casting roll's margin."


def _number(path: str, label: str, least: int = 0, most: int | None = None, help: str | None = None) -> Field:
    return Field(path=tuple(path.split(".")), label=label, kind="number", least=least, most=most, help=help)


def _pick(path: str, label: str, values: Iterable[str], many: bool = False) -> Field:
    choices = tuple(Choice(value=value, label=title(value) if value.islower() else value) for value in values)
    return Field(path=tuple(path.split(".")), label=label, kind="many" if many else "one", choices=choices)


def _text(path: str, label: str, help: str | None = None) -> Field:
    return Field(path=tuple(path.split(".")), label=label, kind="text", help=help)


def _switch(path: str, label: str) -> Field:
    return Field(path=tuple(path.split(".")), label=label, kind="switch")


def spell_form(play: Play, caster: Creature | None, spell: Plain) -> Form:
    sections = {
        "The idea": _idea(caster),
        "Aim and time": _aim(spell),
        "Effect": _effect(play),
        "Modifiers": [_number(f"modifiers.{stat}", title(stat), -100, 100) for stat in _MODIFIED],
        "Creating or destroying": [
            _number("matter.pounds", "Worthless matter, in pounds"),
            _number("matter.dollars", "Goods, in dollars"),
            _pick("matter.life", "Life", LIFE),
        ],
        "Summoning": _summoning(spell),
        "The GM's ruling": _ruling() if play.viewer.gm else [],
        "This casting": [_number("options.hurry", "Hurry, in seconds", 0, MOST_HURRY, "Each is at -2.")],
    }
    if caster is None or has_trait(caster, LUCK):
        sections["This casting"].append(_switch("options.luck", "Use Luck: the best of three rolls"))
    return Form(
        sections=tuple(Section(title=name, fields=tuple(fields)) for name, fields in sections.items() if fields)
    )


def _idea(caster: Creature | None) -> list[Field]:
    elements = tuple(
        Choice(
            value=element,
            label=f"{title(element)}: {DOMAINS[element]}",
            problem=f"{caster.name} has no skill in it." if caster and element not in elements_of(caster) else None,
        )
        for element in ELEMENTS
    )
    grades = tuple(
        Choice(value=grade, label=f"{grade.title()} ({row.sign}, {row.takes}). {row.guide}; it {row.drama}")
        for grade, row in DIFFICULTIES.items()
    )
    return [
        _text("name", "Name"),
        _text("description", "Description", "Give the means as well as the end."),
        Field(path=("elements",), label="Elements", kind="many", choices=elements),
        Field(path=("difficulty",), label="Difficulty", kind="one", choices=grades, help="The GM has the last word."),
    ]


def _aim(spell: Plain) -> list[Field]:
    fields = [_number("range", "Range, in feet", help="Left out, any."), _pick("area.shape", "Area", get_args(Outline))]
    if spell.get("area"):
        sizes = tuple(Choice(value=feet, label=f"{feet} ft") for feet in (5, 10, 15, 20, 30, 40, 60, 100))
        fields.append(Field(path=("area", "feet"), label="Radius or length", kind="one", choices=sizes))
        fields += [_switch("lingers", "It lingers, acting each second")] if spell.get("duration") else []
    else:
        fields.append(_number("targets", "Targets", 1, 1000))
    return [
        *fields,
        *(_number(f"duration.{unit}", f"Duration, in {unit}") for unit in ("seconds", "minutes", "hours", "days")),
        _number("preparation.minutes", "Preparation, in minutes", help="The GM may give up to +10 for it."),
        _switch("missile", "It can be dodged or blocked"),
        _pick("resisted_by", "Resisted by", get_args(Resistance)),
    ]


def _effect(play: Play) -> list[Field]:
    conditions = sorted(rules_known(play).words["condition"] - {"dead", "rebuffed"})
    return [
        _text("damage", "Damage", _FORMULA),
        _pick("damage_type", "Type of damage", sorted(play.rules.words["damage type"])),
        _text("heal", "Healing", _FORMULA),
        _number("push", "Push, in feet", 0, 1000),
        _pick("conditions", "Conditions given", conditions, many=True),
        _pick("cures", "Conditions cured", conditions, many=True),
        _switch("kills", "It kills outright"),
        _switch("cancels", "It cancels other spells"),
        _switch("binds", "It binds a summoned being"),
        _switch("teleports", "It teleports the caster"),
    ]


def _summoning(spell: Plain) -> list[Field]:
    name = _text("summons.name", "Being summoned")
    if not spell.get("summons"):
        return [name]
    numbers = [_number(f"summons.{stat}", stat.upper(), 1, 1000) for stat in ("hp", *ATTRIBUTES)]
    body = [_number("summons.dr", "DR"), _text("summons.damage", "Its damage")]
    return [name, _pick("summons.size", "Size", get_args(Size)), *numbers, *body]


def _ruling() -> list[Field]:
    return [
        _pick("style", "Style (+3, 0 or -3)", get_args(Style)),
        _number("preparation_bonus", "Bonus for preparation", 0, MOST_FOR_PREPARATION),
        _number("bonus", "Any other modifier", -100, 100),
    ]


def sheet_form() -> Form:
    level = "Its level before Magery and a specialist's bonus."
    sections = {
        "Attributes": [
            *(_number(f"abilities.{attribute}", title(attribute), 1) for attribute in ATTRIBUTES),
            _number("sheet.fp", "Fatigue", 1, 1000, "Left out, ST."),
        ],
        "Advantages": [
            _number("sheet.magery", "Magery", 0, 10, "Without it, spells cost double."),
            _number("sheet.strong_will", "Strong Will", -20, 20, "Negative for Weak Will."),
            _number("sr", "Magic Resistance"),
            _pick("feats", "Others", TRAITS, many=True),
        ],
        "Prerequisites": [_number(f"skills.{skill}", spoken(skill).title(), 1) for skill in PREREQUISITES],
        "Elements, by level": [_number(f"skills.{one}", title(one), 0, help=level) for one in ELEMENTS],
        "Elements, by points spent": [_number(f"sheet.points.{one}", title(one), 0, 1000) for one in ELEMENTS],
        "Casting": [
            _pick("spells", "Cast without asking the GM", [recipe.name for recipe in library().values()], many=True),
            _pick("sheet.magic_dodge", "Magic Dodges", ("ask", "never")),
            _number("sheet.threshold", "Threshold, for Unlimited Mana", 1, 1000),
        ],
    }
    return Form(sections=tuple(Section(title=name, fields=tuple(fields)) for name, fields in sections.items()))
