"""Changing one's signature spells, which takes eight hours."""

from typing import ClassVar

import msgspec
from msgspec.structs import replace

from spellclock_protocol.commands import Command
from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_protocol.values import Id, Name, Plain
from spellclock_rules.engine.access.rights import check_able, own
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effects import start_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.spell import spelling
from spellclock_rules.engine.step import Routine, Scope
from spellclock_rules.engine.subjects import effects_by
from spellclock_rules.engine.timing.downtime import DOWNTIME

from ..caster import MAX_DESIGNS, Caster
from ..draft import Draft
from ..drafting import find_plan
from ..feature import Feature
from ..source import Source

chapter = Chapter()

HOURS = 8
_STUDYING = "learning a signature spell"


class SignatureLearn(Command, frozen=True, kw_only=True, tag="signature.learn"):
    """Spend eight hours to make a spell a signature spell. The caster must be able to cast it."""

    caster: Id
    spell: Name | Plain
    """A name, or a design with a `name`."""
    forget: Name | None = None
    """The signature spell that it replaces."""


@chapter.command(SignatureLearn, players=True)
def learn(play: Play, command: SignatureLearn) -> None:
    caster = Caster(own(play, command.caster))
    plan = find_plan(play, caster, command.spell)
    if plan.name is None:
        raise Refusal("invalid", "spell: a signature spell needs a 'name'.")
    if command.forget and not caster.is_signature(command.forget):
        raise unknown("signature spell", command.forget, caster.creature.sheet.get("signature", ()))
    for problem in Draft(Source(plan, signature=True), play, caster).problems():
        play.rule(False, problem)
    design = None if isinstance(command.spell, str) else msgspec.to_builtins(replace(plan, name=None))
    learned = Learned(name=plan.name, design=design, forget=command.forget)
    sheet, most = learned.sheet_of(caster.creature), caster.most_signatures
    if len(sheet.get("designs", ())) > MAX_DESIGNS:
        raise Refusal("limit", f"A sheet holds at most {MAX_DESIGNS} designs.")
    count = len(sheet["signature"])
    play.rule(count <= most, f"{caster.name} may have {most} signature spells, not {count}. Name one to 'forget'.")
    check_able(play, caster.creature, "concentrate")
    play.rule(caster.creature.turn is None, f"{caster.name} cannot study in a fight.")
    busy = any(_STUDYING in effect.tags for effect in effects_by(play, command.caster).values())
    play.rule(not busy, f"{caster.name} is already {_STUDYING}.")
    workings = Workings(on_expire=(learned,), dismissible=True, tags=(_STUDYING, DOWNTIME))
    start_effect(play, Scope(caster=command.caster), "Study", workings, command.caster, HOURS * 3600)


@chapter.step
class Learned(Routine, frozen=True, kw_only=True, tag="signature_learned"):
    per_creature: ClassVar[bool] = True
    name: str
    design: Plain | None = None
    forget: str | None = None

    def sheet_of(self, creature: Creature) -> Plain:
        sheet, name = creature.sheet, spelling(self.name)
        kept = [one for one in sheet.get("signature", ()) if spelling(one) not in (name, spelling(self.forget or ""))]
        if self.design is not None:
            others = {one: plan for one, plan in sheet.get("designs", {}).items() if spelling(one) != name}
            sheet = sheet | {"designs": others | {self.name: self.design}}
        return sheet | {"signature": [*kept, self.name]}

    def run(self, play: Play, scope: Scope) -> None:
        play.change(scope.subject or "", sheet=self.sheet_of(play.subject(scope)))
        play.tell("learned", "{creature} has made {spell} its own.", scope.subject, audience="owner", spell=self.name)


class Signatures(Feature):
    chapter = chapter


FEATURE = Signatures()
