"""Realms' Ward became a `barrier`."""

from spellclock_protocol.values import Plain

from ..engine.play import Play
from .state import picked
from .translation import Translation

_TERMS = {"bars": ["spirit"], "save": "will"}
_CROSS = {"do": "cross_barrier"}
_REACTIONS = [{"on": "entering", "then": [{"do": "each", "who": "other", "then": [_CROSS]}]}]


def _bar(step: Plain) -> Plain:
    failure = {"do": "each", "who": "other", "then": [{"do": "record_try"}, {"do": "foil"}]}
    return failure if step.get("failed") else _CROSS


def _effect(step: Plain) -> Plain:
    barrier = picked(step, "name", "duration", "dismissible") | _TERMS | {"do": "barrier"}
    return barrier if step.get("reactions") == _REACTIONS else step


def _record(play: Play, kind: str, id: str, record: Plain) -> Plain:
    if kind != "effects" or record.get("reactions") != _REACTIONS:
        return record
    memory = dict(record.get("memory", {}))
    tries: Plain = {key: {} for key in memory.pop("barred", ())}
    return record | {"memory": memory | {"barring": _TERMS | {"tries": tries}}}


TRANSLATION = Translation("realms", {"realms_bar": _bar, "effect": _effect}, _record)
