"""Carrying scrolls, potions and enchanted things, some of them secretly flawed."""

from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal, unknown

from ...engine.casting import lose_spell
from ...engine.chapter import Chapter
from ...engine.effects import end_effect, start_effect
from ...engine.play import Play
from ...engine.spell import spelling
from ...engine.step import NOWHERE, Aim, CreatureRoutine, Scope
from ...engine.steps.flow import Ask
from .sheet import MAX_ITEMS, Item, amend, sheet_of

chapter = Chapter()


def find_item(creature: Creature, wanted: str) -> tuple[str, Item]:
    """By id or by name."""
    items = sheet_of(creature).items
    for id in (wanted, *sorted(items)):
        if id in items and (id == wanted or spelling(items[id].name) == spelling(wanted)):
            return id, items[id]
    raise unknown("item", wanted, [item.name for item in items.values()], "not_found")


def on_scrolls(creature: Creature) -> list[str]:
    """The spells that it could read."""
    items = creature.sheet.get("items", {}).values()
    return [item["spell"] for item in items if "spell" in item and item["kind"] in ("scroll", "single_use")]


def check_pack(creature: Creature) -> None:
    if len(creature.sheet.get("items", ())) >= MAX_ITEMS:
        raise Refusal("limit", f"A sheet holds at most {MAX_ITEMS} items.")


def stow(play: Play, id: str, item_id: str, item: Item) -> None:
    items = sheet_of(play.creatures[id]).items
    if len(items) < MAX_ITEMS:
        amend(play, id, items=items | {item_id: item})
    else:
        play.tell("pack_full", "{creature} can carry no more, and leaves {item}.", id, audience="owner", item=item.name)


def discard(play: Play, id: str, item_id: str) -> None:
    items = sheet_of(play.creatures[id]).items
    amend(play, id, items={other: item for other, item in items.items() if other != item_id})


def _flaw(item_id: str) -> str:
    return f"flaw.{item_id}"


def spoil(play: Play, item_id: str, item: Item) -> None:
    """Its owner reads the sheet, so the flaw is kept in an effect that only the GM sees."""
    note = Workings(secret=True, text="Its making failed. Remove this effect to make it sound.")
    start_effect(play, NOWHERE, f"Flawed: {item.name}"[:100], note, Aim(), None, id=_flaw(item_id), quiet=True)


@chapter.step
class Expend(CreatureRoutine, frozen=True, kw_only=True, tag="mage_expend"):
    """Use an item up. A sound one does its work; the GM says what a flawed one does."""

    item: str
    then: tuple[object, ...] = ()

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.subject or ""
        item, flawed = sheet_of(play.subject(scope)).items.get(self.item), _flaw(self.item) in play.effects
        if item and item.kind != "enchanted":
            discard(play, id, self.item)
            end_effect(play, _flaw(self.item), None)
        if item and not flawed:
            play.then(self.then, scope)
            return
        lose_spell(play, scope.effect or "")
        if item:
            harm = "poisoned or cursed" if item.kind == "potion" else "cursed"
            question = Ask(text=f"Its making failed, and it may be {harm}. What happens?")
            play.then([question], Scope(subject=id, name=item.name, secret=True))
