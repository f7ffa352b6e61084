"""A spell that goes off without being cast: a contingency's, a glyph's or a potion's."""

from typing import Literal, Self

from msgspec.structs import replace

from spellclock_protocol.records import Magic
from spellclock_protocol.values import Area

from ..engine.chapter import Chapter
from ..engine.play import Play
from ..engine.space.aiming import anchored, victims
from ..engine.spell import Spell
from ..engine.step import Aim, Routine, Scope

chapter = Chapter()

Recipient = Literal["caster", "other", "subject"]


@chapter.step
class HeldSpell(Routine, frozen=True, kw_only=True, tag="held_spell"):
    """Runs a spell's steps under its own name and magic."""

    name: str
    magic: Magic
    steps: tuple[object, ...] = ()
    values: dict[str, int] = {}
    area: Area | None = None
    on: Recipient
    """The holder's `caster`; the `other` who set it off; or a living `subject`, who casts it on itself alone."""

    @classmethod
    def of(cls, spell: Spell, on: Recipient) -> Self:
        area = None if on == "subject" and spell.range != 0 else spell.area
        return cls(name=spell.name, magic=spell.magic, steps=spell.steps, values=spell.values, area=area, on=on)

    def run(self, play: Play, scope: Scope) -> None:
        id = {"caster": scope.caster, "other": scope.other, "subject": scope.subject}[self.on]
        if id is None or id not in play.creatures or (self.on == "subject" and play.creatures[id].health == "dead"):
            return
        caster = id if self.on == "subject" else scope.caster
        own = Scope(caster=caster, name=self.name, magic=self.magic, values=self.values, depth=scope.depth)
        play.then(self.steps, own.but(aim=self._aim(play, id)))

    def _aim(self, play: Play, id: str) -> Aim:
        area, creature = self.area, play.creatures[id]
        if area and self.on == "subject":
            return Aim(targets=(id,), area=anchored(play, replace(area, anchor=id)))
        if area is None or area.radius is None or creature.at is None:
            return Aim(targets=(id,))
        area = replace(area, anchor=id) if self.on == "caster" else replace(area, origin=creature.at, map=creature.map)
        return Aim(area=area, targets=victims(play, Aim(area=area)))
