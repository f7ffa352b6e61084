"""Reads from the rules' source which values an expression may have, without running it.

It follows literals, `a if c else b`, `+`, `|`, f-strings, variables, constants, parameters, and properties that give a
map. Any other part becomes a `GAP`.
"""

import ast
import inspect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import Any

GAP = "…"


class Unreadable(Exception):
    """The reference would be incomplete, so it is not made."""


class Sources:
    def __init__(self, files: Mapping[str, Path]) -> None:
        """`files` is by module name."""
        self._texts = {module: path.read_text("utf-8") for module, path in sorted(files.items())}
        self._functions = cache(self._parse)

    def functions(self, containing: str) -> Iterator["Function"]:
        """The functions and methods whose source has this text. The other modules are not even parsed."""
        for module, text in self._texts.items():
            if containing in text:
                yield from (function for function, own in self._functions(module) if containing in own)

    def calls(self, name: str) -> Iterator["Call"]:
        """Every call of a function or method with this name."""
        for function in self.functions(f"{name}("):
            for node in function.nodes():
                match node:
                    case ast.Call(func=ast.Name(id=called) | ast.Attribute(attr=called)) if called == name:
                        yield Call(function, node)

    def calls_of(self, target: Any) -> list["Call"]:
        """Every call of this module-level function."""
        return [call for call in self.calls(target.__name__) if call.function.look_up(call.node.func) is target]

    def _parse(self, module: str) -> list[tuple["Function", str]]:
        lines, found = self._texts[module].split("\n"), []
        for top in ast.parse(self._texts[module]).body:
            owner, members = (top.name, top.body) if isinstance(top, ast.ClassDef) else (None, [top])
            for node in members:
                if isinstance(node, ast.FunctionDef):
                    text = "\n".join(lines[node.lineno - 1 : node.end_lineno])
                    found.append((Function(self, module, owner, node), text))
        return found


@dataclass(frozen=True)
class Call:
    function: "Function"
    """The one that makes the call."""
    node: ast.Call

    def arguments(self, target: Any) -> dict[str, ast.expr]:
        """By parameter name, leaving out `self` and any `**`."""
        names = [name for name in inspect.signature(target).parameters if name != "self"]
        return dict(zip(names, self.node.args, strict=False)) | {
            one.arg: one.value for one in self.node.keywords if one.arg
        }

    def unreadable(self, what: str) -> Unreadable:
        return Unreadable(
            f"{self.function.module}, line {self.node.lineno}: the reference cannot read {what}. "
            "Write it out in the call, or in a variable or constant; see docs/writing-a-system.md."
        )


@dataclass(frozen=True)
class Function:
    sources: Sources
    module: str
    class_name: str | None
    node: ast.FunctionDef
    caller: Call | None = None
    """Its parameters are those of this one call. Left out, of any."""
    reading: frozenset[tuple[ast.FunctionDef, str]] = frozenset()
    """The variables being read, so that one defined by itself ends."""

    def nodes(self) -> list[ast.AST]:
        return _walk(self.node)

    def look_up(self, node: ast.expr) -> Any:
        """What a name, or a module's attribute, means at the top of this module."""
        match node:
            case ast.Name(id=name):
                return vars(import_module(self.module)).get(name)
            case ast.Attribute(value=outer, attr=name) if inspect.ismodule(module := self.look_up(outer)):
                return getattr(module, name, None)
        return None

    def callers(self) -> list[Call]:
        if self.caller or self.class_name:
            return [self.caller] if self.caller else []
        return self.sources.calls_of(self.look_up(ast.Name(self.node.name)))

    def has_parameter(self, name: str) -> bool:
        return any(isinstance(node, ast.arg) and node.arg == name for node in self.nodes())

    def assigned(self, name: str) -> Iterator[ast.expr]:
        """The expressions that plain assignments give to a variable."""
        for node in self.nodes():
            match node:
                case (
                    ast.Assign(targets=[target], value=value) | ast.AnnAssign(target=target, value=ast.expr() as value)
                ):
                    yield from _unpacked(target, value, name)

    def values(self, node: ast.expr) -> list[Any]:
        """What it may be. A map is given as the possible values under each of its keys."""
        match node:
            case ast.Constant(value=value):
                return [value]
            case ast.IfExp():
                return self.values(node.body) + self.values(node.orelse)
            case ast.JoinedStr():
                return ["".join(map(str, parts)) for parts in product(*map(self.values, node.values))]
            case ast.FormattedValue(format_spec=None):
                return self.values(node.value)
            case ast.BinOp(op=ast.Add() | ast.BitOr()):
                return _joined(self.values(node.left), self.values(node.right))
            case ast.Tuple():
                return [tuple(value for item in node.elts for value in self.values(item))]
            case ast.Dict():
                return [_merged([self._entry(key, value) for key, value in zip(node.keys, node.values, strict=True)])]
            case ast.Subscript(value=table) | ast.Call(func=ast.Attribute(value=table, attr="get"), args=[_]):
                maps = self.values(table)
                found = [value for one in maps if isinstance(one, dict) for some in one.values() for value in some]
                found += [GAP] * any(not isinstance(one, dict) or GAP in one for one in maps)
                return found + [None] * isinstance(node, ast.Call)
            case ast.Name(id=name) if (self.node, name) not in self.reading:
                return _distinct(replace(self, reading=self.reading | {(self.node, name)})._variable(name))
            case ast.Attribute(attr=name):
                return self._property(name) or _constant(self.look_up(node))
        return [GAP]

    def entries(self, node: ast.expr) -> dict[Any, list[Any]]:
        """Every key that a map may have, with its possible values."""
        return _merged(self.values(node))

    def _entry(self, key: ast.expr | None, value: ast.expr) -> Any:
        if key is None:
            return self.entries(value)
        return {name: self.values(value) for name in self.values(key)}

    def _variable(self, name: str) -> list[Any]:
        assigned = list(self.assigned(name))
        found = [value for node in assigned for value in self.values(node)]
        if self.has_parameter(name):
            found += self._parameter(name)
        other_bindings = -len(assigned)
        for node in self.nodes():
            match node:
                case ast.Name(id=bound, ctx=ast.Store()) if bound == name:
                    other_bindings += 1
                case ast.AugAssign(target=ast.Name(id=bound)) if bound == name:
                    other_bindings -= 1
                    longer = _joined(found, self.values(node.value))
                    found = longer if node in self.node.body else found + longer  # A nested one may not run.
                case ast.Assign(targets=[ast.Subscript(value=ast.Name(id=bound), slice=key), *_]) if bound == name:
                    found.append(self._entry(key, node.value))
                case ast.Call(func=ast.Attribute(value=ast.Name(id=bound), attr="update" | "setdefault")) if (
                    bound == name
                ):
                    found.append(GAP)
        return found + [GAP] * (other_bindings > 0) or _constant(self.look_up(ast.Name(name)))

    def _parameter(self, name: str) -> list[Any]:
        found = []
        for call in self.callers():
            target = call.function.look_up(call.node.func)
            if argument := call.arguments(target).get(name):
                found += replace(call.function, reading=self.reading).values(argument)
            elif parameter := inspect.signature(target).parameters.get(name):
                found += [None] if parameter.default is None else _constant(parameter.default)
        return found or [GAP]

    def _property(self, name: str) -> list[Any]:
        found = []
        for function in self.sources.functions(f"def {name}(self) -> dict"):
            match function.node.body[-1]:
                case ast.Return(value=ast.Dict() as shown):
                    found += function.values(shown)
        return found


@cache
def _walk(function: ast.FunctionDef) -> list[ast.AST]:
    return list(ast.walk(function))


def _unpacked(target: ast.expr, value: ast.expr, name: str) -> list[ast.expr]:
    """What `target = value` may give to `name`."""
    match target, value:
        case ast.Name(id=bound), _ if bound == name:
            return [value]
        case ast.Tuple(elts=targets), ast.Tuple(elts=parts):
            return [one for pair in zip(targets, parts, strict=False) for one in _unpacked(*pair, name)]
        case ast.Tuple(), ast.IfExp(test=test, body=body, orelse=orelse):
            pairs = zip(_unpacked(target, body, name), _unpacked(target, orelse, name), strict=False)
            return [ast.IfExp(test, *pair) for pair in pairs]
    return []


def _constant(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [{key: [inner] for key, inner in value.items()}]
    return [value if isinstance(value, (str, tuple, int)) else GAP]


def _joined(lefts: list[Any], rights: list[Any]) -> list[Any]:
    if any(isinstance(value, dict) for value in (*lefts, *rights)):
        return [_merged(lefts + rights)]
    return [a + b if isinstance(a, str) and isinstance(b, str) else GAP for a, b in product(lefts, rights)]


def _merged(maps: list[Any]) -> dict[Any, list[Any]]:
    whole: dict[Any, list[Any]] = {}
    for one in maps:
        entries: dict[Any, list[Any]] = one if isinstance(one, dict) else {GAP: []}
        for key, values in entries.items():
            whole[key] = _distinct(whole.get(key, []) + values)
    return whole


def _distinct(values: list[Any]) -> list[Any]:
    return [value for index, value in enumerate(values) if value not in values[:index]]
