"""Illusions that can be seen through, and spells that outlast their caster's concentration."""

from typing import ClassVar

from spellclock_protocol.definitions import Workings
from spellclock_protocol.values import Amount, Duration
from spellclock_rules.engine.chapter import Chapter, Nature
from spellclock_rules.engine.effects import start_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import Routine, Scope, Step
from spellclock_rules.engine.steps.flow import Say
from spellclock_rules.games.d20.checks import SavingThrow

chapter = Chapter()


@chapter.tag_rule
def sight(creature: Nature) -> tuple[str, ...]:
    return ("keen_sighted",) if "keen_sighted" in creature.conditions else ()


@chapter.step
class Disbelieve(Step, frozen=True, kw_only=True, tag="saga_disbelieve"):
    """In a reaction: whoever set it off makes a Will save to see through the illusion."""

    per_creature: ClassVar[bool] = False

    def run(self, play: Play, scope: Scope) -> None:
        if scope.other:
            save = SavingThrow(save="will", success=(Say(text="It is not real.", to="owner"),))
            play.then([save], scope.but(subject=scope.other))


@chapter.step
class Sustain(Step, frozen=True, kw_only=True, tag="saga_sustain"):
    """This effect lasts while its caster concentrates, and some rounds more."""

    per_creature: ClassVar[bool] = False

    rounds: Amount

    def run(self, play: Play, scope: Scope) -> None:
        if scope.effect in play.effects and scope.caster in play.creatures:
            fade = Fade(effect=scope.effect, seconds=play.seconds(Duration(rounds=self.rounds), scope))
            workings, name = Workings(concentration=True, on_end=(fade,)), f"{scope.name} (concentration)"
            start_effect(play, scope, name, workings, scope.caster, None, quiet=True, parent=scope.effect)


@chapter.step
class Fade(Routine, frozen=True, kw_only=True, tag="saga_fade"):
    effect: str
    seconds: int

    def run(self, play: Play, scope: Scope) -> None:
        if self.effect in play.effects:
            play.change_effect(self.effect, ends=play.state.clock.seconds + self.seconds)
