"""Structs as entries on a page, each linked to those it uses."""

from collections import Counter
from collections.abc import Iterable
from inspect import get_annotations
from typing import NamedTuple, TypeGuard

import msgspec
from msgspec import NODEFAULT, Struct
from msgspec.inspect import multi_type_info
from msgspec.structs import FieldInfo, fields

from spellclock_protocol.schema import field_notes, structs_in, summary

from .markdown import anchor, blocks, table
from .offers import Group, owner_of
from .wording import Wording


class Entry(NamedTuple):
    file: str
    label: str
    heading: str


class Index:
    """Where each struct is described. It is described once, on the first page that claims it."""

    def __init__(self) -> None:
        self.entries: dict[type, Entry] = {}

    def claim(self, file: str, shapes: Iterable[type[Struct]]) -> list[type[Struct]]:
        """Give these an entry in `file`, and return those that had none."""
        fresh = [shape for shape in dict.fromkeys(shapes) if shape not in self.entries]
        namesakes = Counter(anchor(_label(shape)) for shape in fresh)
        taken = {anchor(entry.heading) for entry in self.entries.values() if entry.file == file}
        for shape in fresh:
            heading = label = _label(shape)
            owner = owner_of(shape.__module__)
            if anchor(label) in taken or (owner and namesakes[anchor(label)] > 1):
                heading += f" ({owner.name if owner else shape.__module__.rpartition('.')[2]})"
            taken.add(anchor(heading))
            self.entries[shape] = Entry(file, label, heading)
        return fresh

    def claim_parts(self, file: str, shapes: Iterable[type[Struct]]) -> list[type[Struct]]:
        """Claim the structs that these hold or build on, and return them in alphabetical order."""
        parts = [info.cls for info in structs_in(multi_type_info(list(shapes)))]
        bases = [base for part in parts for base in part.__mro__[1:] if _has_fields(base)]
        return self.claim(file, sorted([*parts, *bases], key=lambda shape: (shape.__name__, shape.__module__)))


class Page:
    def __init__(self, index: Index, file: str) -> None:
        self._index = index
        self._file = file
        self.wording = Wording(self.link, steps="list of [step](steps.md)")

    def link(self, shape: type) -> str:
        file, label, heading = self._index.entries[shape]
        return f"[{label}]({'' if file == self._file else file}#{anchor(heading)})"

    def entry(self, shape: type[Struct], *remarks: str, level: int = 3) -> str:
        """A heading, what the struct is for, and its fields."""
        heading = f"{'#' * level} {self._index.entries[shape].heading}"
        base = next((base for base in shape.__bases__ if _has_fields(base)), None)
        own = [field for field in fields(shape) if base is None or field.name in get_annotations(shape)]
        inherits = f"It has the fields of {self.link(base)}{', and these:' if own else '.'}" if base else ""
        notes = field_notes(shape)
        rows = [
            (_name(field), self.wording.of(field.type), f"{notes.get(field.name, '')} {_default(field)}".strip())
            for field in own
        ]
        lead = " ".join(filter(None, [*remarks, summary(shape), inherits]))
        return blocks(heading, lead, table(("Field", "Type", "Notes"), rows))

    def entries(self, shapes: Iterable[type[Struct]], level: int = 3) -> str:
        return blocks(*(self.entry(shape, level=level) for shape in shapes))

    def contents(self, groups: Iterable[Group]) -> str:
        return "\n".join(
            f"- **{group.title}:** {', '.join(self.link(item.shape) for item in group.items)}" for group in groups
        )


def _label(shape: type[Struct]) -> str:
    tag = shape.__struct_config__.tag
    return shape.__name__ if tag in (None, shape.__name__) else f"`{tag}`"


def _has_fields(base: type) -> TypeGuard[type[Struct]]:
    return issubclass(base, Struct) and bool(base.__struct_fields__)


def _name(field: FieldInfo) -> str:
    return f"**`{field.encode_name}`**" if field.required else f"`{field.encode_name}`"


def _default(field: FieldInfo) -> str:
    if field.default is NODEFAULT or not field.default:
        return ""
    return f"Default `{msgspec.json.encode(field.default).decode()}`."
