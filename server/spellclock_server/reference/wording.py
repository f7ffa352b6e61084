"""Types in plain words, such as "list of id (up to 20)"."""

from collections.abc import Callable
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from msgspec import Meta, Struct

from spellclock_protocol import frames, values
from spellclock_protocol.schema import module_notes

from .markdown import series, table

_NAMED = {
    name: getattr(values, name)
    for name in (
        *("Id", "Ids", "Name", "Words", "Text", "Amount", "Number", "Count", "Seconds", "Feet", "Elevation"),
        *("Initiative", "Square", "Point", "Size", "Alignment", "Direction"),
    )
} | {"Cursor": frames.Cursor}
"""The values that are spelled out once, and go by name everywhere else."""

_SIMPLE = {bool: "boolean", int: "integer", float: "decimal", str: "string", Any: "anything"}


class _Choice(NamedTuple):
    value: object


class Wording:
    def __init__(self, link: Callable[[type], str], steps: str) -> None:
        self._link = link
        self._steps = steps

    def of(self, annotation: Any) -> str:
        members = _members(annotation)
        names: dict[Any, str] = {}
        for name, named in _NAMED.items():
            if all(part in members and part not in names for part in _members(named)):
                names |= dict.fromkeys(_members(named), name.lower())
        return _either([names.get(member) or self._spell_out(member) for member in members])

    def glossary(self) -> str:
        notes = module_notes(values.__name__) | module_notes(frames.__name__)
        rows = [
            (name.lower(), _either([self._spell_out(member) for member in _members(named)]), notes.get(name, ""))
            for name, named in _NAMED.items()
        ]
        return table(("Word", "Is", "Notes"), rows)

    def _spell_out(self, annotation: Any) -> str:
        if isinstance(annotation, _Choice):
            return f"`{annotation.value}`"
        origin, args = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            return self._limited(*args[:2])
        if origin is dict:
            return "map" if args[1] is Any else f"map of {self.of(args[0])} to {self.of(args[1])}"
        if origin is tuple and args[-1] is not Ellipsis:
            parts = [self.of(arg) for arg in args]
            return f"{len(parts)} × {parts[0]}" if len(set(parts)) == 1 else f"[{', '.join(parts)}]"
        if origin is not None:
            return f"list of {self.of(args[0])}"
        if annotation is not Any and issubclass(annotation, Struct):
            return self._link(annotation)
        return _SIMPLE[annotation]

    def _limited(self, annotation: Any, meta: Meta) -> str:
        match meta.extra:
            case {"word": "steps"}:
                return self._steps
            case {"word": word}:
                return "formula" if word == "amount" else str(word)
            case {"must": must}:
                return f"string{_limits(meta)}; {must}"
        return self.of(annotation) + _limits(meta)


def _members(annotation: Any) -> list[Any]:
    """What a type allows, one alternative at a time. None is left out: such a field is simply optional."""
    if get_origin(annotation) in (Union, UnionType):
        return [one for member in get_args(annotation) if member is not NoneType for one in _members(member)]
    if get_origin(annotation) is Annotated and "form" in (annotation.__metadata__[-1].extra or ()):
        *rest, _ = get_args(annotation)
        return _members(Annotated[*rest] if len(rest) > 1 else rest[0])
    return list(map(_Choice, get_args(annotation))) if get_origin(annotation) is Literal else [annotation]


def _either(words: list[str]) -> str:
    # A decimal may be whole, so the integer beside it goes without saying.
    implied = {word.replace("decimal", "integer") for word in words if word.startswith("decimal")}
    return series([word for word in dict.fromkeys(words) if word not in implied], "or")


def _limits(meta: Meta) -> str:
    least = meta.min_length if meta.ge is None else meta.ge
    most = meta.max_length if meta.le is None else meta.le
    if most is None:
        return "" if least is None else f" (at least {least:,})"
    return f" (up to {most:,})" if least is None else f" ({least:,} to {most:,})"
