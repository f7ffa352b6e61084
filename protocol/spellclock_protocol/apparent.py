"""A creature as its owner knows it, which leaves out what secret effects do to its numbers."""

from msgspec.structs import replace

from .records import Creature


def as_apparent(creature: Creature) -> Creature:
    if (turn := creature.turn) and turn.apparent:
        real, shown = turn.apparent
        count = shown if turn.initiative == real else turn.initiative
        creature = replace(creature, turn=replace(turn, initiative=count, apparent=None))
    if (apparent := creature.apparent) is None:
        return creature
    return replace(
        creature,
        stats=apparent.stats,
        pools=apparent.pools,
        conditions=apparent.conditions,
        levels=apparent.levels,
        veiled=tuple(name for name in creature.veiled if name in apparent.conditions),
        apparent=None,
    )
