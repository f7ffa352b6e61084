"""Learning spells: on gaining a level, from a scroll or teacher, and by Spell Sight."""

from spellclock_protocol.commands import Command
from spellclock_protocol.commands.effects import PromptAnswer
from spellclock_protocol.definitions import Trigger, Workings
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Id, SpellName
from spellclock_rules.engine.access.rights import find, name_of
from spellclock_rules.engine.chapter import Chapter, Upkeep
from spellclock_rules.engine.list_system import level_in
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.running.prompts import ask
from spellclock_rules.engine.space.aiming import in_effect
from spellclock_rules.engine.step import CreatureRoutine, Scope, Signal
from spellclock_rules.games.d20.checks import Check

from .library import SPELLS, Listed
from .sheet import CLASSES, NAME, is_mage, own_mage, sheet_of

chapter = Chapter()

SIGHT_DC = 15
MOST_SPELLS = 500  # A creature's record holds no more.
_KEEP_ALL = "Forget none"


class Learn(Command, frozen=True, kw_only=True, tag="sagaborn.learn"):
    """A mage learns a spell. A wylder whose memory is full is asked which to forget."""

    creature: Id
    spell: SpellName
    level_up: bool = False
    """It comes with a new level, and so may cost no more mana than the mage has levels."""


class SpellSight(Command, frozen=True, kw_only=True, tag="sagaborn.sight"):
    """Try to learn the spell that a mage has just seen cast: Spellcraft, DC 15 + its mana, once for each casting."""

    creature: Id
    caster: Id
    """Who cast it, within the last round."""


@chapter.command(Learn)
def learn(play: Play, command: Learn) -> None:
    mage, spell = own_mage(play, command.creature), SPELLS.find(play, command.spell)
    play.rule(not SPELLS.knows(play, mage, spell), f"{mage.name} already knows {spell.name}.")
    if command.level_up and spell.cost > (level := level_in(mage, CLASSES)):
        play.rule(False, f"A spell gained at level {level} costs {level} mana at most, not {spell.cost}.")
    play.then([Memorise(spell=spell.name)], Scope(subject=command.creature))


@chapter.command(SpellSight, players=True)
def spell_sight(play: Play, command: SpellSight) -> None:
    mage, caster = own_mage(play, command.creature), find(play, command.caster)
    if not (spell := _just_cast(play, caster)):
        raise Refusal("invalid", f"{name_of(play, caster)} has cast no spell from memory within the last round.")
    if obstacle := _obstacle(play, mage, caster, spell):
        play.rule(False, obstacle)
    _study(play, mage, caster, spell)


@chapter.on("spell_cast")
def show_spell(play: Play, signal: Signal) -> None:
    """Only the latest casting can be studied, so a scroll's takes the place of an earlier one too."""
    if (magic := signal.scope.magic) and magic.system == NAME:
        shown = {"spell": signal.scope.name, "casting": signal.effect, "at": play.state.clock.seconds}
        legible = magic.details.get("from_memory") and not play.creatures[signal.creature].concealed
        play.remember(signal.creature, last_cast=shown if legible else None)


def _is_recent(play: Play, second: int) -> bool:
    return play.state.clock.seconds - second <= play.rules.game.round_seconds


def _just_cast(play: Play, caster: Creature) -> Listed | None:
    shown = caster.memory.get("last_cast")
    return SPELLS.stored(play, shown["spell"]) if shown and _is_recent(play, shown["at"]) else None


def _obstacle(play: Play, mage: Creature, caster: Creature, spell: Listed) -> str | None:
    blind = "blinded" in mage.conditions or play.rules.forbidding(mage, "turn")
    if blind or caster.concealed or "invisible" in caster.conditions or not in_effect(play, mage, caster):
        return f"Spell Sight needs a view of the caster, and {mage.name} has none."
    if caster.memory["last_cast"]["casting"] in mage.memory.get("studied", {}):
        return f"{mage.name} has already tried Spell Sight on that casting."
    return f"{mage.name} already knows {spell.name}." if SPELLS.knows(play, mage, spell) else None


def _study(play: Play, mage: Creature, caster: Creature, spell: Listed) -> None:
    id, shown = play.id_of(mage), caster.memory["last_cast"]
    studied = {casting: at for casting, at in mage.memory.get("studied", {}).items() if _is_recent(play, at)}
    play.remember(id, studied=studied | {shown["casting"]: shown["at"]})
    play.tell("spell_sight", "{creature} studies {spell} with Spell Sight.", id, audience="owner", spell=spell.name)
    check = Check(stat="spellcraft", dc=SIGHT_DC + spell.cost, success=(Memorise(spell=spell.name),))
    play.then([check], Scope(subject=id))


@chapter.step
class Watch(CreatureRoutine, frozen=True, kw_only=True, tag="saga_watch"):
    """Spell Sight, for a mage whose sheet says always to try."""

    def run(self, play: Play, scope: Scope) -> None:
        mage, caster = play.subject(scope), play.creatures.get(scope.other or "")
        spell = _just_cast(play, caster) if caster and is_mage(play, mage) else None
        if caster and spell and not _obstacle(play, mage, caster, spell):
            _study(play, mage, caster, spell)


_WATCHING = Workings(reactions=(Trigger(on="spell_cast", within=100_000, then=(Watch(),)),))
chapter.upkeep.append(Upkeep("Spell Sight", lambda creature: "spell_sight" in creature.sheet, _WATCHING))


@chapter.step
class Memorise(CreatureRoutine, frozen=True, kw_only=True, tag="saga_memorise"):
    spell: str

    def run(self, play: Play, scope: Scope) -> None:
        id, mage = scope.subject or "", play.subject(scope)
        if self.spell in (known := SPELLS.known(play, mage)):
            return
        memory = sheet_of(mage).spell_memory if level_in(mage, ("wylder",)) else None
        question = f"{mage.name} can hold no more spells. Which one makes way for {self.spell}?"
        if len(mage.spells) < MOST_SPELLS and (memory is None or len(known) < memory):
            play.change(id, spells=(*mage.spells, self.spell))
            play.tell("spell_learned", "{creature} learns {spell}.", id, audience="owner", spell=self.spell)
        elif not any(prompt.creature == id and prompt.text == question for prompt in play.state.prompts.values()):
            ask(play, self, scope, "ruling", question, of=id, blocking=False, choices=(*known, _KEEP_ALL))

    def answered(self, play: Play, scope: Scope, answer: PromptAnswer | None) -> None:
        if (id := scope.subject) in play.creatures and answer and answer.choice != _KEEP_ALL:
            kept = tuple(name for name in SPELLS.known(play, play.creatures[id]) if name != answer.choice)
            play.change(id, spells=kept)
            play.tell("spell_forgotten", "{creature} forgets {spell}.", id, audience="owner", spell=answer.choice)
            play.then([self], scope)
