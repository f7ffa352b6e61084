"""A creature's numbers in another form."""

from msgspec.structs import replace

from spellclock_protocol.definitions import Profile
from spellclock_protocol.values import Size
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.bodies import SIZES
from spellclock_rules.engine.spell import spelling
from spellclock_rules.games.d20.bodies import own_modifier, rescaled
from spellclock_rules.games.d20.numbers import Numbers
from spellclock_rules.games.d20.terms import SIZE_MODIFIER

from ...bestiary import beasts, nature_of
from .purchases import TABLES

PHYSICAL = ("str", "dex", "con")
MENTAL = ("int", "wis", "cha")
_AGELESS = ("construct", "dragon", "elemental", "object", "outsider", "undead")
_WITH_HANDS = ("humanoid", "giant", "monstrous_humanoid", "fey")


def has_hands(profile: Profile) -> bool:
    """And a voice, and the shape to wear gear."""
    return (profile.type or "humanoid") in _WITH_HANDS


def base_attack(play: Play, id: str) -> int:
    entered = play.creatures[id].base_attack
    return Numbers(play, id).classes.get("base_attack", 0) if entered is None else entered


def smaller(size: Size | None, steps: int) -> Size:
    return SIZES[max(0, min(len(SIZES) - 1, SIZES.index(size or "medium") - steps))]


def aged(body: Profile, age: str, categories: int) -> Profile:
    if body.type in _AGELESS:
        return body
    ages = list(TABLES.ages)
    now, then = TABLES.ages[age], TABLES.ages[ages[max(0, min(len(ages) - 1, ages.index(age) + categories))]]
    scores = {name: max(1, body.abilities.get(name, 10) - now[name] + then[name]) for name in PHYSICAL}
    return rescaled(body, smaller(body.size, now["size"] - then["size"]), scores)


def _bare_ac(profile: Profile) -> int:
    return 10 + own_modifier(profile, "dex") + SIZE_MODIFIER[profile.size or "medium"]


def _armor(profile: Profile) -> int:
    return 0 if profile.ac is None else max(0, profile.ac - _bare_ac(profile))


def natural_armor(profile: Profile) -> int:
    """Unless its sheet says, all that a humanoid has is worn, and all that any other has is its own."""
    stated = nature_of(profile).natural_armor
    return stated if stated is not None else 0 if (profile.type or "humanoid") == "humanoid" else _armor(profile)


def in_form(own: Profile, trained: int, form: Profile, size: Size, mind: bool) -> Profile:
    """It keeps its class-based numbers. With `mind` it takes the form's mental scores, as far as it may."""
    scores = {name: form.abilities.get(name, 10) for name in PHYSICAL}
    if {own.type or "humanoid", form.type or "humanoid"} == {"humanoid"}:
        race = next((beasts(None)[name] for name in map(spelling, own.subtypes) if name in beasts(None)), None)
        for name in PHYSICAL:
            usual = race.abilities.get(name, 10) if race else 10
            scores[name] = max(1, own.abilities.get(name, 10) + scores[name] - usual)
    for name in MENTAL if mind else ():
        scores[name] = min(form.abilities.get(name, 10), max(10, own.abilities.get(name, 10)))
    new, geared = rescaled(own, size, scores), has_hands(form)
    worn = max(0, _armor(own) - natural_armor(own)) if geared else 0
    training = trained - (form.base_attack or 0) + SIZE_MODIFIER[size] - SIZE_MODIFIER[form.size or "medium"]
    limbs = [replace(one, bonus=one.bonus + training) for one in form.attacks if "natural" in one.tags or not geared]
    return replace(
        new,
        type=form.type,
        subtypes=form.subtypes,
        max_hp=max(own.max_hp or own.hp, form.max_hp or form.hp),
        speed=form.speed,
        attacks=(*(one for one in new.attacks if geared and "natural" not in one.tags), *limbs)[:50],
        ac=_bare_ac(new) + natural_armor(form) + worn,
        touch_ac=None,
        flat_footed_ac=None,
        resistances=form.resistances,
        immunities=form.immunities,
        vulnerabilities=form.vulnerabilities,
        dr=form.dr,
        sr=form.sr,
    )
