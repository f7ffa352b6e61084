"""The commands for a running illusion: studying it, changing it, and striking with it."""

from typing import ClassVar

from spellclock_protocol.commands import Command
from spellclock_protocol.records import Effect
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Amount, DamageType, Id, Number, Text
from spellclock_rules import grid
from spellclock_rules.engine.access.rights import (
    check_able,
    check_turn,
    find,
    find_effect,
    gm_only,
    own,
    spend,
    unknowable,
)
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.bodies import feet_between, space_of
from spellclock_rules.engine.step import Routine, Scope
from spellclock_rules.engine.steps.bodily import Damage
from spellclock_rules.engine.subjects import scope_of
from spellclock_rules.games.d20.attacks import Attack

from .disbelief import ILLUSION, Disbelieve, Doubt, disbelieves, number_in

chapter = Chapter()


class IllusionDisbelieve(Command, frozen=True, kw_only=True, tag="illusion.disbelieve"):
    """A creature studies or touches an illusion, and saves to disbelieve it. A player spends a standard action."""

    creature: Id
    effect: Id
    proof: bool = False
    """For the GM: it has proof, and needs no save."""


class IllusionAlter(Command, frozen=True, kw_only=True, tag="illusion.alter"):
    """The caster, within the spell's range, spends a standard action to change an illusion slightly."""

    effect: Id
    text: Text
    """How it now seems."""


class IllusionStrike(Command, frozen=True, kw_only=True, tag="illusion.strike"):
    """An illusion attacks. Whoever is hit saves to disbelieve, or takes the share that Illusion Force makes real."""

    effect: Id
    target: Id
    damage: Amount
    """What the real thing would deal."""
    type: DamageType | None = None
    bonus: Number | None = None
    """Its attack bonus. Left out, it hits."""


def _find_illusion(play: Play, id: str) -> Effect:
    effect = find_effect(play, id)
    if ILLUSION not in effect.tags and not unknowable(play, effect):
        raise Refusal("invalid", f"{effect.name} is not an illusion.")
    return effect


@chapter.command(IllusionDisbelieve, deed=True)
def study(play: Play, command: IllusionDisbelieve) -> None:
    id = command.creature
    creature, effect = own(play, id), _find_illusion(play, command.effect)
    if command.proof:
        gm_only(play, "say that a creature has proof")
    check_able(play, creature, "turn")
    check_turn(play, id)
    play.rule(not disbelieves(play, id, effect), f"{creature.name} already disbelieves {effect.name}.")
    if not play.viewer.gm:
        spend(play, id, "standard")
    step = Disbelieve(illusion=command.effect) if command.proof else Doubt(illusion=command.effect)
    play.then([step], scope_of(play, command.effect, effect).but(subject=id))


@chapter.command(IllusionAlter, deed=True)
def alter(play: Play, command: IllusionAlter) -> None:
    effect = _find_illusion(play, command.effect)
    if effect.caster is None:
        raise Refusal("invalid", f"{effect.name} has no caster to change it.")
    caster = own(play, effect.caster)
    check_able(play, caster, "concentrate")
    check_turn(play, effect.caster)
    if effect.cover and (space := space_of(caster)):
        feet = grid.distance_to_cover(effect.cover, space)
    else:
        feet = feet_between(caster, play.creatures.get(effect.target or "", caster)) or 0
    most = number_in(effect, "range")
    play.rule(feet <= most, f"{effect.name} reaches {most} ft, and {caster.name} is further from it.")
    spend(play, effect.caster, "standard")
    play.change_effect(command.effect, text=command.text)
    play.tell("illusion_altered", "{creature} changes {spell}.", effect.caster, audience="owner", spell=effect.name)


@chapter.command(IllusionStrike)
def strike(play: Play, command: IllusionStrike) -> None:
    effect = _find_illusion(play, command.effect)
    find(play, command.target)
    play.rule(not effect.suppressed_by, f"{effect.name} is suppressed.")
    percent = number_in(effect, "hurts")
    wound = Wound(damage=command.damage, type=command.type, percent=percent)
    hit = Doubt(illusion=command.effect, believed=(wound,) * bool(percent))
    step = hit if command.bonus is None else Attack(bonus=command.bonus, hit=(hit,))
    play.then([step], scope_of(play, command.effect, effect).but(subject=command.target))


@chapter.step
class Wound(Routine, frozen=True, kw_only=True, tag="illusion_wound"):
    per_creature: ClassVar[bool] = True
    damage: int | str
    type: str | None = None
    percent: int

    def run(self, play: Play, scope: Scope) -> None:
        whole = sum(play.roll(self.damage, "an illusion's damage", scope) for _ in range(scope.times))
        play.then([Damage(amount=max(0, whole) * self.percent // 100, type=self.type)], scope.but(times=1))
