"""The tabletops at a table, and the one connection that relays for them."""

from spellclock_protocol.events import SPECTATOR
from spellclock_protocol.frames import Public, Relay
from spellclock_protocol.state import Records

from ..game import Step
from ..projection import tell, view, view_patch
from .connection import Connection


class Tabletops:
    def __init__(self) -> None:
        self.relay: Connection | None = None
        self.tabs: dict[tuple[str, str], Connection] = {}
        """By seat and tab, in the order of their coming."""

    def enter(self, connection: Connection, tab: str, state: Records) -> None:
        """A tab that comes back takes its old place, so that it need not wait for its dead connection to time out."""
        self.tabs[connection.seat.id, tab] = connection
        connection.send(Public(patch=view(state, SPECTATOR), whole=True))
        self._choose()
        if self.relay is not connection:
            connection.send(Relay(chosen=False))

    def leave(self, connection: Connection) -> None:
        self.tabs = {tab: other for tab, other in self.tabs.items() if other is not connection}
        self._choose()

    def show(self, step: Step) -> None:
        """A tabletop writes to storage that all players receive, so it is told what a spectator sees."""
        patch, events = view_patch(step.changes, step.commit.patch, SPECTATOR), tell(step.commit.events, SPECTATOR)
        if patch or events:
            for connection in self.tabs.values():
                connection.send(Public(patch=patch, events=events))

    def _choose(self) -> None:
        first = next((connection for connection in self.tabs.values() if connection.viewer.gm), None)
        if first is not self.relay:
            for connection in filter(None, (self.relay, first)):
                connection.send(Relay(chosen=connection is first))
            self.relay = first
