"""Spells that change what a creature can do on its turn, or that its own attack ends."""

from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Duration, Steps
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effects import start_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.bodies import allied
from spellclock_rules.engine.step import Routine, Scope, Signal, Step
from spellclock_rules.engine.steps.bodily import GiveCondition
from spellclock_rules.engine.steps.lasting import End, Spare

from .guards import tagged

chapter = Chapter()


@chapter.on("attacks")
def attack_ends_spells(play: Play, signal: Signal) -> None:
    _end_on_attack(play, signal.creature)


@chapter.on("targeted")
def spell_ends_spells(play: Play, signal: Signal) -> None:
    give_away(play, signal.other, signal.creature)


def give_away(play: Play, caster: str | None, target: str) -> None:
    """Magic aimed at anyone but oneself or an ally counts as an attack."""
    one, other = play.creatures.get(caster or ""), play.creatures.get(target)
    if caster and one and other and not allied(one, other):
        _end_on_attack(play, caster)


def _end_on_attack(play: Play, id: str) -> None:
    """They still count for the attack that ends them."""
    for other, effect in tagged(play, id, "until_attack").items():
        last = End() if effect.target or (effect.area and effect.area.anchor == id) else Spare()
        play.then_last([last], Scope(subject=id, effect=other))


@chapter.on("attacks", "spell_cast")
def hasten(play: Play, signal: Signal) -> None:
    """Haste pays for the turn's first standard action, or for its attacks."""
    turn = play.creatures[signal.creature].turn
    if turn is None or not tagged(play, signal.creature, "extra_action"):
        return
    action = "attack" if signal.on == "attacks" else "standard"
    used = "hasted standard" in turn.spent or (action == "standard" and "hasted attack" in turn.spent)
    if action in turn.spent and not used:
        paid = f"hasted {action}"
        play.change_turn(signal.creature, spent=(*(one for one in turn.spent if one not in (action, paid)), paid))


@chapter.on("attacks", "spell_cast", "moves")
def slow(play: Play, signal: Signal) -> None:
    """A slowed creature moves or acts, not both, and attacks only once."""
    id, turn = signal.creature, play.creatures[signal.creature].turn
    if turn is None or not turn.spent or not tagged(play, id, "one_action"):
        return
    if "unhindered" in play.creatures[id].conditions:
        return
    if "standard" not in turn.spent:
        play.change_turn(id, spent=(*turn.spent, "standard"))
    if signal.on != "moves":
        play.then_last([GiveCondition(condition="rooted", duration=Duration(rounds=1))], Scope(subject=id, name="Slow"))


@chapter.step
class InCombat(Step, frozen=True, kw_only=True, tag="saga_in_combat"):
    """Run steps only while the subject is in a fight, so that a lasting effect rolls no dice through skipped time."""

    then: Steps

    def idle(self, play: Play, creature: Creature) -> bool:
        return creature.turn is None

    def run(self, play: Play, scope: Scope) -> None:
        if not self.idle(play, play.subject(scope)):
            play.then(self.then, scope)


@chapter.step
class Afterwards(Step, frozen=True, kw_only=True, tag="saga_afterwards"):
    """In a reaction: run steps once whatever set it off is over."""

    per_creature: ClassVar[bool] = False

    then: Steps

    def run(self, play: Play, scope: Scope) -> None:
        play.then_last(self.then, scope)


@chapter.step
class Keen(Step, frozen=True, kw_only=True, tag="saga_keen"):
    """Double the threat range of the subject's first weapon that is not natural, blunt or keen."""

    duration: Duration

    def run(self, play: Play, scope: Scope) -> None:
        id, attacks = scope.subject or "", list(play.subject(scope).attacks)
        for index, weapon in enumerate(attacks):
            if weapon.type != "bludgeoning" and {"natural", "keen"}.isdisjoint(weapon.tags):
                attacks[index] = replace(weapon, threat=max(2, 2 * weapon.threat - 21), tags=(*weapon.tags, "keen"))
                play.change(id, attacks=tuple(attacks))
                workings = Workings(
                    text=weapon.name, on_end=(Dull(owner=id, weapon=weapon.name, threat=weapon.threat),)
                )
                start_effect(play, scope, scope.name or "Keen", workings, id, play.seconds(self.duration, scope))
                return
        play.tell("unaffected", "{creature} has no edge for {source} to sharpen.", id, scope)


@chapter.step
class Dull(Routine, frozen=True, kw_only=True, tag="saga_dull"):
    owner: str
    weapon: str
    threat: int

    def run(self, play: Play, scope: Scope) -> None:
        attacks = list(play.creatures[self.owner].attacks) if self.owner in play.creatures else []
        for index, weapon in enumerate(attacks):
            if weapon.name == self.weapon and "keen" in weapon.tags:
                tags = tuple(tag for tag in weapon.tags if tag != "keen")
                attacks[index] = replace(weapon, threat=self.threat, tags=tags)
                play.change(self.owner, attacks=tuple(attacks))
                return
