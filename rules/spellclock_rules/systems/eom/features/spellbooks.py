"""Spellbooks: preparing spells from one, and casting straight from its pages."""

from collections.abc import Iterator
from typing import Annotated

import msgspec
from msgspec import Meta

from spellclock_protocol.commands import Command
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_protocol.values import Id, Plain, Shape, SpellName, Words
from spellclock_rules.engine.access.rights import own
from spellclock_rules.engine.casting import draw
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.forms import Field
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.spell import spelling
from spellclock_rules.engine.step import Routine, Scope

from .. import stored
from ..caster import Caster
from ..draft import Draft
from ..drafting import find_plan, spell_names
from ..drawing import choose
from ..feature import Feature
from ..plan import Plan, metamagic_in
from ..source import TWO_ROUNDS, Source, level_problems, list_problems
from ..stored import Wrangle, as_written, begin_study, knows_all, mastery_bonus

chapter = Chapter(stored.chapter)

PREPARING, STUDENTS_MOST, READING = 300, 3600, 60
"""In seconds."""


class Shelf(Shape, frozen=True, kw_only=True):
    spellbook: Words = ()


class Reading(Shape, frozen=True, kw_only=True):
    book: Annotated[bool, Meta(description="Cast it straight from the spellbook.")] = False


def _written(play: Play, caster: Caster, spell: str | Plain) -> Plan:
    if not isinstance(spell, str):
        raise Refusal("invalid", "spell: a spell in a book is cast by its name, just as it is written.")
    book = caster.sheet(Shelf).spellbook
    if spelling(spell) not in map(spelling, book):
        raise unknown(f"spell in {caster.name}'s spellbook called", spell, book, "not_found")
    return find_plan(play, caster, spell)


def _prepared(caster: Caster) -> list[Plain]:
    """One design for each casting that is set aside."""
    return list(caster.creature.memory.get("prepared", ()))


def _check(draft: Draft, caster: Caster, feat: str, mishap: int = 0) -> list[Wrangle]:
    """None is needed for a spell that the caster could make up."""
    if knows_all(draft, caster) and draft.paid <= caster.level and not any(list_problems(draft, caster)):
        return []
    bonus = mastery_bonus(draft, caster) + 2 * bool(caster.feat(feat))
    return [Wrangle(dc=11 + draft.cost, bonus=bonus, mishap=mishap)]


class FromBook(Source):
    def adjust(self, draft: Draft, caster: Caster) -> None:
        draft.seconds = TWO_ROUNDS if caster.feat("Arcane Specialist") else READING
        draft.on_begin += _check(draft, caster, "Arcane Specialist", mishap=draft.cost)

    def problems(self, draft: Draft, caster: Caster) -> Iterator[str]:
        return level_problems(caster, draft.name, 0, 0)


class Prepared(FromBook):
    def adjust(self, draft: Draft, caster: Caster) -> None:
        draft.on_begin.insert(0, Expend(name=draft.name))
        draft.on_begin += _check(draft, caster, "Arcane Student")


@chapter.step
class Expend(Routine, frozen=True, kw_only=True, tag="eom_expend_prepared"):
    name: str

    def run(self, play: Play, scope: Scope) -> None:
        if scope.caster and (creature := play.caster(scope)):
            prepared = _prepared(Caster(creature))
            if cast := next((one for one in prepared if one["name"] == self.name), None):
                prepared.remove(cast)
                play.remember(scope.caster, prepared=prepared or None)


class SpellbookPrepare(Command, frozen=True, kw_only=True, tag="spellbook.prepare"):
    """Study spells from the spellbook, five minutes each, and set their MP aside."""

    caster: Id
    spells: Annotated[tuple[SpellName, ...], Meta(min_length=1, max_length=100)]
    """Repeat a name to prepare it again."""
    when_regaining: bool = False
    """With Arcane Student: do it during the next hour of regaining MP."""


@chapter.command(SpellbookPrepare, players=True)
def prepare(play: Play, command: SpellbookPrepare) -> None:
    id, caster = command.caster, Caster(own(play, command.caster))
    plans = [_written(play, caster, name) for name in command.spells]
    costs = [as_written(play, plan, caster).paid for plan in plans]
    for plan, mp in zip(plans, costs, strict=True):
        play.insist(level_problems(caster, plan.name or "", mp, mp if caster.feat("Arcane Mastery") else caster.level))
    pool, student = caster.creature.pools.get("mp"), caster.feat("Arcane Student")
    left = 0 if pool is None else pool.max if command.when_regaining else pool.value
    play.rule(sum(costs) <= left, f"Those spells set aside {sum(costs)} MP, and {caster.name} has {left}.")
    if command.when_regaining:
        play.rule(student, f"Preparing spells while regaining MP needs Arcane Student, which {caster.name} lacks.")
        play.remember(id, to_prepare=msgspec.to_builtins(plans))
        return
    seconds = min(PREPARING * len(plans), STUDENTS_MOST) if student else PREPARING * len(plans)
    begin_study(play, id, "Preparing spells", "preparing spells", seconds, SetAside(plans=tuple(plans)))


@chapter.step
class SetAside(Routine, frozen=True, kw_only=True, tag="eom_set_aside"):
    plans: tuple[Plan, ...]

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.caster
        if id is None or id not in play.creatures or play.creatures[id].health == "dead":
            return
        for plan in self.plans:
            caster = Caster(play.creatures[id])
            draft = as_written(play, plan, caster)
            ((name, cost),) = draft.source.cost(draft, caster).items()
            pool = caster.creature.pools.get(name)
            say = "{creature} has too few MP left to prepare {spell}."
            if pool and cost <= pool.value:
                say = "{creature} prepares {spell}."
                draw(play, id, name, cost)
                play.remember(id, prepared=[*_prepared(caster), msgspec.to_builtins(plan)])
            play.tell("prepared", say, id, audience="owner", spell=plan.name)


class SpellbookRead(Command, frozen=True, kw_only=True, tag="spellbook.read"):
    """The `spells` in a spellbook: each one's `cost`, `pages`, copies `prepared`, and the `dc` to cast it, if any."""

    caster: Id


@chapter.command(SpellbookRead, players=True, query=True)
def read_book(play: Play, command: SpellbookRead) -> Plain:
    caster, spells = Caster(own(play, command.caster)), []
    for name in caster.sheet(Shelf).spellbook:
        draft = as_written(play, name, caster)
        mp, copies = as_written(play, draft.plan).cost, sum(one["name"] == draft.name for one in _prepared(caster))
        entry = {"name": draft.name, "cost": mp, "pages": max(1, -(-mp // 5)), "prepared": copies}
        checks = _check(draft, caster, "Arcane Specialist")
        spells.append(entry | {"dc": checks[0].dc} if checks else entry)
    return {"spells": spells}


class Spellbooks(Feature):
    title = "Spellbook"
    sheet, options, chapter = Shelf, Reading, chapter

    def check_sheet(self, play: Play, caster: Caster) -> tuple[()]:
        for name in caster.sheet(Shelf).spellbook:
            find_plan(play, caster, name)
        return ()

    def fields(self, play: Play, caster: Caster | None) -> Iterator[Field]:
        yield choose(("sheet", "spellbook"), "Spellbook", spell_names(caster), "many")

    def source(self, play: Play, caster: Caster, spell: str | Plain, options: Plain) -> Source | None:
        if options.get("book"):
            if metamagic_in(options):
                raise Refusal("invalid", "options: a spell in a book is cast as it is written, with no more metamagic.")
            return FromBook(_written(play, caster, spell), signature=True, knows=())
        if isinstance(spell, str) and not (metamagic_in(options) or options.get("battery")):
            for plain in _prepared(caster):
                if spelling(plain["name"]) == spelling(spell):
                    return Prepared(msgspec.convert(plain, Plan), signature=True, knows=(), funded=True)
        return None

    def known_spells(self, play: Play, caster: Caster) -> list[str]:
        return [plain["name"] for plain in _prepared(caster)]

    def regained(self, play: Play, id: str) -> None:
        memory = play.creatures[id].memory
        play.remember(id, prepared=None, to_prepare=None)
        if plans := memory.get("to_prepare"):
            play.then([SetAside(plans=msgspec.convert(plans, tuple[Plan, ...]))], Scope(caster=id))


FEATURE = Spellbooks()
