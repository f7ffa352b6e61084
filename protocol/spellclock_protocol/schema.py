"""The protocol's types as JSON Schema. `python -m spellclock_protocol.schema` prints that of frames."""

import ast
import inspect
import json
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
    (root,), definitions = components([shape])
    return root | {"$defs": definitions}


def components(shapes: Iterable[Any]) -> tuple[list[Plain], dict[str, Plain]]:
    """The schema of each type, and the `$defs` that they share. `AnyStep` is left open: steps belong to the rules."""
    shapes = list(shapes)
    structs = structs_in(types.multi_type_info(shapes))
    schemas, definitions = msgspec.json.schema_components([*shapes, *(struct.cls for struct in structs)])
    for struct, reference in zip(structs, schemas[len(shapes) :], strict=True):
        notes, properties = field_notes(struct.cls), resolve(definitions, reference)["properties"]
        for field in struct.fields:
            if field.name in notes:
                properties[field.encode_name]["description"] = notes[field.name]
    step = {"type": "object", "properties": {"do": {"type": "string"}}, "required": ["do"]}
    return list(schemas[: len(shapes)]), definitions | {"AnyStep": step}


def resolve(definitions: dict[str, Plain], schema: Plain) -> Plain:
    """What a `$ref` points at, or the schema itself if it is none."""
    return definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def print_schema(schema: Plain) -> None:
    # Escaped to ASCII, so that no console's encoding can spoil it.
    print(json.dumps({"$schema": "https://json-schema.org/draft/2020-12/schema"} | schema, indent=2))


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
    try:
        return ast.parse(inspect.getsource(sys.modules[module]))
    except (OSError, TypeError):  # Another distribution's system may be installed without its source.
        return ast.parse("")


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


if __name__ == "__main__":
    from .command_schema import frames_schema

    print_schema(frames_schema())
