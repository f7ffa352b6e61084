"""Rousing a creature from a charmed sleep."""

from spellclock_protocol.commands import Command
from spellclock_protocol.definitions import Workings
from spellclock_protocol.values import Id
from spellclock_rules.engine.access.rights import check_able, check_turn, find, name_of, own, spend
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.creatures.conditions import lift
from spellclock_rules.engine.effects import start_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.bodies import feet_between
from spellclock_rules.engine.step import CreatureRoutine, Scope, Signal

from .moods import change_moods, moods_of

chapter = Chapter()

_SLEEPS = frozenset({"asleep", "slumbering"})


class CreatureWake(Command, frozen=True, kw_only=True, tag="creature.wake"):
    """Shake a sleeper awake. It takes a standard action, or a minute's effort if the sleeper is slumbering."""

    creature: Id
    target: Id


@chapter.command(CreatureWake, deed=True)
def wake(play: Play, command: CreatureWake) -> None:
    id = command.creature
    waker, sleeper = own(play, id), find(play, command.target)
    name, feet, reach = name_of(play, sleeper), feet_between(waker, sleeper) or 0, play.rules.game.reach[waker.size]
    check_able(play, waker, "attack")
    check_turn(play, id)
    play.rule("comatose" not in sleeper.conditions, f"{name} is comatose, and nothing can wake it.")
    play.rule(_SLEEPS.intersection(sleeper.conditions), f"{name} is not asleep.")
    play.rule(feet <= reach, f"{waker.name} reaches {reach} ft, and {name} is {feet} ft away.")
    spend(play, id, "standard")
    if "slumbering" in sleeper.conditions:
        shaking = Workings(concentration=True, dismissible=True, on_expire=(Rouse(),))
        start_effect(play, Scope(caster=id), "Being shaken awake", shaking, command.target, 60)
    else:
        play.then([Rouse()], Scope(subject=command.target))


@chapter.on("damaged")
def wake_with_pain(play: Play, signal: Signal) -> None:
    if not _SLEEPS.isdisjoint(play.creatures[signal.creature].conditions):
        play.then_first([Rouse()], Scope(subject=signal.creature))


@chapter.step
class Rouse(CreatureRoutine, frozen=True, kw_only=True, tag="charm_rouse"):
    def run(self, play: Play, scope: Scope) -> None:
        id = scope.subject or ""
        light = {other: mood for other, mood in moods_of(play, id).items() if mood.levels.get("sleep") in (1, 2)}
        change_moods(play, id, {other: mood.lowered(2, "sleep") for other, mood in light.items()})
        lift(play, id, "asleep")
