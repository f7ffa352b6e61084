"""Pricing and compiling Infuse."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta

from spellclock_protocol.definitions import Trigger
from spellclock_protocol.values import Modifier, word
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.forms import Field
from spellclock_rules.engine.steps.bodily import TemporaryHitPoints
from spellclock_rules.engine.steps.flow import Ask
from spellclock_rules.engine.words import count, spoken
from spellclock_rules.games.d20.terms import SKILLS

from ...draft import Draft
from ...drawing import choose
from ...gripping import Hold, grip
from ...list_type import Part
from ...plan import Mp
from ...terms import MAGICAL_SKILLS
from ...unleashing import lasting, resisted
from . import attacks, auras, hastening
from .attacks import Shifts
from .auras import Infused, Realign
from .hastening import Hasten
from .purchases import TABLES, Infusing, Purchases, TableMp


class Infusion(Purchases, frozen=True, kw_only=True):
    skill: Annotated[str, word("skill")] | None = None
    skill_bonus: Annotated[TableMp, Meta(description="The MP spent on the skill.")] = 0
    time: Literal["bonus_attack", "bonus_action", "burst", "bonus_round"] | None = None
    more_bursts: Annotated[Mp, Meta(description="Each adds a round to a burst of time.")] = 0
    grow_plants: Annotated[Mp, Meta(description="Each ages plants by a day.")] = 0
    aura: Annotated[Mp, Meta(description="MP spent only to make the aura stronger.")] = 0
    no_aura: Annotated[bool, Meta(description="From 6 MP, the aura changes what Heal and Abjure take it for.")] = False


class Infuse(Infusing[Infusion]):
    action = "Infuse"
    buys = Infusion
    chapter = Chapter(attacks.chapter, auras.chapter, hastening.chapter)
    conditions = auras.CONDITIONS | TABLES.conditions

    def harmless(self, parts: Sequence[Part[Infusion]]) -> bool:
        return True

    def price(self, part: Part[Infusion], draft: Draft) -> Iterator[tuple[str, int]]:
        buys = part.buys
        yield from super().price(part, draft)
        yield from (("skill", buys.skill_bonus), ("plant growth", buys.grow_plants), ("aura", buys.aura))
        if buys.time:
            yield spoken(buys.time), TABLES.haste[buys.time].mp
        yield "more bursts", 2 * buys.more_bursts

    def problems(self, part: Part[Infusion], draft: Draft) -> Iterator[str]:
        buys, own = part.buys, TABLES.scores.get(part.subject, ())
        if buys.ability:
            yield from self.score_problems(part)
            if self.scores(part) and not self._ability_bonus(part):
                yield f"{part.name} needs {self._handicap(part) + 1} MP to raise that, not {buys.ability}."
        if buys.skill in MAGICAL_SKILLS:
            yield f"Infuse cannot help a magical skill such as {spoken(buys.skill).title()}."
        elif buys.skill and own and SKILLS.get(buys.skill) not in own:
            yield f"{part.name} helps the skills of {' and '.join(own)}, and {spoken(buys.skill).title()} is not one."
        if buys.skill_bonus and not buys.skill:
            yield f"{part.name} needs a 'skill' for its bonus."
        if buys.skill and not buys.skill_bonus and buys.ability:
            yield f"{part.name} gives a skill bonus free only as a cantrip; spend at least 1 MP on it."
        if buys.more_bursts and buys.time != "burst":
            yield f"{part.name} needs a burst of time before it can add more."
        if buys.aura and buys.no_aura:
            yield f"{part.name} cannot both strengthen its aura and leave it out."

    def describe(self, part: Part[Infusion], draft: Draft) -> str:
        buys = part.buys
        gives = [f"{one.value:+} {spoken(one.stat).title()}" for one in self._modifiers(part)]
        gives += [count(TABLES.hit_points[buys.hit_points], "temporary hit point")] * (part.subject == "nature")
        gives += map(spoken, buys.shifts)
        gives += [hastening.describe(buys.time, 1 + buys.more_bursts)] if buys.time else []
        gives += [f"{count(buys.grow_plants, 'day')} of growth to plants"] * bool(buys.grow_plants)
        gives += [auras.describe(part.subject, part.mp)] * (not buys.no_aura)
        wielded = f" It acts on {buys.weapon or 'natural and spell attacks'}." * bool(buys.attack or buys.shifts)
        return f"{part.name} gives {', '.join(gives) or 'nothing'}.{wielded}"

    def fields(self, part: Part[Infusion], draft: Draft) -> Iterator[Field]:
        yield from super().fields(part, draft)
        if own := TABLES.scores.get(part.subject):
            skills = [name for name, score in SKILLS.items() if score in own and name not in MAGICAL_SKILLS]
            yield choose((*part.path, "skill"), "Skill", skills, name=lambda skill: spoken(skill).title())

    def steps(self, parts: Sequence[Part[Infusion]], draft: Draft) -> Iterator[object]:
        aura = tuple((part.subject, part.mp) for part in parts if not part.buys.no_aura)
        shifts = tuple((name, one) for part in parts for name in part.buys.shifts for one in part.buys.wielded)
        then: list[object] = [Infused(auras=aura).kept()] if aura else []
        then += [Shifts(given=shifts).kept()] if shifts else []
        for part in parts:
            buys = part.buys
            if part.subject == "nature":
                then.append(TemporaryHitPoints(amount=TABLES.hit_points[buys.hit_points], linked=True))
            if buys.time:
                then.append(Hasten(way=buys.time, bursts=1 + buys.more_bursts))
            if buys.grow_plants:
                yield Ask(text=f"Ordinary plants here grow by {count(buys.grow_plants, 'day')}, for good.")
        realign = (Realign(),) * any(mp >= auras.MODERATE for _, mp in aura)
        modifiers = tuple(one for part in parts for one in self._modifiers(part))
        effect = lasting(draft, modifiers=modifiers, then=(*then, *realign), on_end=realign)
        borders = (Trigger(on="enters", then=realign), Trigger(on="leaves", then=realign)) if realign else ()
        yield grip(draft, resisted(draft, "will", [Hold(effect=effect)], harmless=True), reactions=borders)

    def _handicap(self, part: Part[Infusion]) -> int:
        """An element with two scores works as if less were spent."""
        return len(self.scores(part)) if len(TABLES.scores.get(part.subject, ())) > 1 else 0

    def _ability_bonus(self, part: Part[Infusion]) -> int:
        return TABLES.ability[max(0, part.buys.ability - self._handicap(part))]

    def _modifiers(self, part: Part[Infusion]) -> Iterator[Modifier]:
        buys = part.buys
        if bonus := self._ability_bonus(part):
            yield from (Modifier(stat=score, value=bonus, type="enhancement") for score in self.scores(part))
        if buys.skill:
            bonus = TABLES.skill[buys.skill_bonus] - 2 * (len(TABLES.scores.get(part.subject, ())) > 1)
            times = 2 if SKILLS.get(buys.skill) == "str" else 1
            yield Modifier(stat=buys.skill, value=bonus * times, type="enhancement")
        yield from buys.attack_modifiers(TABLES.attack[buys.attack])
