"""Which fields of a record players see. The projection itself is asked, with a record that has every field."""

from collections.abc import Iterator
from typing import Any

from msgspec import inspect as types
from msgspec import to_builtins
from msgspec.structs import replace

from spellclock_protocol.events import SPECTATOR, Viewer
from spellclock_protocol.state import KINDS
from spellclock_protocol.values import Plain

from ..projection.visibility import visible_part
from .markdown import codes, series

_WORD = "word"
"""Every string in a sample, so that its keys and ids all match each other."""
_OWNER = Viewer(owns=frozenset({_WORD}))
_HIDING = ("concealed", "veiled", "secret_end")
"""Fields that would hide others; a sample leaves them at their defaults."""
_SHOWING: dict[str, dict[str, Any]] = {"effects": {"kind": "contingency", "shared": False}}


def who_sees(kind: str) -> tuple[str, str]:
    """What any player may see of such a record, and what its owner sees as well."""
    record = replace(_sample(types.type_info(KINDS[kind])), **_SHOWING.get(kind, {}))
    public = list(visible_part(kind, record, SPECTATOR) or ())
    owned = visible_part(kind, record, _OWNER) or {}
    private = [name for name in owned if name not in public]
    withheld = list(_missing(to_builtins(record), owned))
    if len(withheld) < len(private) / 4:  # The few exceptions are quicker to read.
        return _listed(public), f"all but {_listed(withheld)}" if withheld else "all"
    return _listed(public) or "nothing", _listed(private)


def _listed(names: list[str]) -> str:
    return series(codes(names))


def _missing(whole: Plain, seen: Plain) -> Iterator[str]:
    for name, value in whole.items():
        if name not in seen:
            yield name
        elif isinstance(value, dict):
            yield from (f"{name}.{inner}" for inner in _missing(value, seen[name]))


def _sample(info: types.Type) -> Any:
    match info:
        case types.StructType():
            return info.cls(**{field.name: _sample(field.type) for field in info.fields if field.name not in _HIDING})
        case types.Metadata():
            return _sample(info.type)
        case types.UnionType():
            return _sample(info.types[0])
        case types.LiteralType():
            return info.values[0]
        case types.TupleType():
            return tuple(map(_sample, info.item_types))
        case types.CollectionType():
            return (_sample(info.item_type),)
        case types.DictType():
            return {_WORD: _sample(info.value_type)}
        case types.BoolType():
            return True
        case types.IntType() | types.FloatType():
            return 7
    return _WORD
