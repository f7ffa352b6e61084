"""Spellweave: spells that grow from round to round, and spells that join into one."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from spellclock_protocol.records import Effect, Magic
from spellclock_protocol.values import Id, Shape
from spellclock_rules.engine.access.rights import find_effect
from spellclock_rules.engine.casting import draw
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effect_state import EffectState
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.spell import Spell
from spellclock_rules.engine.step import CreatureRoutine, Routine, Scope
from spellclock_rules.engine.subjects import effects_by
from spellclock_rules.engine.words import span

from ..caster import Caster
from ..delivery import LASTS
from ..draft import Draft
from ..feature import Feature
from ..plan import DAY
from ..unleashing import CASTING

chapter = Chapter()

ROUND = 6
RISING_ROUNDS = 3


class Weaving(Shape, frozen=True, kw_only=True):
    weave: Annotated[Id | None, Meta(description="With Spellweave, the running spell that this one joins.")] = None


class Woven(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "woven"

    first_cast: int


@chapter.step
class Swell(CreatureRoutine, frozen=True, kw_only=True, tag="eom_swell"):
    second: int
    """Of the casting's last round."""
    mp: int
    run_of: int
    """How many rounds of ever dearer spells it makes."""

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.subject or ""
        play.remember(id, spellweave=[self.second, self.mp, self.run_of])
        if self.run_of > 1:
            draw(play, id, "mp", -1)
            play.tell("spellweave", "{creature}'s magic grows, and gives back 1 MP.", id, audience="owner")


@chapter.step
class Interweave(Routine, frozen=True, kw_only=True, tag="eom_interweave"):
    """Follows the new spell's own steps."""

    older: str

    def run(self, play: Play, scope: Scope) -> None:
        older, now = play.effects.get(self.older), play.state.clock.seconds
        if older is None or older.magic is None or scope.magic is None:
            return
        own = effects_by(play, scope.caster or "")
        alike = {id: one for id, one in own.items() if _where(one) == _where(older) and one.ends and not one.trigger}
        old = [id for id, one in alike.items() if (one.began, one.magic) == (older.began, older.magic)]
        new = [id for id, one in alike.items() if (one.began, one.magic) == (now, scope.magic) and id not in old]
        if not new:
            play.tell("unwoven", "{source} lies elsewhere, and joins no spell.", scope.caster, scope, audience="owner")
            return
        magic, last = _joined(older.magic, scope.magic), own[new[0]]
        for id in (*old, *new):
            woven = Woven.of(own[id]) or Woven(first_cast=own[id].began)
            ends = min(last.ends or now, woven.first_cast + DAY)
            name = "".join((last.name.partition(" (")[0], *own[id].name.partition(" (")[1:]))
            values = own[id].values | {CASTING: last.values[CASTING]}
            play.change_effect(id, name=name, magic=magic, began=now, ends=ends, place=last.place, values=values)
            woven.store(play, id)
        play.tell("woven", "{source} joins {older}.", scope.caster, scope, audience="owner", older=older.name)


def _where(effect: Effect) -> object:
    return effect.target, effect.area, () if effect.area else effect.inside


def _joined(older: Magic, newer: Magic) -> Magic:
    lists = Counter[str](older.details["lists"])
    lists.update(newer.details["lists"])
    sums = {name: older.details.get(name, 0) + newer.details[name] for name in ("mp", "intense")}
    tags = tuple(dict.fromkeys((*older.tags, *newer.tags)))
    return replace(newer, level=sums["mp"] // 2, tags=tags, details=sums | {"lists": dict(lists)})


class Spellweave(Feature):
    options, chapter = Weaving, chapter

    def adjust(self, draft: Draft, caster: Caster) -> None:
        if draft.play is None or not caster.feat("Spellweave") or draft.source.from_item:
            return
        now = draft.play.state.clock.seconds
        second, mp, run_of = caster.creature.memory.get("spellweave", (now, 0, 0))
        run_of = run_of + 1 if 0 < now - second <= ROUND and draft.cost > mp else 1
        draft.dc += 2 * (run_of > RISING_ROUNDS)
        draft.on_begin.append(Swell(second=now + max(0, draft.seconds - ROUND), mp=draft.cost, run_of=run_of))

    def problems(self, draft: Draft, caster: Caster) -> Iterator[str]:
        if draft.play is None or (id := draft.options(Weaving).weave) is None:
            return
        older = find_effect(draft.play, id)
        yield from caster.lacks("Spellweave")
        if older.caster != draft.play.id_of(caster.creature) or not (older.ends and LASTS in older.values):
            yield f"Spellweave joins one of {caster.name}'s own running spells, and {older.name} is not one."
        elif (lasts := older.values[LASTS]) != draft.plan.seconds:
            yield f"Spellweave joins spells of one duration, not {span(lasts)} and {span(draft.plan.seconds)}."

    def finish(self, draft: Draft, caster: Caster, spell: Spell) -> Spell:
        older = draft.options(Weaving).weave
        return replace(spell, steps=(*spell.steps, Interweave(older=older))) if older else spell


FEATURE = Spellweave()
