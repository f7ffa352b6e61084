"""Using a running Compel spell: new commands, messages, and probing a mind."""

from typing import Literal

from spellclock_protocol.commands import Command
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import EffectId, Text
from spellclock_rules.engine.access.rights import check_able, check_turn, find_power, own, spend
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import Scope
from spellclock_rules.engine.steps.flow import Ask, Each
from spellclock_rules.engine.subjects import scope_of
from spellclock_rules.engine.words import spoken
from spellclock_rules.games.d20.checks import Check

from .bonds import Bond, Delve, Order, in_range

chapter = Chapter()


class CompelUse(Command, frozen=True, kw_only=True, tag="compel.use"):
    """Use what a Compel spell bought. Scanning, reading, modifying and wiping each take a standard action."""

    effect: EffectId
    """The spell's effect on one creature."""
    use: Literal["command", "send", "reply", "mind_scan", "mind_read", "mind_modify", "mindwipe"]
    """A new `command` needs domination. `reply` is the victim's; the rest are the caster's."""
    text: Text = ""
    """The command, the message, what is searched for, or the new memory."""


@chapter.command(CompelUse, deed=True)
def use_compulsion(play: Play, command: CompelUse) -> None:
    effect, use, text = find_power(play, command.effect), command.use, command.text
    if (bond := Bond.of(effect)) is None or effect.target is None or effect.caster is None:
        raise Refusal("invalid", f"{effect.name} is not a Compel spell that joins a caster and a creature.")
    user, other = (effect.target, effect.caster) if use == "reply" else (effect.caster, effect.target)
    creature = own(play, user)
    if not text.strip() and use in ("command", "send", "reply", "mind_modify"):
        raise Refusal("invalid", f"compel.use: {use!r} needs a 'text'.")
    scope = scope_of(play, command.effect, effect)
    allowed = [*bond.probes, *["command"] * bond.dominates, *["send", "reply"] * bool(bond.communication)]
    play.rule(use in allowed, f"{effect.name} does not allow {spoken(use)}.")
    play.rule(scope.subject, f"{effect.name} lies dormant.")
    check_able(play, creature, "concentrate" if use.startswith("mind") else "turn")
    if use.startswith("mind") or not bond.dominates:
        near = in_range(play, scope, bond.feet)
        play.rule(near, f"{effect.name} reaches {bond.feet} ft, and they are further apart.")
    if use == "command":
        play.then([Order(command=text, dangerous=bond.dangerous, keeps_hold=True)], scope)
    elif use in ("send", "reply"):
        play.tell("thought", "{creature} receives a thought: {thought}", other, audience="owner", thought=text)
    else:
        check_turn(play, user)
        spend(play, user, "standard")
        _probe(play, scope, bond, use, text)


def _probe(play: Play, scope: Scope, bond: Bond, use: str, text: str) -> None:
    if use == "mind_scan":
        play.then([Ask(text="What is it thinking? Tell the caster.")], scope)
    elif use == "mind_read":
        found = Ask(text="The reading succeeds. Tell the caster what is found.")
        check = Each(who="caster", then=(Check(stat="wis", bonus=bond.mp, dc="difficulty", success=(found,)),))
        question = f"What Knowledge DC is it to find this in its mind? {text or 'Anything of interest.'}"
        play.then([Ask(text=question, numbers=("difficulty",), then=(check,))], scope)
    else:
        play.then([Delve(memory=text if use == "mind_modify" else None, feet=bond.feet)], scope)
