"""Forms: the one way to describe commands, steps and a system's choices, so that a client needs no rules."""

from typing import Any, Literal

from spellclock_protocol.values import Shape


class Choice(Shape, frozen=True, kw_only=True):
    value: Any
    label: str
    cost: int | None = None
    problem: str | None = None
    """Why this caster cannot take it."""


Kind = Literal[
    "one", "many", "parts", "switch", "number", "amount", "text", "prose", "word", "id", "square", "origin",
    "list", "map", "record", "step", "command", "design", "loose",
]  # fmt: skip
"""`docs/writing-a-system.md` says what each is."""


class Field(Shape, frozen=True, kw_only=True):
    path: tuple[str, ...] = ()
    """Where its value goes in the map being built, such as ["lists", "Evoke Fire", "damage"]."""
    label: str = ""
    kind: Kind
    choices: tuple[Choice, ...] = ()
    least: int | None = None
    most: int | None = None
    cost: int | None = None
    """Of a switch, or of each step of a number."""
    help: str | None = None
    of: str | None = None
    """The kind of word, the kind of record that an id names, or the record's key."""
    item: "Field | None" = None
    """Each item of a list, or each value of a map."""
    key: "Field | None" = None
    required: bool = False
    default: int | str | bool | None = None


class Section(Shape, frozen=True, kw_only=True):
    title: str
    fields: tuple[Field, ...]


class Form(Shape, frozen=True, kw_only=True, omit_defaults=False):
    """The choices open to what has been filled in so far. Ask again after each change, as more may open."""

    sections: tuple[Section, ...]
