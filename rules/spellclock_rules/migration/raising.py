"""One `revive` for every game. Its `hp` could once be any number."""

from spellclock_protocol.values import Plain

from .translation import Translation, renamed


def _revive(step: Plain) -> Plain:
    return step | {"hp": max(0, min(step["hp"], 1_000_000))} if isinstance(step.get("hp"), int) else step


TRANSLATION = Translation(None, {"revive": _revive, "resurrect": renamed("revive", hp=1)})
