"""A spell held inside another: Contingency's, and a spell glyph's."""

from typing import Literal

from msgspec.structs import replace

from ...engine.chapter import Chapter
from ...engine.play import Play
from ...engine.space.aiming import victims
from ...engine.spell import Spell
from ...engine.step import Aim, Routine, Scope

chapter = Chapter()


@chapter.step
class Companion(Routine, frozen=True, kw_only=True, tag="companion_spell"):
    """Lets the held spell go, at its caster or at whoever set it off."""

    spell: Spell
    on: Literal["caster", "other"]

    def run(self, play: Play, scope: Scope) -> None:
        id, spell = scope.caster if self.on == "caster" else scope.other, self.spell
        if id is None or id not in play.creatures:
            return
        own = Scope(caster=scope.caster, name=spell.name, magic=spell.magic, values=spell.values, depth=scope.depth)
        play.then(spell.steps, own.but(aim=self._aim(play, id)))

    def _aim(self, play: Play, id: str) -> Aim:
        area, creature = self.spell.area, play.creatures[id]
        if area is None or area.radius is None or creature.at is None:
            return Aim(targets=(id,))
        aim = Aim(
            area=replace(area, anchor=id)
            if self.on == "caster"
            else replace(area, origin=creature.at, map=creature.map)
        )
        return replace(aim, targets=victims(play, aim))


def holding(spell: Spell, companion: Companion) -> Spell:
    """The held spell takes the place of the holder's own steps, such as a glyph's blast."""
    return replace(spell, steps=(companion,), seconds=max(spell.seconds, companion.spell.seconds))
