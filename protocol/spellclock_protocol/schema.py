"""The protocol's types as JSON Schema. `python -m spellclock_protocol.schema` prints the frames' schema."""

import ast
import inspect
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any

import msgspec
from msgspec import inspect as types

from .values import Plain


def json_schema(shape: Any) -> Plain:
    """The schema of a struct or a union of structs, with every docstring as a `description`."""
    schema = msgspec.json.schema(shape)
    for struct in structs_in([types.type_info(shape)]):
        definition = _definition(schema["$defs"], struct.cls)
        notes = field_notes(struct.cls)
        for field in struct.fields:
            if field.name in notes:
                definition["properties"][field.encode_name]["description"] = notes[field.name]
    return schema


def structs_in(infos: Iterable[types.Type]) -> list[types.StructType]:
    """Every struct that these types are or hold, in the order met."""
    found: dict[type, types.StructType] = {}

    def visit(info: types.Type) -> None:
        if isinstance(info, types.StructType):
            if info.cls in found:
                return
            found[info.cls] = info
        for part in _parts(info):
            visit(part)

    for info in infos:
        visit(info)
    return list(found.values())


def summary(shape: type) -> str:
    """A class's own docstring, on one line."""
    return _one_line(shape.__dict__.get("__doc__") or "")


def field_notes(shape: type) -> dict[str, str]:
    """The docstring under each field, inherited ones included. A field declared again starts afresh."""
    notes: dict[str, str] = {}
    for base in reversed(shape.__mro__):
        if issubclass(base, msgspec.Struct) and base is not msgspec.Struct:
            notes = {name: note for name, note in notes.items() if name not in inspect.get_annotations(base)}
            notes |= _class_notes(base.__module__).get(base.__name__, {})
    return notes


def module_notes(module: str) -> dict[str, str]:
    """The docstring under each of a module's aliases and constants."""
    return dict(_notes(_source(module)))


@cache
def _class_notes(module: str) -> dict[str, dict[str, str]]:
    return {node.name: dict(_notes(node)) for node in _source(module).body if isinstance(node, ast.ClassDef)}


def _source(module: str) -> ast.Module:
    # Python throws attribute docstrings away, so they are read from the source.
    return ast.parse(inspect.getsource(sys.modules[module]))


def _notes(node: ast.ClassDef | ast.Module) -> Iterator[tuple[str, str]]:
    for pair in pairwise(node.body):
        match pair:
            case (
                ast.AnnAssign(target=ast.Name(id=name)) | ast.Assign(targets=[ast.Name(id=name)]),
                ast.Expr(value=ast.Constant(value=str(note))),
            ):
                yield name, _one_line(note)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _parts(info: types.Type) -> Iterable[types.Type]:
    match info:
        case types.StructType():
            return [field.type for field in info.fields]
        case types.UnionType():
            return info.types
        case types.TupleType():
            return info.item_types
        case types.Metadata():
            return [info.type]
        case types.CollectionType():
            return [info.item_type]
        case types.DictType():
            return [info.value_type]
    return []


def _definition(definitions: dict[str, Plain], shape: type) -> Plain:
    # msgspec files a struct under its full path when two share a name.
    return definitions.get(shape.__name__) or definitions[f"{shape.__module__}.{shape.__qualname__}"]


if __name__ == "__main__":
    from .frames import ClientFrame, ServerFrame

    print(msgspec.json.format(msgspec.json.encode(json_schema(ClientFrame | ServerFrame))).decode())
