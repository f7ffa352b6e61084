"""Per-round steps: when they next run, and when they may sleep."""

from spellclock_protocol.records import Clock, Effect, Place

from ..play import Play
from ..state import Rank, held, tick_rank
from ..step import Action, Aim, Scope
from ..subjects import scope_of, subjects


def position(clock: Clock) -> tuple[int, Place, int, int]:
    """How far the schedule has got, in the terms that its entries sort by."""
    return clock.seconds, clock.place, *(clock.entry or (Rank.TURN, 0))


def next_tick(play: Play, effect: Effect) -> int:
    period = effect.every or play.rules.game.round_seconds
    now = position(play.state.clock)
    second = effect.began + max(1, (now[0] - effect.began) // period) * period
    return second if (second, effect.place, tick_rank(effect), effect.order) > now else second + period


def _due(play: Play, effect: Effect) -> tuple[str, ...]:
    """The subjects that the schedule runs it for; fighters get turn-timed steps on their turns."""
    due = subjects(play, effect)
    return tuple(id for id in due if play.creatures[id].turn is None) if effect.timing else due


def _steps(play: Play, effect: Effect) -> list[Action]:
    return [play.rules.load_step(step) for step in effect.each_round]


def has_work(play: Play, effect: Effect) -> bool:
    return _has_work(play, effect, _steps(play, effect))


def _has_work(play: Play, effect: Effect, steps: list[Action]) -> bool:
    if effect.suppressed_by:
        return False
    if any(step.restless for step in steps) or not (effect.area or held(effect)):
        return True
    return any(not step.idle(play, play.creatures[id]) for id in _due(play, effect) for step in steps)


def wake(play: Play, id: str) -> None:
    effect = play.effects[id]
    if effect.each_round and effect.tick is None and has_work(play, effect):
        play.change_effect(id, tick=next_tick(play, effect))


def tick(play: Play, id: str) -> None:
    """Run an effect's steps for this round, or put it to sleep."""
    effect = play.effects[id]
    steps = _steps(play, effect)
    if not _has_work(play, effect, steps):
        play.change_effect(id, tick=None)
        return
    play.change_effect(id, tick=next_tick(play, effect))
    scope = scope_of(play, id, effect)
    aim = Aim(targets=_due(play, effect), area=effect.area) if effect.timing else scope.aim
    play.then(steps, in_round(play, effect, scope.but(aim=aim)))


def in_round(play: Play, effect: Effect, scope: Scope) -> Scope:
    """Formulas of per-round steps know the effect's `round`, from 1."""
    rounds = (play.state.clock.seconds - effect.began) // play.rules.game.round_seconds
    return scope.but(ongoing=rounds > 0, values=scope.values | {"round": rounds + 1})
