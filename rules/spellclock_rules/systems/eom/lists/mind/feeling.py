"""A charm taking hold, and its victim's struggles."""

from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.definitions import Trigger
from spellclock_protocol.records import Creature
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.bodies import allied
from spellclock_rules.engine.step import Routine, Scope, Signal
from spellclock_rules.engine.steps.flow import Foil, If, Say
from spellclock_rules.engine.steps.lasting import StartEffect
from spellclock_rules.games.d20.checks import SavingThrow

from ...delivery import is_foe
from ...gripping import Hold, gripped
from .moods import CHARGES, MEDDLING, STEADY, Attitude, Mood, Soften, change_moods, moods_of
from .reach import BONUS, WILLING, Realise, is_mindless

chapter = Chapter()

_CLEAN_SAVE = 5
_PRIMAL = frozenset({"calm", "confusion", "daze", "fear"})
"""All that a mindless creature can feel."""


@chapter.step
class Feel(Routine, frozen=True, kw_only=True, tag="charm_feel"):
    """What follows from the first save."""

    per_creature: ClassVar[bool] = True
    mood: Mood
    effect: StartEffect
    saved: bool = False
    about: str | None = None
    attitude: Attitude | None = None

    def run(self, play: Play, scope: Scope) -> None:
        creature, mood = play.subject(scope), self.mood
        if is_mindless(creature):
            mood = mood.lowered(3, *(mood.levels.keys() - _PRIMAL))
        if self.saved:
            mood = mood.lowered(3 if scope.values["margin"] >= _CLEAN_SAVE else 1, *mood.levels)
        if not mood.levels:
            play.then([Realise()] * (self.saved and not MEDDLING.isdisjoint(self.mood.levels)), scope)
            return
        about = play.creatures.get(self.about or scope.caster or "")
        mood = replace(
            mood,
            charges=CHARGES[mood.levels.get("calm") or mood.levels.get("courage", 0)],
            toward="someone unseen" if about is None or about.concealed else about.alias or about.name,
            attitude=self.attitude or _by_side(about, creature),
        )
        effect = replace(self.effect, then=(Take(mood=mood),))
        if mood.levels.keys() - STEADY and not (mood.subtle or scope.values[WILLING]):
            effect = replace(effect, every=play.rules.game.round_seconds, each_round=(Struggle(),))
        if "happiness" in mood.levels:
            effect = replace(effect, reactions=(Trigger(on="attacked", then=(Sober(),)),))
        play.then([Hold(effect=effect)], scope)


def _by_side(about: Creature | None, creature: Creature) -> Attitude:
    return "friendly" if allied(about, creature) else "hostile" if is_foe(about, creature) else "indifferent"


@chapter.step
class Take(Routine, frozen=True, kw_only=True, tag="charm_take"):
    per_creature: ClassVar[bool] = True
    mood: Mood

    def run(self, play: Play, scope: Scope) -> None:
        if scope.subject and scope.effect and scope.effect in play.effects:
            change_moods(play, scope.subject, {scope.effect: self.mood})


@chapter.step
class Struggle(Routine, frozen=True, kw_only=True, tag="charm_struggle"):
    per_creature: ClassVar[bool] = True

    def run(self, play: Play, scope: Scope) -> None:
        mood = moods_of(play, scope.subject or "").get(scope.effect or "")
        if mood and (emotions := tuple(name for name in mood.levels if name not in STEADY)):
            save = SavingThrow(save="will", bonus=BONUS, tags=emotions, success=(Soften(emotions=emotions),))
            play.then([save], scope)


@chapter.step
class Sober(Routine, frozen=True, kw_only=True, tag="charm_sober"):
    """An attack may end laughter."""

    per_creature: ClassVar[bool] = True

    def run(self, play: Play, scope: Scope) -> None:
        effect = play.effects.get(scope.effect or "")
        if effect and {"laughing", "exultant"}.intersection(effect.conditions):
            sobered = Soften(emotions=("happiness",), steps=3)
            play.then([SavingThrow(save="will", bonus=BONUS, tags=("happiness",), success=(sobered,))], scope)


@chapter.step
class Shun(Routine, frozen=True, kw_only=True, tag="charm_shun"):
    """One that has fled a frightening area will not go back in."""

    def run(self, play: Play, scope: Scope) -> None:
        for effect in gripped(play, scope).values():
            if {"frightened_by_magic", "panicked_by_magic"}.intersection(effect.conditions):
                play.then([Foil()], scope)
                return


@chapter.on("condition")
def drop_things(play: Play, signal: Signal) -> None:
    if signal.word == "panicked_by_magic":
        drop = If(value="1d100", at_most=50, then=(Say(text="It drops what it holds."),))
        play.then([drop], Scope(subject=signal.creature, name="Panic"))
