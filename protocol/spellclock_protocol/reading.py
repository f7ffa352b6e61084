"""Turns outside data into typed values, or into a refusal that names the field."""

import re
from collections.abc import Collection
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from .effort import FEW, expect
from .refusal import Refusal, hint

T = TypeVar("T")

MAX_NESTING = 32
_LARGEST_NUMBER = 2**53 - 1  # JavaScript rounds beyond this.

_PROBLEM = re.compile(r"(?P<what>.*?)(?: - at (?:`key` in )?`\$\.?(?P<path>[^`]*)`)?", re.DOTALL)
_UNKNOWN_FIELD = re.compile(r"Object contains unknown field `(.*)`", re.DOTALL)
_MISSING_FIELD = re.compile(r"Object missing required field `(.*)`")
_UNKNOWN_CHOICE = re.compile(r"Invalid enum value '(.*)'", re.DOTALL)


def read(data: object, shape: type[T], where: str) -> T:
    """`data` as a `shape`. `where` names it in the refusal."""
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise Refusal("invalid", _explain(str(error), shape, where)) from None


def check_plain(value: object, depth: int = 0) -> None:
    """Refuse what JSON, msgpack and JavaScript would not all read alike."""
    if isinstance(value, dict):
        for key in value:
            if not isinstance(key, str) or key == "__proto__":
                raise Refusal("invalid", f"{key!r:.100} cannot be a field's name.")
        items: Collection[object] = value.values()
    elif type(value) is list or type(value) is tuple:
        items = value
    elif isinstance(value, (int, float)):
        if not -_LARGEST_NUMBER <= value <= _LARGEST_NUMBER:
            raise Refusal("invalid", "Numbers must be finite and smaller than 2^53.")
        return
    elif isinstance(value, str) or value is None:
        return
    else:
        raise Refusal("invalid", f"Send text, numbers, lists and maps, not {type(value).__name__}.")
    if depth >= MAX_NESTING:
        raise Refusal("limit", f"Lists and maps may nest {MAX_NESTING} deep at most.")
    if depth or len(items) > FEW:
        expect(len(items))
    for item in items:
        if type(item) is not str and not (type(item) is int and 0 <= item <= _LARGEST_NUMBER):
            check_plain(item, depth + 1)


def _explain(error: str, shape: type, where: str) -> str:
    problem = _PROBLEM.fullmatch(error)
    assert problem is not None
    what, path = problem["what"], problem["path"] or ""
    place = f"{where}: {path}" if path else where
    types = _types_at(shape, path)
    if field := _UNKNOWN_FIELD.fullmatch(what):
        names = [f.encode_name for t in types if isinstance(t, inspect.StructType) for f in t.fields]
        return f"{place} has no field {field[1][:100]!r}.{hint(field[1], names)}"
    if field := _MISSING_FIELD.fullmatch(what):
        return f"{place} needs the field {field[1]!r}."
    if choice := _UNKNOWN_CHOICE.fullmatch(what):
        names = [str(value) for t in types if isinstance(t, inspect.LiteralType) for value in t.values]
        return f"{place} cannot be {choice[1][:100]!r}.{hint(choice[1], names)}"
    if "matching regex" in what:
        what = next((t.extra["must"] for t in types if isinstance(t, inspect.Metadata) and t.extra), what)
    return f"{place}: {what[0].lower()}{what[1:].replace('`', '').rstrip('.')}."


def _types_at(shape: type, path: str) -> list[inspect.Type]:
    """The types allowed at a path such as `modifiers[0].stat`."""
    types = _alternatives(inspect.type_info(shape))
    for name in re.findall(r"\[[^]]*\]|[^.[]+", path):
        inner: list[Any] = []
        for outer in types:
            if isinstance(outer, inspect.StructType):
                inner += [field.type for field in outer.fields if field.encode_name == name]
            elif isinstance(outer, inspect.CollectionType):
                inner.append(outer.item_type)
            elif isinstance(outer, inspect.DictType):
                inner.append(outer.value_type)
        types = [one for some in inner for one in _alternatives(some)]
    return types


def _alternatives(info: inspect.Type) -> list[inspect.Type]:
    if isinstance(info, inspect.UnionType):
        return [one for member in info.types for one in _alternatives(member)]
    if isinstance(info, inspect.Metadata):
        return [info, *_alternatives(info.type)] if "must" in (info.extra or ()) else _alternatives(info.type)
    return [info]
