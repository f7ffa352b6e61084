"""Changing one's signature spells, which takes eight hours."""

import msgspec
from msgspec.structs import replace

from spellclock_protocol.commands import Command
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_protocol.values import DesignMap, Id, Name, SpellName
from spellclock_rules.engine.access.rights import own
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.play import Play
from spellclock_rules.mechanics.learning import Learn

from ..caster import MAX_DESIGNS, Caster
from ..drafting import find_plan
from ..feature import Feature
from ..stored import as_written, begin_study

chapter = Chapter()

HOURS = 8


class SignatureLearn(Command, frozen=True, kw_only=True, tag="signature.learn"):
    """Spend eight hours to make a spell a signature spell. The caster must be able to cast it."""

    caster: Id
    spell: SpellName | DesignMap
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
        raise unknown("signature spell", command.forget, caster.signatures)
    play.insist(as_written(play, plan, caster).problems())
    design = None if isinstance(command.spell, str) else msgspec.to_builtins(replace(plan, name=None))
    learned = Learn(spell=plan.name, design=design, into="signature", forget=command.forget)
    sheet, most = learned.sheet_of(caster.creature), caster.most_signatures
    if len(sheet.get("designs", ())) > MAX_DESIGNS:
        raise Refusal("limit", f"A sheet holds at most {MAX_DESIGNS} designs.")
    count = len(sheet["signature"])
    play.rule(count <= most, f"{caster.name} may have {most} signature spells, not {count}. Name one to 'forget'.")
    begin_study(play, command.caster, "Study", "learning a signature spell", HOURS * 3600, learned)


class Signatures(Feature):
    chapter = chapter


FEATURE = Signatures()
