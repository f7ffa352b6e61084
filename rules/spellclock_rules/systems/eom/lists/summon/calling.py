"""Bringing summoned creatures in, and how they take it."""

from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.definitions import Profile
from spellclock_protocol.values import Area, Shape
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import Aim, Routine, Scope
from spellclock_rules.engine.steps import spatial
from spellclock_rules.engine.steps.bodily import Heal
from spellclock_rules.engine.steps.lasting import StartEffect
from spellclock_rules.engine.subjects import effects_by
from spellclock_rules.games.d20.checks import d20
from spellclock_rules.games.d20.numbers import Numbers

from ...bestiary import nature_of
from ...unleashing import DURATION

chapter = Chapter()

_DIPLOMACY = {
    "unfriendly": {"hostile": -1000, "unfriendly": 5, "indifferent": 15, "friendly": 25, "helpful": 40},
    "indifferent": {"unfriendly": -1000, "indifferent": 1, "friendly": 15, "helpful": 30},
}
"""From each first attitude, the least check for each new one."""


class Band(Shape, frozen=True, kw_only=True):
    creature: Profile
    count: int
    obedient: bool


@chapter.step
class Call(Routine, frozen=True, kw_only=True, tag="eom_call"):
    """If the scope has an effect, they leave when it ends."""

    bands: tuple[Band, ...]
    charms: bool = False
    """The caster gets a Diplomacy check."""
    keeps_area: bool = False
    then: tuple[object, ...] = ()
    """The rest of the spell, aimed at those who arrive."""

    def run(self, play: Play, scope: Scope) -> None:
        aim = scope.aim or Aim()
        target = play.creatures.get(scope.subject or (aim.targets[0] if aim.targets else ""))
        if aim.area is None and target and target.at:
            aim = Aim(area=Area(shape="squares", squares=(target.at,), map=target.map))
        for band in self.bands:
            summon = spatial.Summon(creature=band.creature, count=band.count, duration=DURATION, obedient=band.obedient)
            play.then([summon], scope.but(aim=aim))
        play.then([Greet(call=replace(self, bands=()), since=play.state.table.effects_made)], scope)


@chapter.step
class Greet(Routine, frozen=True, kw_only=True, tag="eom_greet"):
    call: Call
    since: int

    def run(self, play: Play, scope: Scope) -> None:
        arrived = []
        for id, effect in effects_by(play, scope.caster or "").items():
            if effect.order > self.since and "summoned" in effect.tags and effect.target:
                arrived.append(effect.target)
                if points := nature_of(play.creatures[effect.target]).regeneration:
                    regrowth = StartEffect(each_round=(Heal(amount=points),), every=6, quiet=True)
                    play.then([regrowth], Scope(subject=effect.target, name="Regeneration"))
                if scope.effect in play.effects:
                    play.change_effect(id, parent=scope.effect)
        area = scope.aim.area if scope.aim and self.call.keeps_area else None
        scope = scope.but(subject=None, aim=Aim(targets=tuple(arrived), area=area))
        play.then([Regard(charms=self.call.charms), *self.call.then], scope)


@chapter.step
class Regard(Routine, frozen=True, kw_only=True, tag="eom_regard"):
    """The attitude of one who is not obedient. Made helpful, it serves."""

    per_creature: ClassVar[bool] = True
    charms: bool

    def run(self, play: Play, scope: Scope) -> None:
        id, creature, caster = scope.subject or "", play.subject(scope), play.caster(scope)
        if creature.master or caster is None:
            return
        thinks = creature.abilities.get("int", 10) >= 3
        attitude = "unfriendly" if thinks else "indifferent"
        if self.charms:
            check = d20(play, Numbers(play, scope.caster or "").total("diplomacy"), "a Diplomacy check", caster)[1]
            attitude = [name for name, least in _DIPLOMACY[attitude].items() if check >= least][-1]
        if attitude == "helpful":
            play.change(id, master=caster.seat_key, side=caster.side)
        leaves = "may leave if displeased" if thinks and attitude != "helpful" else None
        play.tell("attitude", "{creature} is {attitude}[, and {leaves}].", id, attitude=attitude, leaves=leaves)
