"""Symbols, which flare when they are set off and then act on all who come near, except their caster's side."""

from collections.abc import Sequence

from spellclock_protocol.values import Count, Plain, Shape, Words


class Symbol(Shape, frozen=True, kw_only=True):
    affects: Words = ()
    """It acts only on creatures with one of these tags."""
    hit_points: Count | None = None
    """It is spent after acting on creatures with this many, nearest first."""

    def around(self, steps: Sequence[Plain]) -> list[Plain]:
        lasting = {"duration": {"minutes": "10 * level"}, "affects": self.affects, "on_leave": [{"do": "end_linked"}]}
        return [flare(steps, self.hit_points, lasting)]


def flare(steps: Sequence[Plain], hit_points: int | None, lasting: Plain) -> Plain:
    """`lasting` holds further fields of the symbol's effect."""
    strike: Plain = {"do": "if", "side": "enemy"}
    if hit_points:
        strike = {"do": "budget", "total": hit_points, "of": "hit_points", "nearest": True, "lasting": True}
        strike["passes_over"] = ["allies"]
    strike["then"] = list(steps)
    glow = {"do": "effect", "on": "area", "then": [strike], "on_enter": [strike], **lasting}
    return {"do": "centre_on", "area": {"shape": "emanation", "radius": 60}, "then": [glow]}
