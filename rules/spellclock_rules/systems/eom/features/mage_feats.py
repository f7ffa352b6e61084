"""The feats that change a caster's pool, prices and DCs, and the bonus for expertise."""

from collections.abc import Iterator
from functools import lru_cache

from spellclock_protocol.records import Creature
from spellclock_protocol.values import Modifier
from spellclock_rules.engine.play import Play

from ..caster import EXPERTISE, Caster
from ..draft import Draft
from ..feature import Feature
from ..plan import Metamagic, feat_name
from ..terms import LISTS

FAMILIARITY_LEVEL = 15


class MageFeats(Feature):
    def feats(self, caster: Caster | None) -> Iterator[str]:
        yield from map(feat_name, Metamagic.__struct_fields__)
        yield from (f"{action} Specialist" for action in ("Abjure", "Evoke", "Heal", "Illusion", "Infuse"))
        yield from ("Extra Magic Points", "Extra Signature Spells", "Extra Spell List")
        for name in caster.lists if caster else ():
            yield f"Spell List Focus ({name})"
            if caster and caster.level >= FAMILIARITY_LEVEL:
                yield f"Spell List Familiarity ({name})"

    def pools(self, creature: Creature, pools: dict[str, int]) -> None:
        if creature.feats and "mp" in pools:
            caster = Caster(creature)
            pools["mp"] += caster.level * caster.feat("Extra Magic Points")

    def modifiers(self, play: Play, creature: Creature) -> Iterator[tuple[str, Modifier]]:
        for modifier in _expertise(tuple(creature.sheet.get("lists", ()))):
            yield "spell expertise", modifier

    def adjust(self, draft: Draft, caster: Caster) -> None:
        if not caster.feats:
            return
        if draft.parts and all(caster.feat("Spell List Focus", part.name) for part in draft.parts):
            draft.dc += 2
        if caster.level >= FAMILIARITY_LEVEL:
            draft.paid -= sum(
                part.mp >= 2 and caster.feat("Spell List Familiarity", part.name) > 0 for part in draft.parts
            )


@lru_cache(maxsize=256)
def _expertise(lists: tuple[str, ...]) -> tuple[Modifier, ...]:
    topics = [topic.lower() for name in lists for topic in LISTS[name]]
    known = tuple(topic for topic in dict.fromkeys(topics) if topics.count(topic) >= EXPERTISE)
    return tuple(Modifier(stat=skill, value=2, against=known) for skill in ("spellcraft", "knowledge") if known)


FEATURE = MageFeats()
