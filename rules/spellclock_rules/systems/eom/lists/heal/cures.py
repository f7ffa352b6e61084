"""The afflictions that Heal cures in place of damage."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from spellclock_protocol.records import Creature, Effect, Pool
from spellclock_protocol.values import Modifier
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.creatures.conditions import lift
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import Routine, Scope
from spellclock_rules.engine.steps.bodily import Cure, GiveCondition
from spellclock_rules.engine.steps.flow import Ask
from spellclock_rules.engine.steps.lasting import End
from spellclock_rules.engine.subjects import effects_on
from spellclock_rules.games.d20.terms import ABILITIES
from spellclock_rules.mechanics.poison import DelayPoison, NeutralizePoison
from spellclock_rules.mechanics.raising import Revive
from spellclock_rules.mechanics.restoring import EndPenalties, RestoreAbilities, RestoreLevels, lowers

from ...delivery import LASTS
from ...plan import DAY
from ..skills.dispelling import Attempt, Contest

chapter = Chapter()

Affliction = Literal[
    "lesser_revive", "revive", "greater_revive", "epic_revive", "ability_damage", "ability_drain", "ability_penalty",
    "blindness_or_deafness", "disease", "exhaustion", "fatigue", "level_drain", "nausea", "negative_level", "paralysis",
    "negate_poison", "slow_poison", "purify_food", "lesser_regenerate", "regenerate", "greater_regenerate",
]  # fmt: skip
AFFLICTION_DICE: dict[Affliction, int] = {
    "lesser_revive": 5,
    "revive": 9,
    "greater_revive": 13,
    "epic_revive": 25,
    "ability_damage": 1,
    "ability_drain": 3,
    "ability_penalty": 3,
    "blindness_or_deafness": 3,
    "disease": 5,
    "exhaustion": 2,
    "fatigue": 1,
    "level_drain": 4,
    "nausea": 1,
    "negative_level": 2,
    "paralysis": 1,
    "negate_poison": 5,
    "slow_poison": 1,
    "purify_food": 1,
    "lesser_regenerate": 8,
    "regenerate": 9,
    "greater_regenerate": 11,
}
"""In the order in which they are cured."""
POISON_WARDS: tuple[Affliction, ...] = ("negate_poison", "slow_poison")
_FRESH = 600
_REVIVALS = {"lesser_revive": _FRESH, "revive": DAY, "greater_revive": 365 * DAY, "epic_revive": None}
_CONDITIONS = {"blindness_or_deafness": ("blinded", "deafened"), "nausea": ("nauseated",), "paralysis": ("paralyzed",)}
_RULINGS = {
    "level_drain": "It regains up to {times} of the levels drained from it in the past week.",
    "purify_food": "Up to {pounds} lb of food and drink is made safe.",
    "lesser_regenerate": "A lost finger or eye grows back.",
    "regenerate": "A lost hand or foot grows back.",
    "greater_regenerate": "A lost limb grows back.",
}


@chapter.step
class Relieve(Routine, frozen=True, kw_only=True, tag="heal_affliction"):
    per_creature: ClassVar[bool] = True
    for_the_dead: ClassVar[bool] = True
    affliction: str
    times: int = 1
    ability: str | None = None
    attempt: Attempt
    """What the spell brings against an affliction that a permanent spell causes."""

    def run(self, play: Play, scope: Scope) -> None:
        id, creature, name = scope.subject or "", play.subject(scope), self.affliction
        if curses := _permanent_causes(play, id, name):
            contest = Contest(attempt=self.attempt, spells=tuple((one,) for one in curses), mp=self.attempt.mp)
            play.then([contest], scope.but(subject=scope.caster))
        elif name in _REVIVALS:
            _revive(play, scope, id, _REVIVALS[name])
        elif name == "paralysis":
            held = [effect for effect in effects_on(play, id).values() if "paralyzed" in effect.conditions]
            if not any(effect.magic and {"compel", "time"}.intersection(effect.magic.tags) for effect in held):
                lift(play, id, "paralyzed")
        else:
            play.then(self._steps(creature), scope)

    def _steps(self, creature: Creature) -> Iterator[object]:
        name = self.affliction
        if name in _RULINGS:
            yield Ask(text=_RULINGS[name].format(times=self.times, pounds=4 * self.times))
        elif name in ("ability_damage", "ability_drain"):
            yield RestoreAbilities(ability=self.ability, amount=self.times, drain=name == "ability_drain")
        elif name == "ability_penalty":
            yield EndPenalties(areas=True)
        elif name == "negative_level":
            yield RestoreLevels(amount=self.times, areas=True)
        elif name == "blindness_or_deafness":
            lost = [condition for condition in _CONDITIONS[name] if condition in creature.conditions]
            yield from (Cure(condition=condition) for condition in lost[: self.times])
        elif name == "disease":
            yield from (End(tags=("disease",)), Cure(condition="diseased"))
        elif name == "exhaustion":
            if "exhausted" in creature.conditions:
                yield from (Cure(condition="exhausted"), GiveCondition(condition="fatigued"))
        else:
            yield Cure(condition={"fatigue": "fatigued", "nausea": "nauseated"}[name])


def _causes(effect: Effect, affliction: str) -> bool:
    if affliction == "ability_penalty":
        return lowers(effect, ABILITIES)
    if affliction == "negative_level":
        return any(one.stat == "negative_levels" for one in effect.modifiers)
    return any(condition in effect.conditions for condition in _CONDITIONS.get(affliction, ()))


def _permanent_causes(play: Play, id: str, affliction: str) -> list[str]:
    return [
        other
        for other, effect in effects_on(play, id).items()
        if effect.ends is None and effect.parent is None and LASTS in effect.values and _causes(effect, affliction)
    ]


def _revive(play: Play, scope: Scope, id: str, within: int | None) -> None:
    creature, now = play.creatures[id], play.state.clock.seconds
    if creature.health != "dead":
        return
    gone = now - creature.memory.get("died", now)
    play.then([Revive(within_seconds=within)], scope)
    if within is None or gone <= within:
        play.then([Ask(text="Coming back costs it a level, or at first level a point of Constitution.")], scope)
        if gone > _FRESH:
            play.change(id, pools={name: Pool(value=0, max=pool.max) for name, pool in creature.pools.items()})


def poison_ward(name: str) -> dict[str, object]:
    immunity = Modifier(stat="immunity", value=1, against=("poison",))
    return {"modifiers": (immunity,), "each_round": (NeutralizePoison() if name == "negate_poison" else DelayPoison(),)}
