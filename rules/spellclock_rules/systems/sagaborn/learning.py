"""Learning spells: on gaining a level, from a scroll or teacher, and by Spell Sight."""

from typing import ClassVar

from spellclock_protocol.commands import Command
from spellclock_protocol.commands.effects import PromptAnswer
from spellclock_protocol.definitions import Trigger, Workings
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Id, Name

from ...engine.access.rights import find, name_of
from ...engine.chapter import Chapter, Upkeep
from ...engine.play import Play
from ...engine.running.prompts import ask
from ...engine.space.aiming import in_effect
from ...engine.step import Routine, Scope, Signal
from ...games.d20.checks import Check
from . import library
from .sheet import NAME, caster_level, is_mage, level_in, own_mage, sheet_of

chapter = Chapter()

SIGHT_DC = 15
MOST_SPELLS = 500
"""A creature's record holds no more."""
_KEEP_ALL = "Forget none"


class Learn(Command, frozen=True, kw_only=True, tag="sagaborn.learn"):
    """A mage learns a spell. A wylder whose memory is full is asked which to forget."""

    creature: Id
    spell: Name
    level_up: bool = False
    """It comes with a new level, and so may cost no more mana than the mage has levels."""


class SpellSight(Command, frozen=True, kw_only=True, tag="sagaborn.sight"):
    """Try to learn the spell that a mage has just seen cast: Spellcraft, DC 15 + its mana, once for each casting."""

    creature: Id
    caster: Id
    """Who cast it, within the last round."""


@chapter.command(Learn)
def learn(play: Play, command: Learn) -> None:
    mage, spell = own_mage(play, command.creature), library.find(play, command.spell)
    play.rule(not library.knows(play, mage, spell), f"{mage.name} already knows {spell.name}.")
    if command.level_up:
        level = caster_level(mage)
        play.rule(spell.cost <= level, f"A spell gained at level {level} costs {level} mana at most, not {spell.cost}.")
    play.then([Memorise(spell=spell.name)], Scope(subject=command.creature))


@chapter.command(SpellSight, players=True)
def spell_sight(play: Play, command: SpellSight) -> None:
    mage, caster = own_mage(play, command.creature), find(play, command.caster)
    if not _just_cast(play, caster):
        raise Refusal("invalid", f"{name_of(play, caster)} has cast no spell from memory within the last round.")
    if obstacle := _obstacle(play, mage, caster):
        play.rule(False, obstacle)
    _study(play, command.creature, caster)


@chapter.on("spell_cast")
def show_spell(play: Play, signal: Signal) -> None:
    """Only the latest casting can be studied, so a scroll's takes the place of an earlier one too."""
    magic = signal.scope.magic
    if magic and magic.system == NAME:
        shown = {"spell": signal.scope.name, "casting": signal.effect, "at": play.state.clock.seconds}
        legible = magic.details.get("from_memory") and not play.creatures[signal.creature].concealed
        play.remember(signal.creature, last_cast=shown if legible else None)


def _is_recent(play: Play, second: int) -> bool:
    return play.state.clock.seconds - second <= play.rules.game.round_seconds


def _just_cast(play: Play, caster: Creature) -> bool:
    shown = caster.memory.get("last_cast")
    return bool(shown and _is_recent(play, shown["at"]) and library.look_up(play, shown["spell"]))


def _obstacle(play: Play, mage: Creature, caster: Creature) -> str | None:
    shown = caster.memory["last_cast"]
    blind = "blinded" in mage.conditions or play.rules.forbidding(mage, "turn")
    if blind or caster.concealed or "invisible" in caster.conditions or not in_effect(play, mage, caster):
        return f"Spell Sight needs a view of the caster, and {mage.name} has none."
    if shown["casting"] in mage.memory.get("studied", {}):
        return f"{mage.name} has already tried Spell Sight on that casting."
    if shown["spell"] in library.known(play, mage):
        return f"{mage.name} already knows {shown['spell']}."
    return None


def _study(play: Play, id: str, caster: Creature) -> None:
    shown = caster.memory["last_cast"]
    spell = library.look_up(play, shown["spell"])
    assert spell is not None
    studied = {
        casting: at for casting, at in play.creatures[id].memory.get("studied", {}).items() if _is_recent(play, at)
    }
    play.remember(id, studied=studied | {shown["casting"]: shown["at"]})
    play.tell("spell_sight", "{creature} studies {spell} with Spell Sight.", id, audience="owner", spell=spell.name)
    check = Check(stat="spellcraft", dc=SIGHT_DC + spell.cost, success=(Memorise(spell=spell.name),))
    play.then([check], Scope(subject=id))


@chapter.step
class Watch(Routine, frozen=True, kw_only=True, tag="saga_watch"):
    """Spell Sight, for a mage whose sheet says always to try."""

    per_creature: ClassVar[bool] = True

    def run(self, play: Play, scope: Scope) -> None:
        mage, caster = play.subject(scope), play.creatures.get(scope.other or "")
        if caster and is_mage(play, mage) and _just_cast(play, caster) and not _obstacle(play, mage, caster):
            _study(play, scope.subject or "", caster)


_WATCHING = Workings(reactions=(Trigger(on="spell_cast", within=100_000, then=(Watch(),)),))
chapter.upkeep.append(Upkeep("Spell Sight", lambda creature: "spell_sight" in creature.sheet, _WATCHING))


@chapter.step
class Memorise(Routine, frozen=True, kw_only=True, tag="saga_memorise"):
    per_creature: ClassVar[bool] = True

    spell: str

    def run(self, play: Play, scope: Scope) -> None:
        id, mage = scope.subject or "", play.subject(scope)
        known = library.known(play, mage)
        if self.spell in known:
            return
        memory = sheet_of(mage).spell_memory if level_in(mage, "wylder") else None
        if len(mage.spells) < MOST_SPELLS and (memory is None or len(known) < memory):
            play.change(id, spells=(*mage.spells, self.spell))
            play.tell("spell_learned", "{creature} learns {spell}.", id, audience="owner", spell=self.spell)
        else:
            question = f"{mage.name} can hold no more spells. Which one makes way for {self.spell}?"
            if not any(prompt.creature == id and prompt.text == question for prompt in play.state.prompts.values()):
                ask(play, self, scope, "ruling", question, of=id, blocking=False, choices=(*known, _KEEP_ALL))

    def answered(self, play: Play, scope: Scope, answer: PromptAnswer | None) -> None:
        id = scope.subject
        if id in play.creatures and answer and answer.choice != _KEEP_ALL:
            kept = tuple(name for name in library.known(play, play.creatures[id]) if name != answer.choice)
            play.change(id, spells=kept)
            play.tell("spell_forgotten", "{creature} forgets {spell}.", id, audience="owner", spell=answer.choice)
            play.then([self], scope)
