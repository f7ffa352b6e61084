"""Lantern magic: a lamplighter burns oil to cast, and may flare the lantern for more power at twice the oil."""

from collections.abc import Iterator

from msgspec.structs import replace

from spellclock_protocol.commands.effects import SpellCast
from spellclock_protocol.records import Creature, Magic
from spellclock_protocol.values import Name, Plain, Shape, Square
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effect_state import EffectState
from spellclock_rules.engine.forms import Field
from spellclock_rules.engine.list_system import ListSystem
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.spell import Design, Item, Spell
from spellclock_rules.engine.spell_list import ListedSpell, SpellList
from spellclock_rules.engine.spellbook import compile_spell
from spellclock_rules.engine.step import Scope, Step
from spellclock_rules.engine.steps.bodily import Damage
from spellclock_rules.games.d20 import GAME
from spellclock_rules.games.d20.numbers import ability_modifier

OIL = "oil"
FLARE_LEVELS = 2

chapter = Chapter()


class Sheet(Shape, frozen=True, kw_only=True):
    doused: bool = False
    """The lantern is out, and no spell can be cast."""


class Options(Shape, frozen=True, kw_only=True):
    variant: Name | None = None
    flare: bool = False
    """Twice the oil, for two more caster levels."""


class Embers(EffectState, frozen=True, kw_only=True):
    key = "embers"

    at: Square | None = None
    rounds: int


@chapter.step
class Smoulder(Step, frozen=True, kw_only=True, tag="smoulder"):
    """In `each_round`: 1 fire damage, and 1 more for each round that the subject has stayed where it is."""

    def run(self, play: Play, scope: Scope) -> None:
        if scope.effect and (effect := play.effects.get(scope.effect)):
            at, embers = play.subject(scope).at, Embers.of(effect)
            rounds = embers.rounds + 1 if embers and embers.at == at else 1
            Embers(at=at, rounds=rounds).store(play, scope.effect)
            play.then([Damage(amount=rounds, type="fire")], scope)


class Lanterns(ListSystem[ListedSpell, Options]):
    name = "lanterns"
    title = "Lantern magic"
    game = GAME
    chapter = chapter
    classes = ("lamplighter",)
    spells = SpellList(__name__, ListedSpell)
    sheet = Sheet
    options = Options

    def pools(self, play: Play, creature: Creature) -> dict[str, int]:
        level = self.caster_level(creature)
        return {OIL: 3 * level} if level else {}

    def price(self, play: Play, caster: Creature | None, spell: ListedSpell, options: Options) -> Design:
        items = [Item(label=spell.name, cost=spell.cost)]
        items += [Item(label="Flare", cost=spell.cost)] if options.flare else []
        cost = sum(item.cost for item in items)
        return Design(
            name=spell.name,
            cost=cost,
            items=tuple(items),
            notation=spell.notation(),
            description=spell.description(),
            dc=10 + spell.written.level + ability_modifier(caster, "wis") if caster else None,
            problems=tuple(self._problems(play, caster, spell, cost)) if caster else (),
        )

    def _problems(self, play: Play, caster: Creature, spell: ListedSpell, cost: int) -> Iterator[str]:
        if spell.name not in self.known_spells(play, caster):
            yield f"{caster.name} does not know {spell.name}."
        if caster.sheet.get("doused"):
            yield f"{caster.name}'s lantern is out."
        if cost > (left := caster.pools[OIL].value if OIL in caster.pools else 0):
            yield f"{spell.name} burns {cost} oil, and {caster.name} has {left}."

    def compile(self, play: Play, caster: Creature, cast: SpellCast, spell: ListedSpell, options: Options) -> Spell:
        design = self.price(play, caster, spell, options)
        for problem in design.problems:
            play.rule(False, problem)
        level = max(1, self.caster_level(caster)) + (FLARE_LEVELS if options.flare else 0)
        magic = Magic(system=self.name, level=spell.written.level, caster_level=level, dc=design.dc)
        chosen = replace(cast, options={"variant": spell.variant(options.variant)})
        return replace(compile_spell(play, spell.written, magic, chosen), cost={OIL: design.cost})

    def spell_fields(self, play: Play, caster: Creature | None, spell: ListedSpell, design: Plain) -> list[Field]:
        return [*spell.variant_fields(), Field(path=("flare",), label="Flare", kind="switch", cost=spell.cost)]


SYSTEM = Lanterns()
