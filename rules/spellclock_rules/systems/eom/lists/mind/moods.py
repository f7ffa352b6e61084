"""The emotions on one creature: how calm wears them down, and which of them shows."""

from typing import ClassVar, Literal

import msgspec
from msgspec.structs import replace

from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.creatures.conditions import add_state, lift
from spellclock_rules.engine.effect_state import EffectState
from spellclock_rules.engine.effects import end_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import CreatureRoutine, Routine, Scope
from spellclock_rules.engine.steps.flow import Ask
from spellclock_rules.engine.words import count
from spellclock_rules.games.d20.checks import SavingThrow

from .reach import Realise
from .tables import TABLES

chapter = Chapter()
chapter.keeps_ids("creatures", "charm_fade.creature")

Attitude = Literal["hostile", "unfriendly", "indifferent", "friendly", "helpful"]

STEADY = ("calm", "courage")
"""They allow no new saves, and have charges with which to quell other emotions."""
MEDDLING = frozenset({"anger", "confusion", "fear", "happiness"})
"""Their victims learn of them only on resisting, or afterwards."""
CHARGES = (0, 1, 3, 6)
_OPPOSED = {"anger": "happiness", "happiness": "anger"}
_COMMON_FEAR = {"shaken": 1, "frightened": 2, "panicked": 3}


class Mood(EffectState, frozen=True, kw_only=True):
    """What one spell makes one creature feel."""

    key: ClassVar[str] = "mood"

    levels: dict[str, int]
    """1 is weak, and 3 strong."""
    subtle: bool = False
    attitude_only: bool = False
    toward: str = ""
    """The name of what it is angry at or happy with."""
    attitude: Attitude = "indifferent"
    """Toward that, before the spell."""
    charges: int = 0
    meddled: bool = False
    """It has held one of the `MEDDLING` emotions."""

    @property
    def strength(self) -> int:
        return max((level for name, level in self.levels.items() if name != "calm"), default=0)

    def lowered(self, steps: int, *emotions: str) -> "Mood":
        levels = {name: level - steps * (name in emotions) for name, level in self.levels.items()}
        return replace(self, levels={name: level for name, level in levels.items() if level > 0})


def moods_of(play: Play, id: str) -> dict[str, Mood]:
    """By effect, oldest first. Those that lie dormant are left out."""
    moods = Mood.everywhere(play, holding=id)
    return {other: mood for other, mood in moods.items() if not play.effects[other].suppressed_by}


def change_moods(play: Play, id: str, changed: dict[str, Mood]) -> None:
    """Store these, let charges do their work, and give each effect the conditions that now show."""
    moods = moods_of(play, id) | changed
    for other in moods:
        _quell(play, id, other, moods)
    felt = {other: _tempered(other, moods) for other in moods}
    foremost = max(reversed(felt), key=lambda other: felt[other].strength, default=None)
    for other, mood in moods.items():
        if mood.levels:
            shown = felt[other] if other == foremost else felt[other].lowered(3, *(mood.levels.keys() - {"calm"}))
            _show(play, id, other, mood, shown)
        else:
            end_effect(play, other)


def _quell(play: Play, id: str, own: str, moods: dict[str, Mood]) -> None:
    """Spend one mood's charges on the others, the strongest emotion first."""
    mood = moods[own]
    charges, calm = mood.charges, "calm" in mood.levels
    while charges:
        rivals = [
            (level, other, name)
            for other, its in moods.items()
            for name, level in its.levels.items()
            if other != own and name != "calm" and (calm or name == "fear")
        ]
        if not rivals:
            break
        _, other, name = max(rivals, key=lambda rival: rival[0])
        moods[other] = moods[other].lowered(1, name)
        charges -= 1
    for condition, cost in _COMMON_FEAR.items():
        if condition in play.creatures[id].conditions and cost <= charges:
            lift(play, id, condition)
            charges -= cost
    if calm and own in play.effects and play.effects[own].ends is None:
        # A calm without end, as on a necklace, has its charges back once no other charm is left.
        rested = not any(its.strength for other, its in moods.items() if other != own)
        moods[own] = replace(mood, charges=CHARGES[mood.levels["calm"]] if rested else charges)
    else:
        moods[own] = replace(mood if charges else mood.lowered(3, "calm"), charges=charges)


def _tempered(own: str, moods: dict[str, Mood]) -> Mood:
    """Anger and happiness cancel step for step, for as long as both last."""
    mood = moods[own]
    for name, opposite in _OPPOSED.items():
        mood = mood.lowered(max(its.levels.get(opposite, 0) for its in moods.values()), name)
    return mood


def _show(play: Play, id: str, other: str, mood: Mood, shown: Mood) -> None:
    effect = play.effects.get(other)
    if effect is None:
        return
    conditions, notes = [], []
    for name, level in shown.levels.items():
        of_attitude = name in _OPPOSED and (mood.attitude_only or level == 1)
        condition = TABLES.emotions[name][0 if of_attitude else level - 1]
        if condition.removesuffix("_by_magic") not in play.creatures[id].immunities:
            conditions.append(condition)
        if of_attitude:
            notes.append(f"It is {TABLES.attitudes[name][mood.attitude][level - 1]} toward {mood.toward}.")
    notes += [TABLES.conduct[condition] for condition in conditions if condition in TABLES.conduct]
    notes += [f"{count(mood.charges, 'charge')} left."] * bool(mood.charges)
    meddled = not MEDDLING.isdisjoint(mood.levels) or mood.meddled
    sleeps_on = effect.ends if shown.levels.get("sleep", 0) > 1 else None
    fade = Fade(creature=id, meddled=meddled, subtle=mood.subtle, sleeps_on=sleeps_on)
    replace(mood, meddled=meddled).store(play, other)
    play.change_effect(
        other, conditions=tuple(conditions), text=" ".join(notes) or None, on_end=(msgspec.to_builtins(fade),)
    )


@chapter.step
class Soften(CreatureRoutine, frozen=True, kw_only=True, tag="charm_soften"):
    """Lowers these emotions of the scope's effect, if any, and works out anew which of the subject's moods show."""

    for_the_dead: ClassVar[bool] = True
    emotions: tuple[str, ...] = ()
    steps: int = 1

    def run(self, play: Play, scope: Scope) -> None:
        mood = Mood.of(play.effects.get(own := scope.effect or ""))
        change_moods(play, scope.subject or "", {own: mood.lowered(self.steps, *self.emotions)} if mood else {})


@chapter.step
class Fade(Routine, frozen=True, kw_only=True, tag="charm_fade"):
    creature: str
    meddled: bool = False
    subtle: bool = False
    sleeps_on: int | None = None
    """If the spell lasts until this second, it leaves an ordinary sleep."""

    def run(self, play: Play, scope: Scope) -> None:
        id = self.creature
        if id not in play.creatures or play.creatures[id].health == "dead":
            return
        change_moods(play, id, {})
        if self.sleeps_on is not None and play.state.clock.seconds >= self.sleeps_on:
            add_state(play, id, "asleep")
        if self.meddled:
            save = SavingThrow(save="will", bonus=2, success=(Realise(),))
            doubt = Ask(text="Does anyone tell it that it acted oddly?", choices={"yes": (save,), "no": ()})
            play.then([doubt if self.subtle else Realise()], scope.but(subject=id, effect=None))
