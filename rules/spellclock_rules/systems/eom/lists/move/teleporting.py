"""Move Space: using a teleport, and going astray."""

import math
from typing import ClassVar, Literal

from msgspec.structs import replace

from spellclock_protocol.commands import Command
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import EffectId, Elevation, Ids, MapId, Square
from spellclock_rules.engine.access.rights import find_all, find_map, gm_only, name_of, unknowable
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effect_state import EffectState
from spellclock_rules.engine.effects import end_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.aiming import in_effect
from spellclock_rules.engine.step import Routine, Scope
from spellclock_rules.engine.steps.bodily import Cure, Damage, GiveCondition
from spellclock_rules.engine.steps.flow import Ask, If
from spellclock_rules.engine.subjects import effects_on
from spellclock_rules.games.d20.checks import Check
from spellclock_rules.mechanics.consent import is_willing
from spellclock_rules.mechanics.teleporting import Arrive, feet_to, held_by

from ...consent import power_of
from .force import use_power

chapter = Chapter()
chapter.keeps_ids("creatures", "move_trip.party")

MILE = 5280
Familiarity = Literal["very_familiar", "studied", "seen_casually", "viewed_once", "described", "false"]
FAMILIARITY_DC = {"very_familiar": 2, "studied": 4, "seen_casually": 7, "viewed_once": 10, "described": 14, "false": 20}
_ELSEWHERE = Arrive(question="It arrives at a place that only resembles its goal. Move it there, with any companions.")


class Teleport(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "teleport"

    feet: int | None = None
    interplanar: bool = False
    precise: bool = False
    at_will: bool = False
    steered: bool = False
    """Its caster uses it, by Move Force."""


class MoveTeleport(Command, frozen=True, kw_only=True, tag="move.teleport"):
    """Use Move Space. A full-round action, or a move action if it is at will."""

    effect: EffectId
    to: Square | None = None
    elevation: Elevation | None = None
    map: MapId | None = None
    """Another map takes a range of 100 miles or more."""
    plane: Literal["material", "ethereal"] | None = None
    along: Ids = ()
    """Allies under the same spell, who go too. One check does for all."""
    familiarity: Familiarity | None = None
    """With a place out of sight. GM only; left out, the GM is asked."""


@chapter.command(MoveTeleport, deed=True)
def teleport(play: Play, command: MoveTeleport) -> None:
    effect, power = power_of(play, command.effect, Teleport)
    if not (command.to or command.map or command.plane):
        raise Refusal("invalid", "move.teleport needs 'to', 'map' or 'plane'.")
    if command.familiarity:
        gm_only(play, "say how well a place is known")
    use_power(play, effect, power.steered, "move" if power.at_will else "full_round")
    id = effect.target or ""
    leader = play.creatures[id]
    map = find_map(play, command.map) if command.map else leader.map
    elevation = leader.elevation if command.elevation is None else command.elevation
    there = replace(leader, at=command.to or leader.at, map=map, elevation=elevation)
    party = {id: command.effect} | {other: _share(play, command, other) for other in find_all(play, command.along)}
    for member, its in party.items():
        _check_trip(play, play.creatures[member], there, power, command)
        if not power.at_will:
            end_effect(play, its, None)
    trip = Trip(party=tuple(party), to=there.at, map=map, elevation=elevation, plane=command.plane)
    scope = Scope(subject=id, name=effect.name)
    if power.precise or (map == leader.map and in_effect(play, leader, there)):
        play.then([trip], scope)
    elif command.familiarity:
        play.then([replace(trip, dc=FAMILIARITY_DC[command.familiarity])], scope)
    else:
        choices = {name: (replace(trip, dc=dc),) for name, dc in FAMILIARITY_DC.items()}
        play.then([Ask(text="How well does it know the place it teleports to?", choices=dict(choices))], scope)


def _share(play: Play, command: MoveTeleport, id: str) -> str:
    """A companion's own effect from the same casting."""
    effect, companion = play.effects[command.effect], play.creatures[id]
    leader = play.creatures[effect.target or ""]
    for other, its in effects_on(play, id).items():
        same = Teleport.of(its) and (its.caster, its.began) == (effect.caster, effect.began)
        if same and (is_willing(play, leader, companion) or play.viewer.gm or unknowable(play, companion)):
            return other
    raise Refusal("invalid", f"along: {name_of(play, companion)} is not an ally under this spell.")


def _check_trip(play: Play, creature: Creature, there: Creature, power: Teleport, command: MoveTeleport) -> None:
    name = name_of(play, creature)
    held = held_by(play, creature, by_itself=not power.steered)
    play.rule(not held, f"{name} is held in place, and cannot teleport.")
    play.rule(power.interplanar or not command.plane, "Only an interplanar teleport reaches another plane.")
    if power.feet is None:
        return
    if there.map != creature.map:
        play.rule(power.feet > MILE, f"This teleport goes {power.feet} ft, and another map takes 100 miles.")
    elif feet := feet_to(creature, there):
        play.rule(feet <= power.feet, f"This teleport goes {power.feet} ft, and {name} would go {feet} ft.")


@chapter.step
class Trip(Routine, frozen=True, kw_only=True, tag="move_trip"):
    party: tuple[str, ...]
    to: Square | None
    map: str
    elevation: int
    plane: str | None = None
    dc: int | None = None
    """Of the Intelligence check that a place out of sight takes first."""
    astray: bool = False

    def run(self, play: Play, scope: Scope) -> None:
        if self.dc is not None:
            play.then([self._check(self.dc)], scope)
            return
        leader = play.creatures.get(scope.subject or "")
        if leader is None or self.map not in play.state.maps:
            return
        trip = self._off_course(play, scope, leader) if self.astray else self
        shift = (GiveCondition if self.plane == "ethereal" else Cure)(condition="ethereal")
        arrive = Arrive(to=trip.to, map=self.map, elevation=self.elevation, then=(shift,) if self.plane else ())
        for id in self.party:
            play.then([arrive], scope.but(subject=id))

    def _check(self, dc: int) -> Check:
        trip = replace(self, dc=None)
        astray = If(value="margin", at_least=5, then=(_ELSEWHERE,), otherwise=(replace(trip, astray=True),))
        failed = If(value="margin", at_least=10, then=(Damage(amount="1d10"), self), otherwise=(astray,))
        return Check(stat="int", dc=dc, success=(trip,), fail=(failed,))

    def _off_course(self, play: Play, scope: Scope, leader: Creature) -> "Trip":
        percent = play.roll("1d10", "going astray") * play.roll("1d10", "going astray")
        angle = play.roll("1d8", "the direction") * math.pi / 4
        say = "{creature} goes off course by {percent}% of the way."
        play.tell("astray", say, scope.subject, audience="owner", percent=percent)
        if self.to is None or leader.at is None or leader.map != self.map:
            play.then([Ask(text=f"It is off course by {percent}% of the way. Move it to where it lands.")], scope)
            return self
        squares = math.dist(leader.at, self.to) * percent / 100
        to = (self.to[0] + round(squares * math.sin(angle)), self.to[1] - round(squares * math.cos(angle)))
        return replace(self, to=to)
