"""A spell being worked out: read, priced, and fitted to its caster. Drafting changes nothing."""

from collections.abc import Iterator
from typing import Any, TypeVar

from spellclock_protocol.reading import read
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Plain, Shape

from ...engine.play import Play
from ...engine.spell import Item
from ...engine.vocabulary import read_sent
from ...engine.words import span, spoken
from ...games.d20.concentration import Miscast
from . import general
from .caster import Caster, fields_of
from .delivery import Manner
from .list_type import ListType, Part
from .plan import SECONDS, Plan
from .registry import features, find_list
from .source import TWO_ROUNDS, Source

S = TypeVar("S", bound=Shape)


class Draft:
    def __init__(
        self, source: Source, play: Play | None = None, caster: Caster | None = None, options: Plain | None = None
    ) -> None:
        """Without a table or a caster it is still priced, as for the library."""
        self.source = source
        self.plan = plan = source.plan
        self.play = play
        self.caster = caster
        self._options = options or {}
        self.manner = self.options(Manner)
        self.unwilling = self.manner.unwilling
        self.parts = _read_parts(play, plan)
        self._by_type: dict[ListType[Any], list[Part[Any]]] = {}
        for part in self.parts:
            self._by_type.setdefault(part.type, []).append(part)
        for part in self.parts:
            part.items = self.price(part)
        self.general = self._price_general()
        self.cost = sum(part.mp for part in self.parts) + sum(item.cost for item in self.general)
        self.name = plan.name or self.notation[:100]
        self.paid = self.cost
        self.caster_level = self.limit = caster.level if caster else 0
        self.caps: dict[str, int | None] = {}
        self.dc = 10 + (self.cost - plan.intense) // 2 + plan.intense
        self.seconds = 0 if source.signature or plan.quicken else TWO_ROUNDS
        """The casting time; 0 is one action."""
        self.verbal, self.somatic = not plan.silent, not plan.still
        self.on_begin: list[object] = []
        """Steps on the caster as the casting begins. `Fizzle` loses the spell."""
        if caster:
            self._fit(caster)

    def _fit(self, caster: Caster) -> None:
        self.dc += caster.modifier("cha")
        self.caps = {part.type.family: caster.cap(part.type.family) for part in self.parts if not part.type.skill}
        for feature in features():
            feature.adjust(self, caster)
        self.source.adjust(self, caster)

    def drop_components(self) -> None:
        """For a power that needs no words or gestures, and so cannot be spoiled by armour."""
        self.verbal = self.somatic = False
        self.on_begin = [step for step in self.on_begin if not isinstance(step, Miscast)]

    def options(self, shape: type[S]) -> S:
        return fields_of(self._options, shape)

    def by_type(self) -> dict[ListType[Any], list[Part[Any]]]:
        return self._by_type

    @property
    def harmless(self) -> bool:
        return all(type.harmless(parts) for type, parts in self.by_type().items())

    def price(self, part: Part[Any]) -> list[Item]:
        lines = [(label, mp) for label, mp in part.type.price(part, self) if mp]
        if not lines:
            lines = [("the least in a combined spell", 1) if len(self.parts) > 1 else ("cantrip", 0)]
        return [Item(label=f"{part.name}: {label}", cost=mp) for label, mp in lines]

    def _price_general(self) -> list[Item]:
        plan = self.plan
        items = list(general.reach_items(plan))
        usual = general.DURATION_MP[plan.duration]
        if usual:
            mp = max((type.duration_price(self, usual) for type in self.by_type()), default=usual)
            items.append(Item(label=f"Duration, {span(SECONDS[plan.duration])}", cost=mp))
        so_far = sum(part.mp for part in self.parts) + sum(item.cost for item in items)
        return items + general.metamagic_items(plan, so_far, self.source.signature)

    @property
    def items(self) -> tuple[Item, ...]:
        return (*(item for part in self.parts for item in part.items), *self.general)

    @property
    def notation(self) -> str:
        gen = sum(item.cost for item in self.general)
        return "/".join([*(f"{part.name} {part.mp}" for part in self.parts), f"Gen {gen}"])

    @property
    def description(self) -> str:
        sentences = [part.type.describe(part, self) for part in self.parts]
        reach = next(filter(None, (part.type.reach(part, self) for part in self.parts)), None)
        return " ".join(filter(None, [self.plan.text, *sentences, general.describe(self.plan, self.cost, reach)]))

    def flaws(self) -> Iterator[str]:
        """The rules that the design breaks, whoever casts it."""
        yield from general.problems(self.plan)
        for part in self.parts:
            plain = part.type.buys()
            for purchase in plain.__struct_fields__:
                bought = getattr(part.buys, purchase) != getattr(plain, purchase)
                if bought and not part.type.offers(part.subject, purchase):
                    yield f"{part.name} does not offer {spoken(purchase)}."
            yield from part.type.problems(part, self)

    def problems(self) -> Iterator[str]:
        yield from self.flaws()
        if self.caster:
            yield from self.source.problems(self, self.caster)
            for feature in features():
                yield from feature.problems(self, self.caster)

    def aim_problems(self, targets: tuple[str, ...]) -> Iterator[str]:
        for type, parts in self.by_type().items():
            yield from type.aim_problems(parts, self, targets)


def _read_parts(play: Play | None, plan: Plan) -> list[Part[Any]]:
    parts: dict[str, Part[Any]] = {}
    for written, purchases in plan.lists.items():
        type, name, subject = find_list(written)
        if name in parts:
            raise Refusal("invalid", f"spell: lists names {name} twice.")
        where = f"spell: lists.{name}"
        buys = read_sent(play, purchases, type.buys, where) if play else read(purchases, type.buys, where)
        parts[name] = Part(type, name, subject, buys, ("lists", written))
    return list(parts.values())
