"""Which maps' pictures belong in the log of a stretch."""

from collections.abc import Iterable, Iterator

from spellclock_protocol.log import Commit, Header
from spellclock_protocol.values import Plain


class MapsInUse:
    """A picture belongs if it is imported in the stretch, or its map is in play, or a creature moves on its map."""

    def __init__(self, header: Header) -> None:
        state = header.state
        self._unused = dict(_pictures(state))
        """The digests of the opening's pictures, by map, until each is given."""
        self._map_of = {id: creature["map"] for id, creature in state.get("creatures", {}).items()}
        # A log from the very beginning stands for the whole table, and so lacks nothing.
        self.opening = self._take([state["table"]["map"]] if header.after else list(self._unused))

    def pictures(self, commits: list[Commit]) -> list[str]:
        """The digests that these commits bring into use."""
        digests = []
        for commit in commits:
            patch = commit.patch
            for map, digest in _pictures(patch):
                self._unused.pop(map, None)
                digests.append(digest)
            if self._unused:
                digests += self._take(self._visited(patch))
        return digests

    def _visited(self, patch: Plain) -> Iterator[str]:
        if "map" in patch.get("table", ()):
            yield patch["table"]["map"]
        for id, edit in patch.get("creatures", {}).items():
            if edit and (edit.get("map") or edit.get("at")):
                self._map_of[id] = edit.get("map") or self._map_of[id]
                yield self._map_of[id]

    def _take(self, maps: Iterable[str]) -> list[str]:
        return [self._unused.pop(map) for map in maps if map in self._unused]


def _pictures(patch: Plain) -> Iterator[tuple[str, str]]:
    for map, edit in patch.get("maps", {}).items():
        if digest := edit and (edit.get("picture") or {}).get("digest"):
            yield map, digest
