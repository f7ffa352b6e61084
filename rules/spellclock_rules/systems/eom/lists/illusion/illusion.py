"""Pricing and compiling Illusion."""

from collections.abc import Iterator, Sequence

from spellclock_protocol.refusal import unknown
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.forms import Field
from spellclock_rules.mechanics.illusions import MakeIllusion

from ...caster import Caster
from ...draft import Draft
from ...list_type import ListType, Part
from ...terms import ALIGNMENTS, ELEMENTS
from ...unleashing import lasting_unless_resisted
from . import disbelief, distortion, handling, seemings
from .distortion import distortion_of
from .seemings import COMPLEX, HIDERS, INTENSIFIERS, QUALITIES, SENSE_OF, SIMPLE, STANDARD, Seeming, grade_of, use_of

_AURAS = ("magic", *ALIGNMENTS, *ELEMENTS)
_GRADED = [element for element in ELEMENTS if element not in INTENSIFIERS]
_DISTORTIONS = ("space", "time")


class Illusion(ListType[Seeming]):
    action = "Illusion"
    buys = Seeming
    sold_by = {
        "quality": [element for element in _GRADED if element != "death"],
        "use": (*HIDERS, *seemings.CLASSICS),
        "auras": ("death",),
        "free": _GRADED,
    }
    chapter = Chapter(disbelief.chapter, distortion.chapter, handling.chapter)

    def harmless(self, parts: Sequence[Part[Seeming]]) -> bool:
        return not any(part.subject in (*_DISTORTIONS, "force") for part in parts)

    def price(self, part: Part[Seeming], draft: Draft) -> Iterator[tuple[str, int]]:
        if part.subject in INTENSIFIERS:
            first = min((one.subject for one in draft.by_type()[self]), key=(*INTENSIFIERS, *ELEMENTS).index)
            yield ("intensify", 4) if part.subject == first else ("extra intensity", 1)
            return
        prices, grade = seemings.prices_of(part), grade_of(part)
        lines = [(f"{aura} aura {steps:+}", prices[abs(steps)]) for aura, steps in part.buys.auras.items()]
        lines = lines or [(QUALITIES[grade], prices[grade])]
        if part.buys.free:  # It escapes even the 1 MP that each list of a combined spell costs.
            lines = [(label, max(1, mp)) for label, mp in lines]
            lines.append(("Illusion Specialist", -max(mp for _, mp in lines)))
        yield from lines

    def problems(self, part: Part[Seeming], draft: Draft) -> Iterator[str]:
        for aura in part.buys.auras:
            if aura not in _AURAS:
                raise unknown("aura", aura, _AURAS)
        parts = draft.by_type()[self]
        senses = {seemings.sense_of(one) for one in parts}
        if part.subject in INTENSIFIERS and SENSE_OF[part.subject] not in senses:
            yield f"{part.name} intensifies an illusion of {SENSE_OF[part.subject]}, and the spell has none."
        if part.subject == "nature" and grade_of(part) and "touch" not in senses:
            yield f"{part.name} gives substance to an illusion of touch, and the spell has none."
        if part.subject in HIDERS and use_of(part) == "create":
            yield f"{part.name} hides and disguises; it cannot create."
        if use_of(part) == "blur" and (seemings.sense_of(part) != "sight" or grade_of(part) < STANDARD):
            yield "Blurring takes a standard illusion of sight."
        if part.buys.free and grade_of(part) > (most := _free_grade(part, parts)):
            earned = f"a {QUALITIES[most]} one" if most else "none"
            yield f"{part.name} asks for a free {QUALITIES[grade_of(part)]} effect, and the spell earns {earned}."
        elif part.buys.free and not grade_of(part):
            yield f"{part.name} is taken free, so it needs a quality."

    def requirements(self, part: Part[Seeming], draft: Draft, caster: Caster) -> Iterator[str]:
        if part.subject in ("force", "nature") and not caster.knows(create := f"Create {part.subject.title()}"):
            yield f"{part.name} needs the list {create}, which {caster.name} does not know."
        if part.buys.free:
            yield from caster.lacks_specialty("Illusion", "A free effect")

    def describe(self, part: Part[Seeming], draft: Draft) -> str:
        return seemings.describe(part)

    def fields(self, part: Part[Seeming], draft: Draft) -> Iterator[Field]:
        for aura in _AURAS if part.subject == "death" else ():
            path, help = (*part.path, "auras", aura), "One, two or three steps cost 1, 3 or 5 MP."
            yield Field(path=path, label=f"{aura.capitalize()} aura", kind="number", least=-3, most=3, help=help)

    def steps(self, parts: Sequence[Part[Seeming]], draft: Draft) -> Iterator[object]:
        distorting = [part for part in parts if part.subject in _DISTORTIONS and grade_of(part)]
        distort = distortion_of(
            draft.name,
            space=next((grade_of(part) for part in distorting if part.subject == "space"), 0),
            text=" ".join(map(seemings.describe, distorting)),
        )
        lingering = tuple(SENSE_OF[part.subject] for part in parts if part.subject in INTENSIFIERS)
        marks = (MakeIllusion(lingering=lingering), seemings.figment_of(parts, draft.plan.feet).kept())
        yield lasting_unless_resisted(
            draft,
            "will",
            # An illusion that fills an area is disbelieved, not resisted.
            harmless=self.harmless(parts) or (draft.plan.has_area and not draft.plan.anchored),
            text=" ".join(filter(None, [draft.plan.text[:1000], *map(seemings.describe, parts)]))[:2000],
            modifiers=tuple(one for part in parts for one in seemings.modifiers_of(part)),
            conditions=("invisible",) * any(map(seemings.makes_invisible, parts)),
            tags=("illusion",),
            # Naming a figment or a disguise to everyone would give it away.
            discreet=any(use_of(part) in ("create", "disguise") and seemings.sense_of(part) for part in parts),
            then=(*marks, distort) if distorting else marks,
        )


def _free_grade(part: Part[Seeming], parts: Sequence[Part[Seeming]]) -> int:
    """The best effect that a specialist may add from this list, given those that are paid for."""
    paid = [grade_of(one) for one in parts if not one.buys.free]
    earned = STANDARD if paid.count(COMPLEX) >= 2 else SIMPLE if sum(grade >= STANDARD for grade in paid) >= 2 else 0
    return max(0, earned - (part.subject in _DISTORTIONS))
