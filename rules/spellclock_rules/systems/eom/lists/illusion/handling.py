"""The commands for a running illusion: changing it, and striking with it."""

from spellclock_protocol.commands import Command
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Amount, DamageType, EffectId, Id, Number, Text
from spellclock_rules import grid
from spellclock_rules.engine.access.rights import find, own_actor, spend
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.bodies import feet_between, space_of
from spellclock_rules.engine.step import CreatureRoutine, Scope
from spellclock_rules.engine.steps.bodily import Damage
from spellclock_rules.engine.subjects import scope_of
from spellclock_rules.games.d20.attacks import Attack
from spellclock_rules.mechanics.illusions import Disbelieve, find_illusion

from .figment import Figment

chapter = Chapter()


class IllusionAlter(Command, frozen=True, kw_only=True, tag="illusion.alter"):
    """The caster, within the spell's range, spends a standard action to change an illusion slightly."""

    effect: EffectId
    text: Text
    """How it now seems."""


class IllusionStrike(Command, frozen=True, kw_only=True, tag="illusion.strike"):
    """An illusion attacks. Whoever is hit saves to disbelieve, or takes the share that Illusion Force makes real."""

    effect: EffectId
    target: Id
    damage: Amount
    """What the real thing would deal."""
    type: DamageType | None = None
    bonus: Number | None = None
    """Its attack bonus. Left out, it hits."""


@chapter.command(IllusionAlter, deed=True)
def alter(play: Play, command: IllusionAlter) -> None:
    effect = find_illusion(play, command.effect)
    if effect.caster is None:
        raise Refusal("invalid", f"{effect.name} has no caster to change it.")
    caster = own_actor(play, effect.caster, "concentrate")
    if effect.cover and (space := space_of(caster)):
        feet = grid.distance_to_cover(effect.cover, space)
    else:
        feet = feet_between(caster, play.creatures.get(effect.target or "", caster)) or 0
    most = (Figment.of(effect) or Figment()).feet
    play.rule(feet <= most, f"{effect.name} reaches {most} ft, and {caster.name} is further from it.")
    spend(play, effect.caster, "standard")
    play.change_effect(command.effect, text=command.text)
    play.tell("illusion_altered", "{creature} changes {spell}.", effect.caster, audience="owner", spell=effect.name)


@chapter.command(IllusionStrike)
def strike(play: Play, command: IllusionStrike) -> None:
    effect = find_illusion(play, command.effect)
    find(play, command.target)
    play.rule(not effect.suppressed_by, f"{effect.name} is suppressed.")
    percent = (Figment.of(effect) or Figment()).percent
    wound = Wound(damage=command.damage, type=command.type, percent=percent)
    hit = Disbelieve(effect=command.effect, fail=(wound,) * bool(percent))
    step = hit if command.bonus is None else Attack(bonus=command.bonus, hit=(hit,))
    play.then([step], scope_of(play, command.effect, effect).but(subject=command.target))


@chapter.step
class Wound(CreatureRoutine, frozen=True, kw_only=True, tag="illusion_wound"):
    damage: int | str
    type: str | None = None
    percent: int

    def run(self, play: Play, scope: Scope) -> None:
        whole = sum(play.roll(self.damage, "an illusion's damage", scope) for _ in range(scope.times))
        play.then([Damage(amount=max(0, whole) * self.percent // 100, type=self.type)], scope.but(times=1))
