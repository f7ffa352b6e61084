"""The engine's chapters, bound into one."""

from typing import Literal

from . import (
    agenda,
    attacking,
    casting,
    clock,
    combat,
    downtime,
    missing,
    movement,
    packs,
    prompts,
    reactions,
    rest,
    tracker,
    triggers,
    turns,
)
from .chapter import Chapter, Option
from .commands import batch, clearing, creatures, designs, effects, importing, maps, queries
from .modifiers import CUMULATIVE
from .steps import bodily, flow, lasting, spatial

_COMMANDS = (
    creatures,
    movement,
    combat,
    turns,
    tracker,
    reactions,
    clock,
    rest,
    effects,
    casting,
    prompts,
    maps,
    clearing,
    packs,
    importing,
    batch,
    queries,
    designs,
)
_STEPS = (bodily, lasting, spatial, flow, agenda, attacking, downtime, missing, triggers)

CORE = Chapter(*(module.chapter for module in (*_COMMANDS, *_STEPS)))
CORE.know("bonus type", [CUMULATIVE])
CORE.options["emanations"] = Option(
    "edges",
    Literal["edges", "corner"],
    "Measure an area that moves with a Medium or smaller creature from its edges, or from its top-left corner.",
)
