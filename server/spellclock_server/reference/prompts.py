"""Every prompt that the rules can ask, read from each call of `prompts.ask`."""

import ast
from dataclasses import dataclass
from typing import Any

from spellclock_protocol.commands import op_of
from spellclock_rules.engine.running.prompts import ask

from .offers import Owner, owner_of
from .source import GAP, Call, Sources


@dataclass(frozen=True)
class PromptForm:
    """Among its questions, choices and numbers, `GAP` stands for what depends on the game in play."""

    step: str
    """The `do` of the step that takes the answer."""
    owner: Owner | None
    kind: str
    questions: tuple[str, ...]
    for_players: bool
    blocking: bool | None
    """None if it may be either."""
    choices: tuple[str, ...]
    numbers: tuple[str, ...]


def prompt_forms(sources: Sources) -> list[PromptForm]:
    return [_read(call) for call in sources.calls_of(ask)]


def _read(call: Call) -> PromptForm:
    given = call.arguments(ask)

    def values(name: str, default: Any) -> list[Any]:
        return call.function.values(given[name]) if name in given else [default]

    def names(field: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for some in values(field, ()) for name in ([GAP] if some == GAP else some)))

    kinds, blocking = values("kind", GAP), values("blocking", True)
    if len(kinds) > 1 or GAP in kinds or any(keyword.arg is None for keyword in call.node.keywords):
        raise call.unreadable("the prompt's kind and fields")
    return PromptForm(
        step=op_of(_step(call, given["asker"])),
        owner=owner_of(call.function.module),
        kind=kinds[0],
        questions=tuple(text for text in dict.fromkeys(values("text", GAP)) if text.strip(f"{GAP} :")),
        for_players=values("of", None) != [None],
        blocking=blocking[0] if blocking in ([True], [False]) else None,
        choices=names("choices"),
        numbers=names("numbers"),
    )


def _step(call: Call, node: ast.expr) -> Any:
    function = call.function
    match node:
        case ast.Name(id="self") if function.class_name:
            return function.look_up(ast.Name(function.class_name))
        case ast.Name(id=name) if len(assigned := list(function.assigned(name))) == 1:
            return _step(call, assigned[0])
        case ast.Call(func=made) if isinstance(step := function.look_up(made), type):
            return step
    raise call.unreadable("which step takes the answer")
