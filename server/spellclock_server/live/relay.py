"""The tabletops at a table, and the one connection that relays for them."""

from spellclock_protocol.frames import Committed, Public, Relay
from spellclock_protocol.values import Plain

from .connection import Connection, broadcast


class Tabletops:
    def __init__(self) -> None:
        self.relay: Connection | None = None
        self.tabs: dict[tuple[str, str], Connection] = {}
        """By seat and tab, in the order of their coming."""
        self._places: dict[Connection, tuple[str, str]] = {}

    def enter(self, connection: Connection, tab: str, public: Plain) -> None:
        """A tab that comes back takes its old place, so that it need not wait for its dead connection to time out."""
        self._places[connection] = place = connection.seat.id, tab
        self.tabs[place] = connection
        connection.send(Public(patch=public, whole=True))
        self._choose()
        if self.relay is not connection:
            connection.send(Relay(chosen=False))

    def leave(self, connection: Connection) -> None:
        place = self._places.pop(connection, None)
        if place and self.tabs.get(place) is connection:
            del self.tabs[place]
        if connection is self.relay:
            self._choose()

    def show(self, seen: Committed | None) -> None:
        """A tabletop writes to storage that all players receive, so it is told what a spectator sees."""
        if seen:
            broadcast(Public(patch=seen.patch, events=seen.events), self.tabs.values())

    def _choose(self) -> None:
        first = next((connection for connection in self.tabs.values() if connection.viewer.gm), None)
        if first is not self.relay:
            for connection in filter(None, (self.relay, first)):
                connection.send(Relay(chosen=connection is first))
            self.relay = first
