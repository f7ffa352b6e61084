"""The time that a spell takes within a round, and what may spoil it."""

from spellclock_protocol.records import Creature, Place

from ...engine.casting import held_in_mind, lose_spell
from ...engine.chapter import Chapter
from ...engine.play import Play
from ...engine.spell import Spell
from ...engine.step import CreatureRoutine, Scope, Signal
from .initiative import apparent_count, later_place
from .numbers import Figures

chapter = Chapter()

CASTING_TIME = "casting_time"
"""The key of `Magic.details` that holds what a spell adds to initiative."""


def casting_checks(play: Play, caster: Creature, spell: Spell) -> list[object]:
    play.rule(not (spell.verbal and "silenced" in caster.conditions), f"{caster.name} cannot speak the spell's words.")
    play.rule(not (spell.somatic and "entangled" in caster.conditions), f"{caster.name} is too entangled to gesture.")
    return [SpellFailure(verbal=spell.verbal)]


def completes_at(play: Play, id: str, spell: Spell) -> Place | None:
    return later_place(play, id, spell.magic.details.get(CASTING_TIME, 0))


@chapter.on("spell_cast")
def tell_the_count(play: Play, signal: Signal) -> None:
    if (casting := play.effects.get(signal.effect or "")) and casting.place:
        say = "{creature}'s {source} will be complete [on count {count}|later in the round]."
        shown = {"count": apparent_count(play.creatures[signal.creature], casting.place)}
        play.tell("casting", say, signal.creature, signal.scope, private=shown, secret={"count": casting.place[0]})


def spell_fails(play: Play, id: str, verbal: bool) -> bool:
    """Roll against the creature's chance of spell failure, if it has one."""
    chance = Figures(play, id).total("spell_failure", frozenset({"verbal"} if verbal else ()))
    if chance <= 0:
        return False
    failed = play.roll("1d100", "spell failure", by=play.creatures[id]) <= chance
    say = "{creature} {outcome} spell failure ({roll}, {chance}% chance)."
    play.tell("miscast", say, id, audience="owner", outcome="suffers" if failed else "escapes", chance=chance)
    return failed


@chapter.on("damaged")
def disrupt(play: Play, signal: Signal) -> None:
    for id in held_in_mind(play, signal.creature):
        lose_spell(play, id)


@chapter.step
class SpellFailure(CreatureRoutine, frozen=True, kw_only=True, tag="spell_failure"):
    verbal: bool

    def run(self, play: Play, scope: Scope) -> None:
        if scope.subject and scope.effect in play.effects and spell_fails(play, scope.subject, self.verbal):
            lose_spell(play, scope.effect)
