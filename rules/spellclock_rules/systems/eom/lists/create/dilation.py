"""Create Time: more time passes in the area than outside it."""

from spellclock_protocol.records import Effect
from spellclock_rules import grid
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effects import end_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.areas import cover_of
from spellclock_rules.engine.step import Aim, CreatureRoutine, Routine, Scope
from spellclock_rules.engine.steps.flow import Ask
from spellclock_rules.engine.steps.spatial import Push
from spellclock_rules.engine.subjects import scope_of
from spellclock_rules.engine.timing.rest import Rested
from spellclock_rules.engine.timing.ticks import has_work, in_round, next_tick
from spellclock_rules.engine.words import span
from spellclock_rules.games.d20.checks import SavingThrow
from spellclock_rules.mechanics.consent import is_willing

from .surroundings import areas_about

chapter = Chapter()
chapter.keeps_ids("effects", "create_age.effects")

_AGEING = ("effect", "condition", "contingency", "upkeep")


@chapter.step
class Dilate(Routine, frozen=True, kw_only=True, tag="create_dilate"):
    seconds: int
    pocket: bool = False
    """Those inside have the use of the time, and those who resist are put out."""
    radius: int = 0
    unwilling: tuple[str, ...] = ()

    def run(self, play: Play, scope: Scope) -> None:
        aim = scope.aim or Aim()
        shunt = (Push(feet=self.radius + 5),) if self.pocket and self.radius else ()
        live = Live(seconds=self.seconds, rests=self.pocket)
        save = SavingThrow(save="will", fail=(live,), success=shunt)
        for id in aim.targets:
            creature = play.creatures.get(id)
            willing = creature and is_willing(play, play.caster(scope), creature, self.unwilling, hostile=True)
            play.then([live if willing else save], scope.but(subject=id))
        if aim.area and (cover := cover_of(play, aim.area, aim.seen_from)):
            squares = set(grid.squares(cover))
            within = tuple(id for id, its in areas_about(play, cover).items() if its <= squares)
            play.then([Age(effects=within, seconds=self.seconds)])
        if self.pocket:
            play.then([Ask(text=f"Those inside have had {span(self.seconds)}. Rule on what else they did.")], scope)


@chapter.step
class Live(CreatureRoutine, frozen=True, kw_only=True, tag="create_live"):
    seconds: int
    rests: bool

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.subject or ""
        own = tuple(other for other in play.state.oldest_first(play.state.held_by[id]) if play.effects[other].target)
        play.tell("aged", "For {creature}, {span} pass.", id, span=span(self.seconds, 6))
        rest = [Rested(seconds=self.seconds)] * self.rests
        play.then([Age(effects=own, seconds=self.seconds), *rest], Scope(subject=id))


@chapter.step
class Age(Routine, frozen=True, kw_only=True, tag="create_age"):
    """Winds these effects' clocks on to the next thing that any of them does, and repeats."""

    effects: tuple[str, ...]
    seconds: int

    def run(self, play: Play, scope: Scope) -> None:
        now = play.state.clock.seconds
        ageing = {id: one for id in self.effects if (one := play.effects.get(id)) and one.kind in _AGEING}
        due = {id: _until_tick(one, now) for id, one in ageing.items() if one.each_round and has_work(play, one)}
        leap = min([self.seconds, *due.values()])
        for id, effect in ageing.items():
            if id not in play.effects:
                continue
            ends = None if effect.ends is None else effect.ends - leap
            older = play.change_effect(id, began=effect.began - leap, ends=ends)
            if due.get(id) == leap and (ends is None or ends > now):
                play.then(older.each_round, in_round(play, older, scope_of(play, id, older)))
            if ends is not None and ends <= now:
                end_effect(play, id, expired=True)
            elif older.tick is not None:
                play.change_effect(id, tick=next_tick(play, older))
        if leap < self.seconds:
            play.then([Age(effects=tuple(ageing), seconds=self.seconds - leap)])


def _until_tick(effect: Effect, now: int) -> int:
    period = effect.every or 6
    return period - (now - effect.began) % period
