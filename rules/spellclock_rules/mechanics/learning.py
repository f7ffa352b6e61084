"""Study that ends in a change to the student's sheet."""

from spellclock_protocol.records import Creature
from spellclock_protocol.values import Plain

from ..engine.chapter import Chapter
from ..engine.play import Play
from ..engine.spell import spelling
from ..engine.step import CreatureRoutine, Scope

chapter = Chapter()


@chapter.step
class Learn(CreatureRoutine, frozen=True, kw_only=True, tag="learn"):
    """It changes the sheet as that is by then, so that edits made during the study are kept."""

    spell: str
    design: Plain | None = None
    """Filed under the sheet's `designs`."""
    into: str | None = None
    """The list on the sheet that gains the spell's name."""
    forget: str | None = None
    """The name in that list that gives way."""

    def sheet_of(self, creature: Creature) -> Plain:
        sheet, name = creature.sheet, spelling(self.spell)
        if self.design is not None:
            others = {one: design for one, design in sheet.get("designs", {}).items() if spelling(one) != name}
            sheet = sheet | {"designs": others | {self.spell: self.design}}
        if self.into:
            kept = [one for one in sheet.get(self.into, ()) if spelling(one) not in (name, spelling(self.forget or ""))]
            sheet = sheet | {self.into: [*kept, self.spell]}
        return sheet

    def run(self, play: Play, scope: Scope) -> None:
        play.change(scope.subject or "", sheet=self.sheet_of(play.subject(scope)))
        play.tell("learned", "{creature} has learned {spell}.", scope.subject, audience="owner", spell=self.spell)
