"""Pricing and compiling Transform."""

from collections.abc import Iterator, Sequence
from typing import Any

from spellclock_rules.engine.access.rights import gm_only, owns
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.data import load
from spellclock_rules.engine.forms import Field
from spellclock_rules.engine.game import ConditionRule
from spellclock_rules.engine.words import spoken

from ...bestiary import choices_of, find_beast
from ...draft import Draft
from ...list_type import ListType, Part
from ...terms import CREATURES, ELEMENTS
from ...unleashing import lasting
from ...worth import shortfall
from . import changing, combining
from .limits import form_problems, target_problems
from .purchases import TABLES, Change, Shaping, Transformation

Parts = Sequence[Part[Transformation]]

_MATERIALS = tuple(name for name in ELEMENTS if name not in ("space", "time"))
_ADDING_UP = ("cr", "value")


class Transform(ListType[Transformation]):
    action = "Transform"
    buys = Transformation
    options = Shaping
    chapter = Chapter(changing.chapter, combining.chapter)
    conditions = load(__package__, "conditions.toml", dict[str, ConditionRule])
    sold_by = {
        **dict.fromkeys(("form", "keep_size", "cr", "strong_defenses", "splitting"), CREATURES),
        **dict.fromkeys(("object", "value"), _MATERIALS),
        **TABLES.sold_by,
    }

    def harmless(self, parts: Parts) -> bool:
        return not any(part.buys.force_change for part in parts)

    def price(self, part: Part[Transformation], draft: Draft) -> Iterator[tuple[str, int]]:
        own = list(_purchases(part.buys))
        yield from own
        if gp := part.buys.value:
            others = [one.buys for one in draft.by_type()[self] if one.name != part.name]
            spent = [max(1, sum(mp for _, mp in _purchases(buys))) for buys in others]
            yield f"worth {gp} gp", shortfall(gp, [*spent, *(mp for _, mp in own)])

    def problems(self, part: Part[Transformation], draft: Draft) -> Iterator[str]:
        parts = draft.by_type()[self]
        if part is not parts[0]:
            return
        change = _change(parts, draft)
        yield from form_problems(change)
        if sum(bool(one.buys.form) + bool(one.buys.object) for one in parts) > 1:
            yield "A spell makes one form or object at a time."
        if change.buys.gradual and not (change.buys.deanimate and change.buys.force_change):
            yield "A gradual death needs both De-animate and Force Change."

    def aim_problems(self, parts: Parts, draft: Draft, targets: tuple[str, ...]) -> Iterator[str]:
        """Asked only of the seat's own creatures, since the answer tells what a creature is."""
        play, change = draft.play, _change(parts, draft)
        if not (change.form or change.element or any(_plain_changes(change))):
            yield "Say what the target becomes: give the cast a 'form', or the design an 'object' or 'looks'."
        if play is None or draft.caster is None or change.buys.combining:
            return
        for creature in (play.creatures[id] for id in targets if id in play.creatures):
            if owns(play, creature):
                willing = change.suits(play, draft.caster.creature, creature)
                yield from target_problems(change, creature, willing, len(targets))

    def describe(self, part: Part[Transformation], draft: Draft) -> str:
        parts = draft.by_type()[self]
        if part is not parts[0]:
            return ""
        change = _change(parts, draft)
        kinds = " or ".join(spoken(subject) for subject in change.subjects if subject in CREATURES)
        into = change.form.name if change.form else change.buys.object or change.element
        into = into or (kinds and f"any {kinds} of up to CR {change.buys.cr or '1/2'}")
        does = [f"becomes {into}"] * bool(into) + list(_plain_changes(change))
        return f"{'Its' if change.buys.force_change else 'A willing'} target {', and '.join(does) or 'changes'}."

    def steps(self, parts: Parts, draft: Draft) -> Iterator[object]:
        yield changing.Reshape(change=_change(parts, draft), effect=lasting(draft, on="each"))

    def fields(self, part: Part[Transformation], draft: Draft) -> Iterator[Field]:
        if part.subject in CREATURES:
            choices = choices_of(draft.play, part.subject)
            yield Field(path=(*part.path, "form"), label="Form", kind="one", choices=choices)


def _purchases(buys: Transformation) -> Iterator[tuple[str, int]]:
    yield f"strong creature, CR {buys.cr}", 2 * buys.cr
    yield from ((spoken(name), mp * getattr(buys, name)) for name, mp in TABLES.switch_mp.items())
    yield "splitting", int(buys.splitting > 0)
    yield "alter age", 3 * abs(buys.age)


def _plain_changes(change: Change) -> Iterator[str]:
    buys = change.buys
    wording = {
        "looks": f"looks like {buys.looks}",
        "smaller": "shrinks",
        "age": f"is {abs(buys.age)} age categories {'older' if buys.age > 0 else 'younger'}",
        "manifest": "turns intangible, or tangible",
        "splitting": f"splits into {buys.splitting + 1}",
        "combining": "merges with another",
        "gradual": "takes 10d6 a round",
    }
    return (words for name, words in wording.items() if getattr(buys, name))


def _change(parts: Parts, draft: Draft) -> Change:
    """An enhancement counts for the whole spell, whichever list bought it."""
    merged: dict[str, Any] = {}
    for name in Transformation.__struct_fields__:
        if values := [value for part in parts if (value := getattr(part.buys, name))]:
            merged[name] = sum(values) if name in _ADDING_UP else values[0]
    buys, shaping = Transformation(**merged), draft.options(Shaping)
    if shaping.group_cr is not None and draft.play:
        gm_only(draft.play, "rate a group of forms")
    wanted = shaping.form or buys.form
    form = find_beast(draft.play, wanted) if wanted else None
    return Change(
        buys=buys,
        subjects=tuple(part.subject for part in parts),
        element=None if form else _element(parts, buys),
        form=form,
        group_cr=shaping.group_cr,
        unwilling=draft.unwilling,
        shifting=draft.caster is not None and draft.caster.is_specialist("Transform"),
    )


def _element(parts: Parts, buys: Transformation) -> str | None:
    """Of the list that names an object; or, for De-animate, that bought the change of element."""
    solid = [part for part in parts if part.subject in _MATERIALS]
    if not (solid and (buys.object or (buys.deanimate and not buys.gradual))):
        return None
    return max(solid, key=lambda part: (bool(part.buys.object), part.buys.different_element)).subject
