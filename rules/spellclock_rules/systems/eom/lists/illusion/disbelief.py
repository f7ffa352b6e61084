"""Who has seen through an illusion, and what gives a creature the chance."""

from typing import ClassVar

from spellclock_protocol.records import PARTY, Effect
from spellclock_protocol.values import Area
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.aiming import victims
from spellclock_rules.engine.space.bodies import allied
from spellclock_rules.engine.step import Aim, Routine, Scope, Signal
from spellclock_rules.engine.subjects import effects_on, scope_of
from spellclock_rules.games.d20.checks import SavingThrow

chapter = Chapter()

ILLUSION = "illusion"
"""The tag of an illusion's effect."""
_GIVEAWAY_BONUS = 4
_WITNESSES = 120
"""Feet."""


def number_in(effect: Effect, tag: str) -> int:
    """The 20 of the tag `hurts:20`, or 0."""
    return next((int(one.partition(":")[2]) for one in effect.tags if one.startswith(f"{tag}:")), 0)


def disbelieves(play: Play, id: str, effect: Effect) -> bool:
    return id == effect.caster or play.creatures[id].key in effect.memory.get("disbelieved", ())


@chapter.step
class Doubt(Routine, frozen=True, kw_only=True, tag="illusion_doubt"):
    """A save to disbelieve, unless the subject has already."""

    per_creature: ClassVar[bool] = True
    illusion: str
    bonus: int = 0
    believed: tuple[object, ...] = ()

    def run(self, play: Play, scope: Scope) -> None:
        effect = play.effects.get(self.illusion)
        if effect and not disbelieves(play, scope.subject or "", effect):
            seen = (Disbelieve(illusion=self.illusion),)
            play.then([SavingThrow(save="will", bonus=self.bonus, success=seen, fail=self.believed)], scope)


@chapter.step
class Disbelieve(Routine, frozen=True, kw_only=True, tag="illusion_disbelieve"):
    per_creature: ClassVar[bool] = True
    illusion: str

    def run(self, play: Play, scope: Scope) -> None:
        id, creature, effect = scope.subject or "", play.subject(scope), play.effects.get(self.illusion)
        if effect is None:
            return
        knowing = sorted({*effect.memory.get("disbelieved", ()), creature.key})
        play.note(self.illusion, disbelieved=knowing)
        for other in play.state.oldest_first(play.state.depending[self.illusion]):
            if (distortion := play.effects[other]).parent == self.illusion:
                play.change_effect(other, spared=(*distortion.spared, id))
        if "intense:sight" not in effect.tags:
            play.note(self.illusion, seen_through=knowing)
            if creature.side == PARTY:
                play.note(self.illusion, revealed=True)
                play.restat.update((effect.target,) if effect.target else effect.inside)
        lingering = " and ".join(tag.partition(":")[2] for tag in effect.tags if tag.startswith("intense:")) or None
        say = "{creature} disbelieves [{source}|an illusion][, but its {senses} still fools them]."
        play.tell("disbelieved", say, id, scope, audience="owner", senses=lingering)


def offer_doubt(play: Play, illusion: str, id: str, bonus: int = 0) -> None:
    scope = scope_of(play, illusion, play.effects[illusion], play.depth + 1)
    play.then([Doubt(illusion=illusion, bonus=bonus)], scope.but(subject=id))


@chapter.on("damaged", "resisted")
def give_away(play: Play, signal: Signal) -> None:
    """A hidden creature that harms another, or whose spell is resisted, may be found out."""
    victim, culprit = signal.creature, signal.other
    if culprit is None or culprit == victim or not play.state.held_by[culprit]:
        return
    if signal.on == "resisted" and (signal.scope.magic is None or _is_old(play, signal)):
        return
    for id, effect in effects_on(play, culprit).items():
        if ILLUSION not in effect.tags:
            continue
        unseen = "invisible" in effect.conditions
        unheard = "hides:sound" in effect.tags and "blinded" in play.creatures[victim].conditions
        doubters = [victim] * (unseen or unheard)
        if unseen and signal.on == "damaged":
            doubters += _witnesses(play, culprit)
        for one in dict.fromkeys(doubters):
            offer_doubt(play, id, one, _GIVEAWAY_BONUS)


def _is_old(play: Play, signal: Signal) -> bool:
    """A save against an illusion, or a later round's save, is not a spell being cast."""
    effect = play.effects.get(signal.scope.effect or "")
    return signal.scope.ongoing or (effect is not None and ILLUSION in effect.tags)


def _witnesses(play: Play, id: str) -> list[str]:
    culprit = play.creatures[id]
    near = victims(play, Aim(area=Area(shape="burst", radius=_WITNESSES, anchor=id))) if culprit.at else ()
    watchers = {one: play.creatures[one] for one in near}
    return [
        one
        for one, creature in watchers.items()
        if creature.type != "object" and not allied(culprit, creature)
        if {"blinded", "unconscious"}.isdisjoint(creature.conditions)
    ]
