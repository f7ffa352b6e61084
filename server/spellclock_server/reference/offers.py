"""Every command and step of every system in the catalog, grouped by who adds it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from spellclock_protocol.commands.table import Redo, Undo
from spellclock_rules import catalog

from .markdown import codes, series

_OURS = ("spellclock_protocol", "spellclock_rules")


class Owner(NamedTuple):
    layer: str
    """`games` or `systems`."""
    name: str


@dataclass
class Item:
    shape: type[Struct]
    players: bool = False
    query: bool = False
    systems: tuple[str, ...] = ()
    """The systems whose tables have it."""


class Group(NamedTuple):
    title: str
    items: list[Item]

    def limits(self, item: Item) -> str:
        """A sentence for an item that fewer tables have than its group's title suggests."""
        narrower = any(len(other.systems) > len(item.systems) for other in self.items)
        return f"Only on {series(codes(item.systems))} tables." if narrower else ""


def owner_of(module: str) -> Owner | None:
    """The base game or magic system that a module is part of."""
    match module.split("."):
        case ["spellclock_rules", "games" | "systems" as layer, name, *_]:
            return Owner(layer, name)
        case [top, *_] if top not in _OURS and (system := _third_parties().get(top)):
            return Owner("systems", system)
    return None


def source_files() -> dict[str, Path]:
    """The modules of the rules and of every other distribution's system, by name."""
    found = {}
    for top in map(import_module, ["spellclock_rules", *_third_parties()]):
        for folder in map(Path, getattr(top, "__path__", ())):
            for path in folder.rglob("*.py"):
                name = ".".join([top.__name__, *path.relative_to(folder).with_suffix("").parts])
                found[name.removesuffix(".__init__")] = path
        if top.__file__ and top.__file__.endswith(".py"):
            found[top.__name__] = Path(top.__file__)
    return found


def _third_parties() -> dict[str, str]:
    """The top-level modules and packages that other distributions' systems are made of, each with its system."""
    found: dict[str, str] = {}
    for name in catalog.system_names():
        rules = catalog.ruleset(name)
        offers = [part for offer in rules.commands.values() for part in (offer.shape, offer.handler)]
        for part in (type(rules.system), type(rules.game), *offers, *rules.steps.values()):
            if (top := part.__module__.partition(".")[0]) not in _OURS:
                found.setdefault(top, name)
    return found


def commands() -> list[Group]:
    def of(system: str) -> list[Item]:
        offers = catalog.ruleset(system).commands.values()
        # Undo and redo are the log's business, so no ruleset offers them.
        return [*(Item(offer.shape, offer.players, offer.query) for offer in offers), Item(Undo), Item(Redo)]

    return _grouped(of, _topic)


def steps() -> list[Group]:
    def of(system: str) -> list[Item]:
        return [Item(step) for step in catalog.ruleset(system).steps.values() if not step.internal]

    return _grouped(of, lambda _: "Steps on every table")


def _topic(shape: type) -> str:
    return (import_module(shape.__module__).__doc__ or "").partition(".")[0]


def _grouped(items_of: Callable[[str], Iterable[Item]], topic: Callable[[type], str]) -> list[Group]:
    items: dict[type, Item] = {}
    for system in catalog.system_names():
        for item in items_of(system):
            items.setdefault(item.shape, item).systems += (system,)
    groups: dict[Owner, list[Item]] = defaultdict(list)
    for item in sorted(items.values(), key=lambda item: str(item.shape.__struct_config__.tag)):
        groups[owner_of(item.shape.__module__) or Owner("", topic(item.shape))].append(item)
    return [Group(_title(owner, groups[owner]), groups[owner]) for owner in sorted(groups)]


def _title(owner: Owner, items: list[Item]) -> str:
    if owner.layer == "systems":
        return f"{catalog.system(owner.name).title} (`{owner.name}`)"
    if owner.layer == "games":
        systems = sorted({system for item in items for system in item.systems})
        return f"Base game {owner.name} ({', '.join(codes(systems))})"
    return owner.name
