"""Bringing summoned creatures in, and how they take it."""

from collections.abc import Sequence

from spellclock_protocol.definitions import Profile
from spellclock_protocol.values import Steps
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import CreatureRoutine, Scope
from spellclock_rules.engine.steps.bodily import Heal
from spellclock_rules.engine.steps.lasting import StartEffect
from spellclock_rules.games.d20.checks import d20
from spellclock_rules.games.d20.numbers import Numbers
from spellclock_rules.mechanics.summoning import Band, Summon, serve

from ...bestiary import nature_of
from ...unleashing import DURATION

chapter = Chapter()

_DIPLOMACY = {
    "unfriendly": {"hostile": -1000, "unfriendly": 5, "indifferent": 15, "friendly": 25, "helpful": 40},
    "indifferent": {"unfriendly": -1000, "indifferent": 1, "friendly": 15, "helpful": 30},
}
"""From each first attitude, the least check for each new one."""


_NOBODY = Band(creature=Profile(name="Nobody", hp=1), count=0)


def calling(bands: Sequence[Band], *, charms: bool = False, keeps_area: bool = False, then: Steps = ()) -> Summon:
    """`then` is the rest of the spell, which falls only on those who arrive, even if none does."""
    first, *others = bands or [_NOBODY]
    return Summon(
        creature=first.creature,
        count=first.count,
        obedient=first.obedient,
        others=tuple(others),
        duration=DURATION,
        near="target",
        linked=True,
        keeps_area=keeps_area,
        then=(Regard(charms=charms), *then),
    )


@chapter.step
class Regard(CreatureRoutine, frozen=True, kw_only=True, tag="eom_regard"):
    """A newcomer's regeneration, and its attitude if it is not obedient. Made helpful, it serves."""

    charms: bool
    """The caster gets a Diplomacy check."""

    def run(self, play: Play, scope: Scope) -> None:
        id, creature, caster = scope.subject or "", play.subject(scope), play.caster(scope)
        if points := nature_of(creature).regeneration:
            regrowth = StartEffect(each_round=(Heal(amount=points),), every=6, quiet=True)
            play.then([regrowth], Scope(subject=id, name="Regeneration"))
        if creature.master or caster is None:
            return
        thinks = creature.abilities.get("int", 10) >= 3
        attitude = "unfriendly" if thinks else "indifferent"
        if self.charms:
            check = d20(play, Numbers(play, scope.caster or "").total("diplomacy"), "a Diplomacy check", caster)[1]
            attitude = [name for name, least in _DIPLOMACY[attitude].items() if check >= least][-1]
        if attitude == "helpful":
            serve(play, id, caster)
        leaves = "may leave if displeased" if thinks and attitude != "helpful" else None
        play.tell("attitude", "{creature} is {attitude}[, and {leaves}].", id, attitude=attitude, leaves=leaves)
