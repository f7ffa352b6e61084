"""Pricing and compiling Charm."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from spellclock_protocol.definitions import Trigger
from spellclock_protocol.values import Id, Shape
from spellclock_rules.engine.access.rights import find, gm_only, name_of
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.space.bodies import feet_between
from spellclock_rules.engine.steps.flow import Each

from ...draft import Draft
from ...list_type import Part
from . import confusion, feeling, moods, reach, waking
from .feeling import Feel, Shun
from .moods import STEADY, Attitude, Mood, Soften
from .reach import Approach, MindList, MindPurchases, is_subtle
from .tables import TABLES

Level = Literal["weak", "moderate", "strong"]

_LEVELS = {"weak": 1, "moderate": 2, "strong": 3}
_WEIGH = (Each(who="other", then=(Soften(),)),)
_BORDERS = (Trigger(on="entering", then=(Shun(),)), *(Trigger(on=on, then=_WEIGH) for on in ("enters", "leaves")))


class Charming(MindPurchases, frozen=True, kw_only=True):
    anger: Level | None = None
    calm: Level | None = None
    confusion: Literal["weak"] | None = None
    courage: Level | None = None
    daze: Level | None = None
    fear: Level | None = None
    happiness: Level | None = None
    sleep: Level | None = None
    attitude_only: Annotated[
        bool, Meta(description="Anger or happiness changes attitude, with no rage or laughter.")
    ] = False

    @property
    def emotions(self) -> dict[str, str]:
        return {name: level for name in TABLES.emotions if (level := getattr(self, name))}


class CharmOptions(Shape, frozen=True, kw_only=True):
    about: Annotated[Id | None, Meta(description="Whom anger or happiness is about. Left out, the caster.")] = None
    attitude: Annotated[
        Attitude | None, Meta(description="For the GM: how the victim felt before. Left out, it goes by sides.")
    ] = None


class Charm(MindList[Charming]):
    action = "Charm"
    buys = Charming
    options = CharmOptions
    chapter = Chapter(reach.chapter, moods.chapter, feeling.chapter, confusion.chapter, waking.chapter)

    def harmless(self, parts: Sequence[Part[Charming]]) -> bool:
        return all(name in STEADY for part in parts for name in part.buys.emotions)

    def price(self, part: Part[Charming], draft: Draft) -> Iterator[tuple[str, int]]:
        parts = draft.by_type()[self]
        earlier = parts[: [one.name for one in parts].index(part.name)]
        free = not any("weak" in one.buys.emotions.values() for one in earlier)
        for name, level in part.buys.emotions.items():
            if level == "weak" and free:
                free = False
            else:
                yield f"{level} {name}", TABLES.emotion_mp[level]
        yield from super().price(part, draft)

    def problems(self, part: Part[Charming], draft: Draft) -> Iterator[str]:
        emotions = part.buys.emotions
        if not emotions:
            yield f"{part.name} needs an emotion: {', '.join(TABLES.emotions)}."
        for one, other in TABLES.inimical:
            if one in emotions and other in emotions:
                yield f"{part.name} cannot cause both {one} and {other}."

    def aim_problems(self, parts: Sequence[Part[Charming]], draft: Draft, targets: tuple[str, ...]) -> Iterator[str]:
        play, caster, options = draft.play, draft.caster, draft.options(CharmOptions)
        if play and options.attitude:
            gm_only(play, "say how a creature feels")
        if play and caster and options.about:
            about = find(play, options.about)
            if (feet := feet_between(caster.creature, about) or 0) > draft.plan.feet:
                yield f"{draft.name} reaches {draft.plan.feet} ft, and {name_of(play, about)} is {feet} ft away."

    def describe(self, part: Part[Charming], draft: Draft) -> str:
        emotions = " and ".join(f"{level} {name}" for name, level in part.buys.emotions.items()) or "nothing"
        struggles = not (is_subtle(draft) or self.harmless([part]))
        saves = " A save each round lowers it a step." * struggles
        return f"{self.describe_reach(part, draft)}, causes {emotions}.{saves}"

    def steps(self, parts: Sequence[Part[Charming]], draft: Draft) -> Iterator[object]:
        yield self.reaching(draft, [self._approach(part, draft) for part in parts], _BORDERS)

    def _approach(self, part: Part[Charming], draft: Draft) -> Approach:
        options = draft.options(CharmOptions)
        levels = {name: _LEVELS[level] for name, level in part.buys.emotions.items()}
        mood = Mood(levels=levels, subtle=is_subtle(draft), attitude_only=part.buys.attitude_only)
        feel = Feel(mood=mood, effect=self.effect(draft), about=options.about, attitude=options.attitude)
        kinds, saved = self.kinds(part, draft), replace(feel, saved=True)
        return Approach(kinds=kinds, harmless=self.harmless([part]), tags=tuple(levels), fail=(feel,), success=(saved,))
