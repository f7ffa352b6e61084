"""Work that takes hours or weeks: an effect on the clock, whose last step runs if nothing disturbs it."""

import msgspec

from spellclock_protocol.commands import Command
from spellclock_protocol.commands.effects import PromptAnswer
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Id, Plain

from ...engine import words
from ...engine.access.rights import own
from ...engine.casting import draw
from ...engine.chapter import Chapter
from ...engine.commands.reading import read_command
from ...engine.play import Play
from ...engine.running.prompts import ask
from ...engine.step import CreatureRoutine, Routine, Scope, Signal
from ...engine.timing.downtime import check_can_work, lose_work, start_work, work_of
from .sheet import amend
from .tables import mage_level

chapter = Chapter()

WEEK = 7 * words.DAY


class Errand(Command, frozen=True, kw_only=True):
    """A command about one mage."""

    creature: Id


class Outcome(CreatureRoutine, frozen=True, kw_only=True):
    """What comes of a piece of work, if its worker is alive."""

    overnight: bool = False
    """The work took days, whose nights gave the mage's casts back."""

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.subject or ""
        if self.overnight:
            refill(play, id)
        self.finish(play, scope, id, play.creatures[id])

    def finish(self, play: Play, scope: Scope, id: str, mage: Creature) -> None:
        raise NotImplementedError


def able_mage(play: Play, errand: Errand, least_level: int = 1) -> Creature:
    mage = own(play, errand.creature)
    level = mage_level(mage)
    is_what = f"is of level {level}" if level else "is no mage"
    play.rule(level >= least_level, f"This takes a mage of level {least_level}, and {mage.name} {is_what}.")
    check_can_work(play, mage, "study or work")
    return mage


def idle_mage(play: Play, errand: Errand, least_level: int = 1) -> Creature:
    mage = able_mage(play, errand, least_level)
    for id in work_of(play, errand.creature):
        play.rule(False, f"{mage.name} is busy: {play.effects[id].name}. Dismiss that first.")
    return mage


def needs_leave(play: Play, errand: Errand, wish: str) -> bool:
    """Only the GM knows whether a source or a rare material is at hand, so a player's errand waits for their word."""
    if play.viewer.gm:
        return False
    text = f"{play.creatures[errand.creature].name} wants to {wish}"
    leave = Leave(command=msgspec.to_builtins(errand))
    ask(play, leave, Scope(subject=errand.creature), "ruling", text, blocking=False, choices=("allow", "refuse"))
    play.tell("leave_asked", "{creature} waits for the GM's word.", errand.creature, audience="owner")
    return True


@chapter.step
class Leave(Routine, frozen=True, kw_only=True, tag="mage_leave"):
    command: Plain

    def answered(self, play: Play, scope: Scope, answer: PromptAnswer | None) -> None:
        if scope.subject not in play.creatures:
            return
        if answer and answer.choice == "allow":
            offer, errand = read_command(play, self.command)
            offer.handler(play, errand)
        else:
            say, note = "The GM says no to {creature}.[ {note}]", answer.text if answer else None
            play.tell("leave_refused", say, scope.subject, audience="owner", note=note)


def pay(play: Play, id: str, price: int, what: str) -> None:
    creature = play.creatures[id]
    gold = creature.sheet.get("gold")
    if not price:
        return
    if gold is not None:
        play.rule(price <= gold, f"{what} costs {price:,} gp, and {creature.name} has {gold:,}.")
        amend(play, id, gold=max(0, gold - price))
    play.tell("paid", "{creature} pays {gold} gp: {what}.", id, audience="owner", gold=price, what=what)


def undertake(play: Play, id: str, name: str, seconds: int, outcome: Outcome, price: int = 0) -> Plain:
    """Pay for a piece of work and begin it. Returns the command's result."""
    name = name[:100]
    pay(play, id, price, name)
    lose_work(play, id)
    outcome = msgspec.structs.replace(outcome, overnight=seconds >= words.DAY)
    effect = start_work(play, id, name, seconds, outcome, quiet=True)
    play.tell("work_begun", "{creature} sets to work for {span}: {work}.", id, work=name, span=words.span(seconds))
    return {"effect": effect, "seconds": seconds, "gold": price}


@chapter.on("damaged", "attacks", "spell_cast", "joins", "condition")
def disturb(play: Play, signal: Signal) -> None:
    id = signal.creature
    if play.state.naming[id] and (signal.on != "condition" or play.rules.forbidding(play.creatures[id], "concentrate")):
        lose_work(play, id)


def refill(play: Play, id: str) -> None:
    for name, pool in play.creatures[id].pools.items():
        if pool.value < pool.max:
            draw(play, id, name, pool.value - pool.max)
