"""The creatures that a spell may summon or imitate. Their numbers are never a player's to give."""

from functools import cache
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from spellclock_protocol.definitions import Profile
from spellclock_protocol.reading import read
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_protocol.values import Shape

from ...engine.access.rights import gm_only
from ...engine.creatures.roster import PROFILE
from ...engine.data import load
from ...engine.forms import Choice
from ...engine.play import Play
from ...engine.spell import spelling
from .caster import fields_of

Age = Literal["infant", "child", "juvenile", "adult", "middle_age", "old", "venerable"]
_FILES = ("animals", "elementals", "folk", "monsters")


class Nature(Shape, frozen=True, kw_only=True):
    """The fields of any creature's sheet that Summon and Transform read."""

    cr: Annotated[float, Meta(ge=0, le=100, description="Its natural Challenge Rating.")] | None = None
    natural_armor: Annotated[int, Meta(ge=0, le=100, description="Needed only if it wears armour too.")] | None = None
    regeneration: Annotated[int, Meta(ge=0, le=100, description="Hit points a round, when summoned or as a form.")] = 0
    flies: bool = False
    strong_defenses: Annotated[bool, Meta(description="Its form is dearer, whatever its other numbers say.")] = False
    age: Age = "adult"


def nature_of(profile: Profile) -> Nature:
    return fields_of(profile.sheet, Nature)


def cr_of(profile: Profile) -> float:
    return float(profile.sheet.get("cr") or 0)


@cache
def _shipped() -> dict[str, Profile]:
    files = [load(__package__, f"creatures/{name}.toml", dict[str, list[Profile]]) for name in _FILES]
    return {spelling(one.name): one for file in files for one in file["creature"]}


def beasts(play: Play | None) -> dict[str, Profile]:
    """By spelling. A pack's creature is on offer if its sheet gives a CR, so the GM's other monsters stay secret."""
    packed = {
        name: _checked(msgspec.convert({field: plain[field] for field in PROFILE if field in plain}, Profile))
        for name, plain in (play.rules.bestiary.items() if play else ())
        if "cr" in plain.get("sheet", ())
    }
    return _shipped() | packed


def find_beast(play: Play | None, wanted: str | Profile) -> Profile:
    if isinstance(wanted, Profile):
        if play:
            gm_only(play, "give a creature's numbers. Name one from the bestiary")
        if "cr" not in wanted.sheet:
            raise Refusal("invalid", f"{wanted.name} needs its Challenge Rating, as sheet.cr.")
        return _checked(wanted)
    known = beasts(play)
    if spelling(wanted) not in known:
        raise unknown("creature with a Challenge Rating", wanted, [one.name for one in known.values()], "not_found")
    return known[spelling(wanted)]


def _checked(profile: Profile) -> Profile:
    nature = {name: value for name, value in profile.sheet.items() if name in Nature.__struct_fields__}
    read(nature, Nature, f"{profile.name}: sheet")
    return profile


def of_type(play: Play | None, type: str) -> list[Profile]:
    return [one for one in beasts(play).values() if (one.type or "humanoid") == type]


def choices_of(play: Play | None, type: str) -> tuple[Choice, ...]:
    return tuple(Choice(value=one.name, label=f"{one.name} (CR {cr_of(one):g})") for one in of_type(play, type))
