"""Reactions that stop a missile or a spell before it arrives."""

from spellclock_protocol.records import Effect
from spellclock_protocol.values import Amount, SpellNames, Words

from .. import grid
from ..engine.chapter import Chapter
from ..engine.play import Play
from ..engine.ruleset import any_tag
from ..engine.spell import spelling
from ..engine.step import NOWHERE, GroupStep, Scope
from ..engine.steps.flow import Foil
from ..engine.subjects import effects_on

chapter = Chapter()


def _incoming(play: Play) -> tuple[tuple[str, ...] | None, Scope]:
    """What set off the reaction being run: its weapon's tags if it is a missile, and its scope."""
    pending = ((play.rules.load_step(step), scope) for step, scope in reversed(play.agenda))
    return next(((step.missile_tags(), scope) for step, scope in pending if step.interruptible), (None, NOWHERE))


def is_missile(play: Play) -> bool:
    return _incoming(play)[0] is not None


@chapter.step
class StopMissile(GroupStep, frozen=True, kw_only=True, tag="stop_missile"):
    """In a reaction to an attack: stop it, if it is made with a missile."""

    magic: bool = True
    """It stops magic missiles too, such as an enchanted arrow."""
    crossing: bool = False
    """If this effect has an area, it stops only those that fly through that."""

    def run(self, play: Play, scope: Scope) -> None:
        (tags, attack), effect = _incoming(play), play.effect(scope)
        if tags is None or (not self.magic and _is_magic(play, tags, attack.caster or "")):
            return
        if not self.crossing or (effect and _crosses(play, attack, effect)):
            play.then([Foil()], scope)


def _is_magic(play: Play, tags: tuple[str, ...], archer: str) -> bool:
    return "magic" in tags or any("magic" in effect.weapon_tags for effect in effects_on(play, archer).values())


def _crosses(play: Play, attack: Scope, effect: Effect) -> bool:
    if effect.cover is None:
        return True
    archer, target = play.caster(attack), play.creatures.get(attack.subject or "")
    if archer is None or target is None or archer.at is None or target.at is None:
        return False
    flight = grid.walk(play.state.layout(archer.map), archer.at, [target.at])
    return not set(grid.squares(effect.cover)).isdisjoint(flight)


@chapter.step
class StopSpell(GroupStep, frozen=True, kw_only=True, tag="stop_spell"):
    """In a reaction to `targeted`: keep the spell from this effect's subjects, if it is weak enough or is named."""

    up_to_level: Amount | None = None
    spells: SpellNames = ()
    unless: Words = ()
    """A spell with one of these tags gets through."""

    def run(self, play: Play, scope: Scope) -> None:
        _, spell = _incoming(play)
        if spell.magic is None or any_tag(self.unless, frozenset(spell.magic.tags)):
            return
        named = spelling(spell.name or "") in map(spelling, self.spells)
        if named or (self.up_to_level is not None and spell.magic.level <= play.roll(self.up_to_level, "level", scope)):
            play.then([Foil()], scope)
