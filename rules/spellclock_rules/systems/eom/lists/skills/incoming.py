"""The spell that a reaction has interrupted, and recognising it in time."""

from typing import NamedTuple

import msgspec

from spellclock_protocol.records import Magic
from spellclock_rules.engine.casting import Cast, Release, Strike
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import Aim, Routine, Scope, Signal
from spellclock_rules.games.d20.checks import d20

from ...caster import Caster
from .auras import identified, makeup, notation, note_identified
from .checks import skill_bonus

chapter = Chapter()


class Incoming(NamedTuple):
    place: int
    """On the agenda."""
    scope: Scope
    aim: Aim
    casting: str | None
    """Its effect, until the spell has left its caster."""


def incoming(play: Play) -> Incoming | None:
    for place in reversed(range(len(play.agenda))):
        stored, scope = play.agenda[place]
        step = play.rules.load_step(stored)
        if isinstance(step, Strike):
            return Incoming(place, scope, scope.aim or Aim(), None)
        if isinstance(step, Cast):
            release = release_of(play, scope.effect or "")
            return Incoming(place, scope, release.aim, scope.effect) if release else None
    return None


def release_of(play: Play, casting: str) -> Release | None:
    """What a casting is about to let go. None if it has been lost."""
    if casting not in play.effects:
        return None
    if waiting := play.effects[casting].on_expire:
        return msgspec.convert(waiting[0], Release)
    steps = [play.rules.load_step(step) for step, scope in play.agenda if scope.effect == casting]
    return next((step.release for step in steps if isinstance(step, Cast)), None)


def recognises(play: Play, id: str, name: str, magic: Magic, casting: str | None) -> bool:
    """One Spellcraft check for each casting, at DC 15 + half its MP."""
    creature = play.creatures[id]
    if casting and (earlier := identified(play.effects[casting], creature.key)) is not None:
        return earlier
    dc = 15 + makeup(magic).mp // 2
    bonus = skill_bonus(play, id, "spellcraft", against=magic.tags)
    known = d20(play, bonus, "a Spellcraft check", creature)[1] >= dc
    say = "{creature} [recognises {spell}, {parts}|does not recognise the spell][ ({roll}, DC {dc})| ({roll})]."
    spell, parts = (name, notation(magic)) if known else (None, None)
    play.tell("spell_recognised", say, id, audience="owner", spell=spell, parts=parts, secret={"dc": dc})
    if casting:
        note_identified(play, [casting], creature.key, known)
    return known


@chapter.step
class Recognise(Routine, frozen=True, kw_only=True, tag="eom_recognise"):
    casting: str

    def run(self, play: Play, scope: Scope) -> None:
        effect = play.effects.get(self.casting)
        if effect and effect.magic and scope.subject and scope.subject in play.creatures:
            recognises(play, scope.subject, effect.name, effect.magic, self.casting)


@chapter.on("spell_cast")
def watch_closely(play: Play, signal: Signal) -> None:
    """A mage who has readied against this caster learns what comes, before it is asked whether to act."""
    waiting = play.state.waiting_for["spell_cast"]
    if not waiting or play.creatures[signal.creature].concealed:
        return
    for id in play.state.oldest_first(play.state.naming[signal.creature].intersection(waiting)):
        effect = play.effects[id]
        watcher = play.creatures.get(effect.target or "")
        if effect.kind == "readied" and watcher and effect.target != signal.creature and Caster(watcher).level:
            play.then([Recognise(casting=signal.effect or "")], Scope(subject=effect.target))
