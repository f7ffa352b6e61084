"""Steps for the spells that choose among their targets, or ask something of them."""

import math
from bisect import bisect_right
from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.events import Audience
from spellclock_protocol.values import Amount, Count, Duration, Steps, Words

from ...engine.chapter import Chapter
from ...engine.play import Play, hit_dice
from ...engine.ruleset import any_tag
from ...engine.space.bodies import allied, centre_of
from ...engine.step import Scope, Signal, Step
from ...engine.steps.flow import If
from ...engine.steps.lasting import End
from ...engine.steps.spatial import heart_of
from ...games.d20.attacks import Attack
from ...games.d20.hit_points import Revive
from .ravaging import auras_on

chapter = Chapter()

FLEETING = "ends_on_attack"

_STRENGTHS = (None, "faint", "moderate", "strong", "overwhelming")
_AURA_FROM = {"cleric": (1, 2, 5, 11), "outsider": (1, 2, 5, 11), "undead": (1, 3, 9, 21), "other": (5, 11, 26, 51)}
"""The levels or Hit Dice at which an evil aura reaches each strength."""


@chapter.step
class WithinBudget(Step, frozen=True, kw_only=True, tag="within_budget"):
    """Waystone: run steps on as many targets as a total allows. An effect keeps count, and ends when it is spent."""

    per_creature: ClassVar[bool] = False

    hit_points: Count | None = None
    """Taking the nearest first."""
    hit_dice: Count = 0
    """Without `hit_points`: taking the weakest first."""
    tags: Words = ()
    """It counts only those with one of these."""
    enemies: bool = False
    """It passes over its caster's side."""
    then: Steps

    def run(self, play: Play, scope: Scope) -> None:
        effect = play.effects.get(scope.effect or "")
        left: int = self.hit_points or self.hit_dice
        if effect:
            left = effect.memory.get("budget", left)
        for _, _, id in sorted(self._queue(play, scope)):
            creature = play.creatures[id]
            cost = max(0, creature.hp) if self.hit_points else hit_dice(creature)
            if cost <= left:
                left -= cost
                play.then(self.then, scope.but(subject=id))
        if effect and scope.effect:
            play.note(scope.effect, budget=left)
            play.then([] if left else [End()], scope)

    def _queue(self, play: Play, scope: Scope) -> list[tuple[int, float, str]]:
        heart, queue = heart_of(play, scope), []
        for id in (scope.subject,) if scope.subject else scope.aim.targets if scope.aim else ():
            creature = play.creatures.get(id)
            if creature is None or creature.health == "dead" or (self.enemies and allied(play.caster(scope), creature)):
                continue
            if not self.tags or any_tag(self.tags, play.rules.tags_of(creature)):
                centre = centre_of(creature)
                distance = math.dist(heart, centre) if heart and centre else 0
                queue.append((0 if self.hit_points else hit_dice(creature), distance, id))
        return queue


@chapter.step
class Volley(Step, frozen=True, kw_only=True, tag="volley"):
    """Waystone: share out missiles evenly among the spell's targets, any left over to those named first."""

    missiles: Amount
    then: Steps
    """Run for each missile."""

    def run(self, play: Play, scope: Scope) -> None:
        targets = scope.aim.targets if scope.aim and scope.subject in scope.aim.targets else (scope.subject,)
        each, spare = divmod(min(100, play.roll(self.missiles, "missiles", scope)), len(targets))
        play.then(self.then * (each + (targets.index(scope.subject) < spare)), scope)


@chapter.step
class WithSpeed(Step, frozen=True, kw_only=True, tag="with_speed"):
    """Waystone: run steps whose formulas know the subject's normal `speed`."""

    then: Steps

    def binds(self) -> tuple[str, ...]:
        return ("speed",)

    def run(self, play: Play, scope: Scope) -> None:
        normal = play.rules.game.explain(play, scope.subject or "", "speed", frozenset())[0].value
        play.then(self.then, scope.knowing(speed=normal))


@chapter.step
class SenseEvil(Step, frozen=True, kw_only=True, tag="sense_evil"):
    """Waystone: tell the caster how strong the subject's aura of evil is, and whether it has ravaged within a day."""

    def run(self, play: Play, scope: Scope) -> None:
        id, creature = scope.subject or "", play.subject(scope)
        marks = [aura.values.get("cleric", 1) for aura in auras_on(play, id).values()]
        ranks = [bisect_right(_AURA_FROM["cleric"], level) for level in marks]
        if "evil" in play.rules.tags_of(creature):
            ranks.append(bisect_right(_AURA_FROM.get(creature.type or "", _AURA_FROM["other"]), hit_dice(creature)))
            ranks.append(bisect_right(_AURA_FROM["cleric"], creature.classes.get("cleric", 0)))
        if (strength := _STRENGTHS[max(ranks, default=0)]) and scope.caster in play.creatures:
            say = "{creature} senses evil in {actor}: {strength}[, with {mark}]."
            mark = "the mark of ravaging" if marks else None
            audience: Audience = "gm" if creature.concealed else "owner"
            play.tell("evil_sensed", say, scope.caster, actor=id, audience=audience, strength=strength, mark=mark)


@chapter.step
class RaiseDead(Step, frozen=True, kw_only=True, tag="raise_dead"):
    """Waystone: like `revive`, with formulas."""

    for_the_dead: ClassVar[bool] = True

    hp: Amount
    within: Duration
    then: Steps = ()
    """Run if the subject was dead, and lives."""

    def run(self, play: Play, scope: Scope) -> None:
        if play.subject(scope).health == "dead":
            revive = Revive(hp=play.roll(self.hp, "hit points", scope), within_seconds=play.seconds(self.within, scope))
            play.then([revive, If(condition="dead", otherwise=self.then)], scope)


@chapter.on("attacks", "targeted")
def give_away(play: Play, signal: Signal) -> None:
    """Invisibility ends with an attack, or a spell that reaches a foe."""
    id = signal.creature if signal.on == "attacks" else signal.other
    if id not in play.creatures or not any(FLEETING in play.effects[other].tags for other in play.state.held_by[id]):
        return
    if signal.on == "attacks" or not allied(play.creatures[id], play.creatures[signal.creature]):
        play.then_last([End(tags=(FLEETING,))], Scope(subject=id))


@chapter.attack_rule
def leap_to_metal(play: Play, scope: Scope, attack: Attack) -> Attack:
    """Shocking Grasp has +3 against metal. Its versions for other energies do not."""
    if "jolt" not in attack.tags or scope.magic is None or "electricity" not in scope.magic.tags:
        return attack
    metal = any_tag(("metal", "metal_armor"), play.rules.tags_of(play.subject(scope)))
    return replace(attack, bonus=int(attack.bonus or 0) + 3) if metal else attack
