"""Experience, levels and hit dice."""

from bisect import bisect_right

from spellclock_protocol.records import Creature
from spellclock_protocol.values import Plain

from ...engine.access.rights import find, own
from ...engine.chapter import Chapter
from ...engine.play import Play
from ...engine.step import Scope
from ...games.adnd.terms import adjustment
from .downtime import Errand, Outcome
from .sheet import Fortune, amend, sheet_of, with_free_spells
from .tables import (
    ROLLED_LEVELS,
    TABLES,
    hit_dice_at,
    mage_class,
    mage_level,
    proficiencies_of,
    with_bonus_spells,
    wits_of,
)

chapter = Chapter()

_MOST_XP = 1_000_000_000


class Award(Errand, frozen=True, kw_only=True, tag="mage.award"):
    """Award experience. Each level gained brings its hit points, its casts and perhaps a free spell."""

    xp: Fortune


class Summary(Errand, frozen=True, kw_only=True, tag="mage.summary"):
    """What the tables give a creature: experience, hit dice, proficiency slots, room for spells and blank pages."""


def _xp(play: Play, id: str) -> int:
    """A level that the GM entered brings its experience with it."""
    mage = play.creatures[id]
    level = max(1, min(mage_level(mage), len(TABLES.experience)))
    return max(sheet_of(mage).xp or 0, TABLES.experience[level - 1])


@chapter.command(Award)
def award(play: Play, award: Award) -> None:
    id, mage = award.creature, find(play, award.creature)
    play.rule(mage_level(mage), f"{mage.name} is no mage, and this table has no other class's levels.")
    xp = min(_MOST_XP, _xp(play, id) + award.xp)
    amend(play, id, xp=xp)
    play.tell("experience", "{creature} gains {gained} XP, and has {xp}.", id, audience="owner", gained=award.xp, xp=xp)
    play.then([LevelUp()] * (bisect_right(TABLES.experience, xp) - mage_level(mage)), Scope(subject=id))


@chapter.step
class LevelUp(Outcome, frozen=True, kw_only=True, tag="mage_level_up"):
    def finish(self, play: Play, scope: Scope, id: str, mage: Creature) -> None:
        name, level, gain = mage_class(mage), mage_level(mage) + 1, 1
        if name is None:
            return
        if level <= ROLLED_LEVELS:
            hardiness = adjustment("con_hp", mage.abilities.get("con", 10))
            gain = max(1, play.roll("1d4", "hit points", by=mage) + hardiness)
        mage = play.change(id, classes=mage.classes | {name: level}, hp=mage.hp + gain, max_hp=mage.max_hp + gain)
        before = sheet_of(mage)
        after = with_free_spells(mage, before)
        amend(play, id, reached=after.reached, free_spells=after.free_spells)
        free = after.reached if after.free_spells != before.free_spells else None
        say = "{creature} reaches level {level}, and gains {hp} hp[ and a free spell of level {free}]."
        play.tell("level", say, id, audience="owner", level=level, hp=gain, free=free)


@chapter.command(Summary, players=True, query=True)
def summary(play: Play, summary: Summary) -> Plain:
    creature = own(play, summary.creature)
    level, slots = mage_level(creature), proficiencies_of(creature)
    figures: Plain = slots._asdict() if slots else {}
    if level:
        figures |= {"level": level, "xp": _xp(play, summary.creature), "hit_dice": hit_dice_at(level)}
        figures |= wits_of(creature)._asdict() | {"memorisable": with_bonus_spells(creature)}
        figures["blank_pages"] = {title: book.blank for title, book in sheet_of(creature).books.items()}
    if 0 < level < len(TABLES.experience):
        figures["next_level_xp"] = TABLES.experience[level]
    return figures
