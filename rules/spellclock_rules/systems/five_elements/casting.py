"""Concentrating on a spell that has been ruled on, hurrying it, and rolling for it."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from spellclock_protocol.commands import Command
from spellclock_protocol.definitions import Trigger
from spellclock_protocol.records import Creature, Magic
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Id, Shape

from ...engine.access.rights import check_turn, own
from ...engine.casting import begin_casting
from ...engine.chapter import Chapter
from ...engine.creatures.modifiers import total
from ...engine.effects import end_effect
from ...engine.play import Play
from ...engine.spell import Spell
from ...engine.step import Aim, Routine, Scope
from ...engine.steps.lasting import StartEffect
from ...engine.subjects import effects_by
from ...engine.words import count, span
from ...games.gurps.success import DETAIL, Outcome, roll_against
from ...games.gurps.terms import LUCK, has_trait
from ...mechanics.turns import LoseTurn
from .difficulty import DIFFICULTIES, GRADES
from .energy import PayEnergy, cost_of
from .outcome import Unleash, is_aimed
from .recipe import Recipe
from .skill import PER_SECOND_HURRIED, count_try, skill_lines, spelled_out

chapter = Chapter()

SYSTEM_NAME = "five_elements"
MOST_HURRY = 100
LUCK_RETURNS = 3600
_LUCKY_ROLLS = 3


class Options(Shape, frozen=True, kw_only=True):
    hurry: Annotated[int, Meta(ge=0, le=MOST_HURRY)] = 0
    """Take up to this many seconds off the rolled casting time."""
    luck: bool = False


def luck_problem(play: Play, caster: Creature, recipe: Recipe) -> str | None:
    if recipe.difficulty == "impossible":
        return "Luck cannot help Impossible magic."
    if not has_trait(caster, LUCK):
        return f"{caster.name} does not have Luck."
    wait = caster.memory.get("luck_returns", 0) - play.state.clock.seconds
    return f"Luck helps once an hour, and {caster.name}'s returns in {span(wait)}." if wait > 0 else None


def magic_of(caster: Creature, recipe: Recipe) -> Magic:
    skill = min(caster.stats.get(name, 0) for name in (*recipe.elements, "thaumatology"))
    return Magic(system=SYSTEM_NAME, level=GRADES.index(recipe.grade), caster_level=skill, tags=recipe.elements)


@chapter.step
class CastingRoll(Routine, frozen=True, kw_only=True, tag="elemental_roll"):
    """The one step of every spell: roll, pay, and on a success let the spell loose."""

    recipe: Recipe
    options: Options = Options()
    trigger: Trigger | None = None

    def run(self, play: Play, scope: Scope) -> None:
        id, caster = scope.caster or "", play.caster(scope)
        if caster is None:
            return
        lines = skill_lines(play, id, self.recipe, scope.values.get("hurried", 0))
        outcome = self._roll(play, id, total(lines))
        cost = cost_of(play, caster, outcome, DIFFICULTIES[self.recipe.grade].failure_power)
        count_try(play, id, self.recipe)
        say = "{creature}'s {source} {outcome}" + DETAIL + "[, and costs {cost}. Skill: {skill}]."
        private = outcome.facts | {"cost": cost, "skill": spelled_out(lines)}
        play.tell("casting_roll", say, id, scope, outcome=outcome.verdict, made=outcome.success, private=private)
        own_scope = Scope(subject=id, depth=scope.depth)
        play.then([PayEnergy(cost=cost)], own_scope)
        if outcome.success:
            play.then([self._release(scope)], scope.knowing(margin=outcome.margin))
        else:
            play.then([LoseTurn(only_now=True)], own_scope)

    def _roll(self, play: Play, id: str, level: int) -> Outcome:
        caster = play.creatures[id]
        lucky = self.options.luck and luck_problem(play, caster, self.recipe) is None
        rolls = [roll_against(play, level, self.recipe.name, caster) for _ in range(_LUCKY_ROLLS if lucky else 1)]
        if lucky:
            play.remember(id, luck_returns=play.state.clock.seconds + LUCK_RETURNS)
        return min(rolls)

    def _release(self, scope: Scope) -> object:
        unleash = Unleash(recipe=self.recipe)
        if self.trigger is None:
            return unleash
        return StartEffect(on="area" if is_aimed(scope) else "caster", trigger=replace(self.trigger, then=(unleash,)))


@chapter.step
class Undertaking(Routine, frozen=True, kw_only=True, tag="begin_elemental_spell"):
    """A spell on its way from an idea to a casting. Run, it rolls the casting time and begins."""

    spell: Spell
    """How it is aimed; its steps and time are filled in as it begins."""
    roll: CastingRoll
    distractions: tuple[str, ...] = ()

    def run(self, play: Play, scope: Scope) -> None:
        caster, recipe = play.caster(scope), self.roll.recipe
        if caster is None or (play.rules.forbidding(caster, "cast") and not play.forced):
            return
        time = DIFFICULTIES[recipe.grade].time
        seconds = play.roll(time.seconds, "the casting time", by=caster)
        seconds += 3600 * play.roll(time.hours, "the casting time", by=caster)
        hurried = min(seconds, self.roll.options.hurry)
        spell = replace(
            self.spell,
            name=recipe.name,
            magic=replace(magic_of(caster, recipe), tags=tuple(sorted({*recipe.elements, *self.spell.magic.tags}))),
            steps=(self.roll,),
            seconds=seconds - hurried + (play.seconds(recipe.preparation) if recipe.preparation else 0),
            values={"hurried": hurried},
        )
        begin_casting(play, scope.caster or "", spell, scope.aim or Aim(), self.distractions)


class SpellHurry(Command, frozen=True, kw_only=True, tag="spell.hurry"):
    """Shorten the spell that a mage is concentrating on, at -2 to skill for each second."""

    caster: Id
    seconds: Annotated[int, Meta(ge=1, le=MOST_HURRY)] = 1


@chapter.command(SpellHurry, players=True)
def hurry(play: Play, command: SpellHurry) -> None:
    caster = own(play, command.caster)
    check_turn(play, command.caster)
    id = casting_of(play, command.caster)
    if id is None or (ends := play.effects[id].ends) is None:
        raise Refusal("invalid", f"{caster.name} is not concentrating on a spell.")
    casting, left = play.effects[id], ends - play.state.clock.seconds
    if command.seconds > left:
        raise Refusal(
            "invalid", f"{casting.name} has {count(left, 'second')} to go, and cannot lose {command.seconds}."
        )
    hurried = casting.values.get("hurried", 0) + command.seconds
    play.change_effect(id, ends=ends - command.seconds, values=casting.values | {"hurried": hurried})
    say = "{creature} hurries {spell} by {time}[, and is at {penalty}]."
    private = {"penalty": hurried * PER_SECOND_HURRIED}
    play.tell("hurried", say, command.caster, spell=casting.name, time=span(command.seconds), private=private)
    if command.seconds == left:
        end_effect(play, id, None, expired=True)


def casting_of(play: Play, id: str) -> str | None:
    return next((other for other, effect in effects_by(play, id).items() if effect.kind == "casting"), None)
