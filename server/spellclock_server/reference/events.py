"""Every event that the rules and the server can tell, read from each call of `Play.tell`."""

import ast
import inspect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from spellclock_protocol.events import Audience
from spellclock_rules.engine.play import Play

from ..committer import UNDO_WORDING
from .offers import Owner, owner_of
from .source import GAP, Call, Sources

Fields = dict[str, tuple[str, ...]]
"""Each field's name, and its values if they are a few fixed words."""

_ANY_AUDIENCE: tuple[Audience | None, ...] = (None, "owner", "gm")
_PARAMETERS = inspect.signature(Play.tell).parameters


@dataclass(frozen=True)
class EventForm:
    """One way in which a type of event is told."""

    type: str
    owner: Owner | None
    audiences: tuple[Audience | None, ...]
    public: Fields
    private: Fields
    secret: Fields
    sentences: tuple[str, ...]


def event_forms(sources: Sources) -> list[EventForm]:
    calls = [call for call in sources.calls("tell") if call.node.args or call.node.keywords]  # A file's takes none.
    forms = [form for call in calls for one in _by_caller(call) for form in _read(one)]
    # Undo and redo are told by the server, to those whose view they change.
    return forms + [EventForm(op, None, ("source",), {}, {}, {"what": ()}, (say,)) for op, say in UNDO_WORDING.items()]


def _by_caller(call: Call) -> list[Call]:
    """A helper that is given the type is read once for each of its callers, so that each type keeps its own wording."""
    match call.arguments(Play.tell).get("type"):
        case ast.Name(id=name) if call.function.has_parameter(name) and (callers := call.function.callers()):
            return [replace(call, function=replace(call.function, caller=caller)) for caller in callers]
    return [call]


def _read(call: Call) -> Iterator[EventForm]:
    given, values = call.arguments(Play.tell), call.function.values
    if not given.keys() >= {"type", "say"}:
        raise call.unreadable("the event's type and sentence")
    public: Fields = {role: () for role in ("creature", "actor", "source") if _may_be_given(call, given.get(role))}
    public |= {name: _words(values(node)) for name, node in given.items() if name not in _PARAMETERS}
    for keyword in call.node.keywords:
        if keyword.arg is None:
            public |= _fields(call, keyword.value)
    audiences = values(given["audience"]) if "audience" in given else [None]
    for type in _texts(call, given["type"], "the event's type"):
        yield EventForm(
            type=type,
            owner=owner_of(call.function.module),
            audiences=_ANY_AUDIENCE if GAP in audiences else tuple(dict.fromkeys(audiences)),
            public=public,
            private=_fields(call, given.get("private")),
            secret=_fields(call, given.get("secret")),
            sentences=_texts(call, given["say"], "the event's sentence"),
        )


def _may_be_given(call: Call, node: ast.expr | None) -> bool:
    return node is not None and call.function.values(node) != [None]


def _texts(call: Call, node: ast.expr, what: str) -> tuple[str, ...]:
    texts = [text for text in call.function.values(node) if text is not None]
    if not texts or any(not isinstance(text, str) or GAP in text for text in texts):
        raise call.unreadable(what)
    return tuple(dict.fromkeys(texts))


def _fields(call: Call, node: ast.expr | None) -> Fields:
    entries = call.function.entries(node) if node else {}
    if any(not isinstance(name, str) or GAP in name for name in entries):
        raise call.unreadable("the names of the event's fields")
    return {name: _words(values) for name, values in entries.items()}


def _words(values: list[Any]) -> tuple[str, ...]:
    words = [value for value in values if value is not None]
    return tuple(dict.fromkeys(words)) if all(isinstance(word, str) and GAP not in word for word in words) else ()
