"""A table to play on in tests, with loaded dice and no server.

After every command it checks that the stored patch, its inverse and each viewer's patch do what they claim.
"""

import msgspec
import pytest

from spellclock_protocol.events import GM, SPECTATOR, Viewer
from spellclock_protocol.patch import merge
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.state import patches
from spellclock_rules.table import Chance, Seating, Table
from spellclock_server.projection import tell, view, view_patch


def as_stored(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def check_nothing_set_aside(outcome):
    """The engine plays on past a bug, and a test must not."""
    for fault in outcome.faults:
        raise AssertionError("an effect was set aside") from fault


class LoadedDice(Chance):
    def __init__(self, seed):
        super().__init__(seed)
        self.faces = []
        self.always = None

    def die(self, sides):
        if self.faces:
            face = self.faces.pop(0)
            assert 1 <= face <= sides, f"the next loaded face is {face}, but a d{sides} was rolled"
            return face
        return super().die(sides) if self.always is None else min(self.always, sides)


class Game:
    def __init__(self, system="eom", seed=0):
        self.table = Table.new("Test", system)
        self.dice = LoadedDice(seed)
        self.seating = Seating()
        self.expects_faults = False
        self.events = []
        self.last_events = []
        self._inverses = []
        self._stored = as_stored(self.table.state.plain())
        self._views = {}
        self._watch(GM)
        self._watch(SPECTATOR)

    # Playing

    def do(self, op, by=GM, **fields):
        """Send a command and return its result."""
        try:
            outcome = self.table.decide(as_stored({"op": op, **fields}), by, self.dice, self.seating)
        except Refusal:
            assert as_stored(self.table.state.plain()) == self._stored, "a refusal changed the state"
            raise
        if not self.expects_faults:
            check_nothing_set_aside(outcome)
        self.last_events = outcome.events
        self.events += outcome.events
        if not outcome.query:
            patch, inverse = patches(outcome.changes)
            self._inverses.append(as_stored(inverse))
            self._check(outcome.changes, patch)
        return as_stored(outcome.result)

    def refused(self, op, by=GM, **fields):
        """Send a command that must be refused, and return the refusal."""
        with pytest.raises(Refusal) as caught:
            self.do(op, by, **fields)
        return caught.value

    def add(self, id, hp=30, **fields):
        self.do("creature.add", id=id, hp=hp, **{"name": id.capitalize(), **fields})

    def fight(self, **initiative):
        self.do("combat.start", initiative=initiative)

    def next(self, turns=1):
        for _ in range(turns):
            self.do("turn.next")

    def wait(self, seconds):
        """Let all this time pass, unless a prompt stops it."""
        while (result := self.do("time.advance", seconds=seconds)).get("stopped") == "limit":
            seconds = result["seconds_left"]
        return result

    def answer(self, by=GM, **fields):
        """Answer the one open prompt."""
        (id,) = self.view(by)["prompts"]
        return self.do("prompt.answer", by, prompt=id, **fields)

    def undo(self):
        inverse = self._inverses.pop()
        self._check(self.table.state.apply(inverse), inverse)

    def reload(self):
        """Go on from what was stored, as after a restart."""
        self.table = Table(as_stored(self._stored))

    def roll(self, *faces):
        """The next dice show these faces."""
        self.dice.faces += faces

    def always_roll(self, face):
        """Every other die shows this face, or its highest. None gives seeded dice again."""
        self.dice.always = face

    def player(self, *ids, real_dice=False):
        """Seat a player with these creatures."""
        keys = frozenset(self.table.state.creatures[id].key for id in ids)
        by_hand = self.seating.real_dice | keys if real_dice else self.seating.real_dice
        self.seating = self.seating._replace(played=self.seating.played | keys, real_dice=by_hand)
        return self._watch(Viewer(owns=keys))

    # Looking

    def __getitem__(self, id):
        """A creature's record."""
        return self.table.state.creatures[id]

    def view(self, viewer=GM):
        return as_stored(view(self.table.state, viewer))

    @property
    def effects(self):
        """The GM's view of them, by id."""
        return self.view()["effects"]

    @property
    def effect_names(self):
        return sorted(effect["name"] for effect in self.effects.values())

    @property
    def prompts(self):
        return list(self.table.state.prompts.values())

    @property
    def seconds(self):
        return self.table.state.clock.seconds

    @property
    def turn(self):
        """The round, and who is acting."""
        return self.table.state.combat.round, self.table.state.combat.current

    def told(self, viewer=GM, last=False):
        """The story so far, or of the last command, as this viewer heard it."""
        return [event["text"] for event in tell(self.last_events if last else self.events, viewer)]

    def happened(self, type, viewer=GM):
        return [event for event in tell(self.events, viewer) if event["type"] == type]

    def _watch(self, viewer):
        self._views[viewer] = self.view(viewer)
        return viewer

    def _check(self, changes, patch):
        merge(self._stored, as_stored(patch))
        assert self._stored == as_stored(self.table.state.plain()), "the patch does not lead to the new state"
        for viewer, seen in self._views.items():
            merge(seen, as_stored(view_patch(changes, patch, viewer)))
            assert seen == self.view(viewer), "a viewer's patch does not lead to their new view"
