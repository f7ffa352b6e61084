"""What each element does to those it wounds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from spellclock_protocol.definitions import Trigger
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Area, Duration, Modifier, Size
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.bodies import at_least
from spellclock_rules.engine.step import Scope
from spellclock_rules.engine.steps.bodily import Damage, GiveCondition
from spellclock_rules.engine.steps.flow import Ask, Foil, If, Say
from spellclock_rules.engine.steps.lasting import End, StartEffect
from spellclock_rules.engine.steps.spatial import Push
from spellclock_rules.games.d20.checks import Check, SavingThrow
from spellclock_rules.games.d20.numbers import Numbers

from ...affinities import guards_against, is_proof
from ...consent import keep
from ...delivery import LASTS
from .escaping import WAYS_OUT, Escapable
from .purchases import LEVEL_MP, Bolt

AMBIENT, MILD, MODERATE, MAJOR, EXTREME = range(5)
# By level, from ambient to extreme.
MOVABLE: tuple[Size, ...] = ("fine", "medium", "large", "huge", "gargantuan")
ENCASED: tuple[Size, ...] = ("fine", "tiny", "small", "medium", "large")
BRITTLE: tuple[tuple[Size, int], ...] = (("tiny", 1), ("medium", 2), ("large", 5), ("huge", 10), ("gargantuan", 15))
HEAT = ((0, 0, 0), (1, 0, 0), (1, 1, 5), (2, 2, 5), (4, 2, 10))
"""Dice on contact, dice nearby, and how near."""
PRONE = GiveCondition(condition="prone")
_WHAT_IS_LEFT = Duration(seconds=f"max(1, {LASTS} - 6 * max(0, round - 1))")


def level_at(mp: int) -> int:
    return sum(mp >= cost for cost in LEVEL_MP.values()) - 1


@dataclass
class Hit:
    play: Play
    scope: Scope
    creature: Creature
    bolt: Bolt
    dice: int
    save: str | None
    """The spell's own save."""
    saved: bool
    mp: int = 0
    """On the side effect, less what resistance takes off."""

    @property
    def level(self) -> int:
        return level_at(self.mp)

    def fits(self, largest: Size) -> bool:
        return at_least(largest, self.creature.size)

    def unless_saved(self, save: str, fail: Sequence[object], success: Sequence[object] = ()) -> list[object]:
        """The spell's own save counts, if it was of this kind."""
        if save == self.save:
            return list(success if self.saved else fail)
        return [SavingThrow(save=save, fail=tuple(fail), success=tuple(success))]

    def effect(self, what: str, rounds: int | None = None, **workings: Any) -> StartEffect:
        """For some rounds, or for the spell's duration."""
        holder = self.play.effects.get(self.scope.effect or "")
        return StartEffect(
            name=f"{(self.scope.name or 'Spell')[:80]} ({what})",
            quiet="conditions" in workings,
            duration=Duration(rounds=rounds) if rounds else _WHAT_IS_LEFT,
            linked=not rounds and holder is not None and (holder.concentration or holder.parent is not None),
            tags=(what,),
            then=(keep(Escapable(side_effect=what)),) if what in WAYS_OUT else (),
            **workings,
        )


def _spent_on_side_effect(bolt: Bolt) -> int:
    return LEVEL_MP[bolt.buys.side_effect] + bolt.buys.lingering


def has_side_effect(bolt: Bolt) -> bool:
    return bolt.element in _AMBIENT or (bolt.element in _EFFECTS and _spent_on_side_effect(bolt) > 0)


def side_effects(hit: Hit) -> list[object]:
    element = hit.bolt.element
    if not has_side_effect(hit.bolt) or is_proof(hit.play, hit.creature, element):
        return []
    hit.mp = _spent_on_side_effect(hit.bolt)
    numbers, guards = Numbers(hit.play, hit.scope.subject or ""), guards_against(element)
    if (resistance := numbers.total("resistance", guards)) > 0:
        hit.mp -= 1 + resistance // 5
    return [] if hit.mp < 0 or numbers.total("immunity", guards) > 0 else _EFFECTS[element](hit)


def _dissolve(hit: Hit) -> list[object]:
    return [hit.effect("acid", hit.mp, every=6, each_round=(Damage(amount="1d6", type="acid"),))] if hit.mp else []


def _knock_back(hit: Hit) -> list[object]:
    if hit.level == AMBIENT:
        swarm = hit.fits("fine") and "swarm" in hit.creature.subtypes
        return hit.unless_saved("fort", [Ask(text="The swarm is dispersed.")]) if swarm else []
    impact = (Damage(amount="1d6", type="bludgeoning"),)
    push = Push(feet="5 + 5 * (margin / 5)", direction=hit.bolt.buys.direction or "away", on_impact=impact)
    fall = If(value="margin", at_least=10, then=(PRONE,))
    return hit.unless_saved("fort", [push, fall]) if hit.fits(MOVABLE[hit.level]) else []


def _ignite(hit: Hit) -> list[object]:
    thing = hit.creature.type == "object"
    fireproof = thing and not {"metal", "earth", "crystal"}.isdisjoint(hit.creature.subtypes)
    if hit.level < (MAJOR if fireproof else MODERATE):
        return [Ask(text="Any tinder or loose cloth on it catches fire.")] if hit.level == MILD else []
    burn: list[object] = [Damage(amount="1d6", type="fire")]
    if not thing or (fireproof and hit.level < EXTREME):
        burn = [SavingThrow(save="ref", dc=5 if thing else 15, success=(End(),), fail=tuple(burn))]
    return [hit.effect("burning", every=6, each_round=tuple(burn))]


def _freeze(hit: Hit) -> list[object]:
    if hit.creature.type == "object":
        largest, hardness = BRITTLE[hit.level]
        effect = hit.effect("brittle", modifiers=(Modifier(stat="dr", value=-hardness),))
    else:
        largest, effect = ENCASED[hit.level], hit.effect("frozen", conditions=("encased",))
    return hit.unless_saved("ref", [effect]) if hit.fits(largest) else []


def _bake(hit: Hit) -> list[object]:
    creature, (contact, nearby, feet) = hit.creature, HEAT[hit.level]
    armed = creature.sheet.get("spell_failure") or any("metal" in weapon.tags for weapon in creature.attacks)
    steps: list[object] = []
    if nearby:
        heat = (Damage(amount=f"{nearby}d6", type="lava"),)
        steps.append(hit.effect("baking", around=Area(shape="emanation", radius=feet), every=6, each_round=heat))
    if contact > nearby and armed:
        steps.append(hit.effect("baking", every=6, each_round=(Damage(amount=f"{contact - nearby}d6", type="lava"),)))
    if creature.type == "object":
        return steps
    return hit.unless_saved("ref", steps) if armed and steps else []


def _blind(hit: Hit) -> list[object]:
    dazzle = (GiveCondition(condition="dazzled", duration=Duration(minutes=1)),)
    blind = hit.effect("blinded", hit.mp, conditions=("blinded",), on_expire=dazzle)
    return hit.unless_saved("ref", [blind]) if hit.mp else []


def _stun(hit: Hit) -> list[object]:
    again = If(value="round", at_least=2, then=(SavingThrow(save="fort", success=(End(),)),))
    stun = hit.effect("stunned", 2 * hit.mp, conditions=("stunned",), each_round=(again,))
    return hit.unless_saved("fort", [stun]) if hit.mp else []


def _slime(hit: Hit) -> list[object]:
    if not hit.fits(MOVABLE[hit.level]):
        return []
    if hit.level == AMBIENT:
        return hit.unless_saved("ref", [hit.effect("slime", conditions=("encased",))])
    id = hit.scope.subject
    slip = Trigger(on="moves", watch=id, then=(SavingThrow(save="ref", fail=(PRONE, Foil())),))
    fumble = Trigger(on="attacks", watch=id, then=(SavingThrow(save="ref", fail=(Foil(),)),))
    return [hit.effect("slime", conditions=("slimed",), reactions=(slip, fumble))]


def _deafen(hit: Hit) -> list[object]:
    ringing = tuple(Modifier(stat=skill, value=-1) for skill in ("balance", "listen"))
    if hit.level == AMBIENT:
        return [hit.effect("ringing", 1, modifiers=ringing)]
    if hit.level == EXTREME:
        return hit.unless_saved("fort", [GiveCondition(condition="deafened")])
    rounds = {MILD: 1, MODERATE: hit.dice, MAJOR: 10 * hit.dice}[hit.level]
    after = (hit.effect("ringing", 10, modifiers=ringing),)
    return hit.unless_saved("fort", [hit.effect("deafened", rounds, conditions=("deafened",), on_expire=after)])


def _age(hit: Hit) -> list[object]:
    years = -10 - hit.creature.hp
    return [Say(text=f"Its body ages {years} years.", to="gm")] if years > 0 else []


def _suffocate(hit: Hit) -> list[object]:
    if hit.level == AMBIENT or hit.creature.type in ("construct", "elemental", "object", "undead"):
        return []
    if hit.level < MAJOR:
        lost = 3 if hit.level == MILD else 10
        return hit.unless_saved("fort", [Ask(text=f"If it is holding its breath, it loses {lost} rounds of it.")])
    faint = StartEffect(name="Out of breath", conditions=("unconscious",), linked=True)
    gasp = If(condition="unconscious", otherwise=(SavingThrow(save="fort", dc="9 + round", fail=(faint,)),))
    return hit.unless_saved("fort", [hit.effect("airless", 1 if hit.level == MAJOR else 5, each_round=(gasp,))])


def _wash(hit: Hit) -> list[object]:
    steps: list[object] = [End(tags=("burning", "acid", "slime", "baking"))]
    if hit.level >= MODERATE:
        swept = [Push(feet="5 * (margin / 5)")] if hit.scope.aim and hit.scope.aim.area else []
        steps.append(Check(stat="swim", fail=(PRONE, *swept)))
    return steps


_EFFECTS: dict[str, Callable[[Hit], list[object]]] = {
    "acid": _dissolve,
    "air": _knock_back,
    "fire": _ignite,
    "ice": _freeze,
    "lava": _bake,
    "light": _blind,
    "lightning": _stun,
    "ooze": _slime,
    "sound": _deafen,
    "time": _age,
    "void": _suffocate,
    "water": _wash,
}
"""The other elements change the damage, the save or the area instead."""
_AMBIENT = ("air", "ice", "ooze", "sound", "time", "water")
"""These do something to a creature even with no MP."""
