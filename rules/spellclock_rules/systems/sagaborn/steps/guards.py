"""Spells that stand between a creature and harm."""

from typing import ClassVar

import msgspec

from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Creature, Effect
from spellclock_protocol.values import Amount, Count, Duration, Words
from spellclock_rules import grid
from spellclock_rules.engine.casting import Strike
from spellclock_rules.engine.chapter import Blow, Chapter
from spellclock_rules.engine.effects import end_effect, start_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.ruleset import any_tag
from spellclock_rules.engine.step import Action, Scope, Step
from spellclock_rules.engine.steps.bodily import Damage
from spellclock_rules.engine.steps.flow import Foil
from spellclock_rules.engine.subjects import effects_on
from spellclock_rules.games.d20.attacks import Swing

chapter = Chapter()

_SHARED = "shared"


def tagged(play: Play, id: str, tag: str) -> dict[str, Effect]:
    """The effects with this tag that act on a creature."""
    if not any(tag in play.effects[other].tags for other in play.state.held_by[id]):
        return {}
    return {other: effect for other, effect in effects_on(play, id).items() if tag in effect.tags}


@chapter.step
class Absorb(Step, frozen=True, kw_only=True, tag="saga_absorb"):
    """Take the edge off some kinds of damage, within the limits given. It ends with the effect whose step it is."""

    against: Words
    unless: Words = ()
    half: bool = False
    """It stops half of each blow."""
    per_blow: Count | None = None
    per_round: Count | None = None
    total: Amount | None = None
    """It ends when it has stopped this much."""
    duration: Duration

    def run(self, play: Play, scope: Scope) -> None:
        values = scope.values if self.total is None else scope.values | {"left": play.roll(self.total, "ward", scope)}
        start_effect(
            play,
            scope.but(values=values),
            scope.name or "Ward",
            Workings(tags=("absorbs",), text=f"Against {', '.join(self.against)} damage."),
            scope.subject or "",
            play.seconds(self.duration, scope),
            parent=scope.effect if scope.effect in play.effects else None,
            memory={"absorbs": msgspec.to_builtins(self)},
        )

    def stop(self, play: Play, id: str, blow: Blow) -> Blow:
        effect, now = play.effects[id], play.state.clock.seconds // play.rules.game.round_seconds
        used = effect.memory.get("used", 0) if effect.memory.get("round") == now else 0
        this_round = None if self.per_round is None else self.per_round - used
        limits = (self.per_blow, this_round, effect.values.get("left"))
        most = blow.amount - blow.amount // 2 if self.half else blow.amount
        stopped = min([most, *(limit for limit in limits if limit is not None)])
        play.note(id, round=now, used=used + stopped)
        if effect.values.get("left") == stopped:
            end_effect(play, id, "{source} is used up.")
        elif "left" in effect.values:
            play.change_effect(id, values=effect.values | {"left": effect.values["left"] - stopped})
        return blow.changed_to(blow.amount - stopped, f"a ward takes {stopped}")


@chapter.damage_rule
def absorb(play: Play, scope: Scope, creature: Creature, blow: Blow) -> Blow:
    met: set[str] = set()  # Two castings of one spell do not add up.
    for id, effect in tagged(play, scope.subject or "", "absorbs").items():
        if "absorbs" in effect.memory and effect.name not in met:
            ward = msgspec.convert(effect.memory["absorbs"], Absorb)
            if any_tag(ward.against, blow.tags) and not any_tag(ward.unless, blow.tags):
                met.add(effect.name)
                blow = ward.stop(play, id, blow)
    return blow


@chapter.damage_rule
def share_wounds(play: Play, scope: Scope, creature: Creature, blow: Blow) -> Blow:
    """Shield Other: its caster takes half."""
    for effect in tagged(play, scope.subject or "", "shares_wounds").values() if _SHARED not in blow.tags else ():
        bearer, half = play.creatures.get(effect.caster or ""), blow.amount // 2
        if half and bearer and bearer is not creature and bearer.health != "dead":
            share = Damage(amount=half, nonlethal=blow.nonlethal, tags=(_SHARED,))
            play.then([share], Scope(subject=effect.caster, name=effect.name, depth=scope.depth))
            return blow.changed_to(blow.amount - half, f"another takes {half}")
    return blow


def _incoming(play: Play) -> tuple[Action, Scope] | None:
    """The attack or spell that set off the trigger being run."""
    pending = ((play.rules.load_step(step), scope) for step, scope in reversed(play.agenda))
    return next(((step, scope) for step, scope in pending if step.interruptible), None)


@chapter.step
class TurnSpell(Step, frozen=True, kw_only=True, tag="saga_turn_spell"):
    """In a `targeted` reaction: stop the spell, if it is one that this effect's caster named or is weak enough."""

    per_creature: ClassVar[bool] = False

    up_to_level: Count | None = None
    unless: Words = ()
    """A spell with one of these tags gets through."""

    def run(self, play: Play, scope: Scope) -> None:
        step, spell = _incoming(play) or (None, scope)
        if not isinstance(step, Strike) or spell.magic is None or any_tag(self.unless, frozenset(spell.magic.tags)):
            return
        named = scope.magic.details.get("named", ()) if scope.magic else ()
        if spell.name in named or (self.up_to_level is not None and spell.magic.level <= self.up_to_level):
            play.then([Foil()], scope)


@chapter.step
class Deflect(Step, frozen=True, kw_only=True, tag="saga_deflect"):
    """In a reaction to an attack: stop a missile. An area stops those that fly through it."""

    per_creature: ClassVar[bool] = False

    magic_too: bool = False

    def run(self, play: Play, scope: Scope) -> None:
        step, attack = _incoming(play) or (None, scope)
        effect = play.effects.get(scope.effect or "")
        if not isinstance(step, Swing) or step.weapon.range is None or effect is None:
            return
        if not self.magic_too and ("magic" in step.weapon.tags or tagged(play, attack.caster or "", "weapon:magic")):
            return
        if effect.cover is None or _crosses(play, attack, set(grid.squares(effect.cover))):
            play.then([Foil()], scope)


def _crosses(play: Play, attack: Scope, squares: set[tuple[int, int]]) -> bool:
    archer, target = play.caster(attack), play.creatures.get(attack.subject or "")
    if archer is None or target is None or archer.at is None or target.at is None:
        return False
    return not squares.isdisjoint(grid.walk(play.state.layout(archer.map), archer.at, [target.at]))
