"""Spells that are used up bit by bit, or moved about after they are cast."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from spellclock_protocol.commands import Command
from spellclock_protocol.definitions import Trigger
from spellclock_protocol.records import Creature, Effect
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Amount, Count, Duration, Feet, Id, Number, Square, Steps, word
from spellclock_rules import grid
from spellclock_rules.engine.access.rights import check_able, check_turn, find, find_power, gm_only, spend, walls_of
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effects import end_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.running.triggers import Fire
from spellclock_rules.engine.space.aiming import beyond
from spellclock_rules.engine.spell import Spell
from spellclock_rules.engine.step import Routine, Scope, Signal, Step
from spellclock_rules.engine.steps.flow import Each, RollOnce
from spellclock_rules.engine.steps.lasting import StartEffect
from spellclock_rules.engine.subjects import acts_on, mention
from spellclock_rules.engine.words import DAY, square

from .actions import give_away
from .guards import tagged

chapter = Chapter()


@chapter.step
class Spend(Step, frozen=True, kw_only=True, tag="saga_spend"):
    """Take from the number that this effect knows as `left`. At 0 the effect ends."""

    per_creature: ClassVar[bool] = False

    amount: Number | Annotated[str, word("amount")] = 1
    stays: bool = False
    """The effect runs on at 0."""
    quiet: bool = False
    """Its caster is not told what is left."""
    then: Steps = ()
    """Run if any was left."""

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.effect or ""
        effect = play.effects.get(id)
        if effect is None or effect.values.get("left", 0) <= 0:
            return
        left = max(0, effect.values["left"] - play.roll(self.amount, effect.name, scope))
        play.change_effect(id, values=effect.values | {"left": left})
        if not (left or self.stays):
            end_effect(play, id)
        elif not self.quiet:
            say = "{spell} has {left} left."
            play.tell("charges", say, effect.caster, audience="owner", spell=effect.name, left=left)
        play.then(self.then, scope)


@chapter.step
class Charges(Step, frozen=True, kw_only=True, tag="saga_charges"):
    """Leave the caster some uses of `then`, for `sagaborn.use`. One goes at once to the spell's target, if any."""

    per_creature: ClassVar[bool] = False

    count: Amount
    feet: Feet | None = None
    """How far a use goes. Left out, it is a touch."""
    duration: Duration | None = None
    held: bool = False
    """They are lost when their caster casts again."""
    then: Steps

    def run(self, play: Play, scope: Scope) -> None:
        use = Trigger(on="word", text="Its caster uses it on a creature.", then=(Use(then=self.then),))
        targets = scope.aim.targets if scope.aim and scope.aim.targets != (scope.caster,) else ()
        first = tuple(Use(then=self.then, on=id) for id in targets)
        tags = ("charges", "held_charge") if self.held else ("charges",)
        held = StartEffect(
            on="caster", duration=self.duration, reactions=(use,), tags=tags, dismissible=True, then=first
        )
        scope = scope if self.feet is None else scope.knowing(feet=self.feet)
        play.then([RollOnce(amount=self.count, name="left", then=(held,))], scope)


@chapter.on("spell_cast")
def drop_charge(play: Play, signal: Signal) -> None:
    for id in tagged(play, signal.creature, "held_charge"):
        end_effect(play, id)


@chapter.step
class Ration(Step, frozen=True, kw_only=True, tag="saga_ration"):
    """Run steps, unless this spell has already done so for the subject `most` times within a day."""

    most: Count
    then: Steps

    def run(self, play: Play, scope: Scope) -> None:
        id, now, name = scope.subject or "", play.state.clock.seconds, f"{scope.name} taken"
        taken = [second for second in play.subject(scope).memory.get(name, ()) if now - second < DAY]
        if len(taken) < self.most:
            play.remember(id, **{name: [*taken, now]})
            play.then(self.then, scope)
        else:
            play.tell("unaffected", "{source} can do no more for {creature} today.", id, scope)


@chapter.step
class Use(Routine, frozen=True, kw_only=True, tag="saga_use"):
    then: Steps
    on: str | None = None

    def run(self, play: Play, scope: Scope) -> None:
        if target := self.on or scope.other:
            play.then([Spend()], scope)
            # Apart from the effect, so that each use meets resistance and antimagic as a fresh spell does.
            play.then([Each(who="other", then=self.then)], scope.but(other=target, effect=None, aim=None))
            give_away(play, scope.caster, target)


class UseCharge(Command, frozen=True, kw_only=True, tag="sagaborn.use"):
    """Use one of a spell's stones, berries or touches on a creature, as a standard action."""

    effect: Id
    target: Id


class Steer(Command, frozen=True, kw_only=True, tag="sagaborn.steer"):
    """Move a Flaming Sphere, an Arcane Eye or Ghost Lights, once a round, as a move action."""

    effect: Id
    to: Square


def _wielder(play: Play, effect: Effect, action: str) -> Creature:
    id = effect.caster
    if id is None:
        raise Refusal("invalid", f"The caster of {effect.name} is gone.")
    if play.creatures[id].seat_key not in play.viewer.owns:
        gm_only(play, "work another's spell")
    check_turn(play, id)
    check_able(play, play.creatures[id], "concentrate")
    spend(play, id, action)
    return play.creatures[id]


@chapter.command(UseCharge, deed=True)
def use_charge(play: Play, command: UseCharge) -> None:
    effect, target = find_power(play, command.effect), find(play, command.target)
    if "charges" not in effect.tags or effect.magic is None:
        raise Refusal("invalid", f"{effect.name} has nothing to use up.")
    caster, feet = _wielder(play, effect, "standard"), effect.values.get("feet")
    play.rule(acts_on(play, effect, effect.caster or ""), f"No magic works where {caster.name} is.")
    reach = Spell(name=effect.name, magic=effect.magic, steps=(), range=feet, touch=feet is None)
    if why := beyond(play, caster, reach, target):
        play.rule(False, why)
    play.then([Fire(effect=command.effect, on="word")], Scope(other=command.target))


@chapter.command(Steer, deed=True)
def steer(play: Play, command: Steer) -> None:
    effect = find_power(play, command.effect)
    area, pace, now = effect.area, effect.values.get("pace"), play.state.clock.seconds
    if pace is None or area is None or len(area.squares) != 1 or area.map is None:
        raise Refusal("invalid", f"{effect.name} is not a spell on one square that its caster can move.")
    _wielder(play, effect, "move")
    here, there = (play.state.layout(area.map).cell(at, area.elevation or 0) for at in (area.squares[0], command.to))
    feet = grid.distance(here, there)
    play.rule(feet <= pace, f"{effect.name} moves {pace} ft a round, not {feet}.")
    play.rule(grid.in_effect(walls_of(play, area.map), here, there), "A wall or closed door is in the way.")
    if play.state.combat:
        play.rule(effect.memory.get("steered") != now, f"{effect.name} has already moved this round.")
        play.note(command.effect, steered=now)
    play.change_effect(command.effect, area=replace(area, squares=(command.to,)))
    say = "{source} moves to {where}."
    play.tell("steered", say, source=mention(command.effect, effect), audience="source", where=square(command.to))
