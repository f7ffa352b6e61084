"""One seeded game with its mishaps, played on a live table and on a twin that knows only the log."""

from collections import Counter
from functools import cache

import msgspec
from msgspec.structs import replace

from spellclock_protocol.events import GM, SPECTATOR
from spellclock_protocol.patch import merge
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.state import COLLECTIONS
from spellclock_rules.table import Table
from spellclock_server.projection import tell, view
from tests.game import as_stored, check_nothing_set_aside
from tests.simulation.author import Author, demo
from tests.simulation.checks import (
    Likeness,
    Runaway,
    check_derived_numbers,
    check_derived_numbers_of,
    check_skipping_an_hour,
    creatures_in,
    stored,
    unless_runaway,
)
from tests.simulation.dice import SteppedChance

_MISHAPS = {None: 94, "lost": 1, "taken": 1, "dropped": 2, "restarted": 0.2}
_PLANNED = {20: "lost", 30: "taken", 40: "dropped", 55: "restarted"}


class Simulation:
    """`chance` is the one that the live table rolls with."""

    def __init__(self, world, system, seed, chance):
        self.world, self.system, self.seed = world, system, seed
        self.author = Author(seed, system)
        self.chance, self.twins_chance = chance, SteppedChance(seed)
        self.counts = Counter()
        self.step, self.command = 0, None
        self.undoable, self.redoable = [], []
        self.committed = []
        """The client, id, command and result of each commit."""
        self.folded_to = 0
        self.stories = {GM: [], SPECTATOR: []}
        self.live_likeness, self.twins_likeness, self.likeness_for = Likeness(), Likeness(), cache(Likeness)

    async def begin(self):
        world = self.world
        self.gm = await world.found(self.system)
        self.folded = as_stored(await world.store.opening(world.live.id))
        self.twin = Table(self.folded)
        for command in demo(self.system):
            await self.play(self.gm, command)
        self.players = [
            await world.seat("player", (id,), real_dice=(self.seed + number) % 4 == 0)
            for number, id in enumerate(sorted(self.author.known)[:2])
        ]
        self.spectator = await world.seat("spectator")

    async def take_a_step(self):
        author, world, luck = self.author, self.world, self.author.random()
        if luck < 0.04:
            for op in ["undo"] * author.randint(0, 3) + ["redo"] * author.randint(0, 2):
                await self.play(self.gm, {"op": op})
        elif luck < 0.07:
            await self.resend(*author.choice(self.committed[-500:]))
        elif luck < 0.08:
            world.drop(author.choice(world.clients))
        elif luck < 0.09:
            creatures = sorted(self.twin.state.creatures)
            await world.reseat(author.choice(self.players), tuple(author.sample(creatures, min(2, len(creatures)))))
            await self.check()
        else:
            command = author.write(self.twin)
            await self.play(self.sender_of(command), command)

    def mishap(self):
        """Each kind comes once by plan, so that a short game has them all."""
        if planned := _PLANNED.get(self.counts["commits"]):
            return planned
        return self.author.choices(list(_MISHAPS), _MISHAPS.values())[0]

    def sender_of(self, command):
        actor = self.twin.state.creatures.get(command.get("caster") or command.get("creature"))
        owners = [client for client in self.players if actor and actor.seat_key in client.viewer.owns]
        if owners and "force" not in command and self.author.random() < 0.6:
            return owners[0]
        return self.author.choice(self.world.clients) if self.author.random() < 0.05 else self.gm

    async def play(self, client, command):
        self.step += 1
        self.command, id = command, f"step-{self.step}"
        await self.world.connect(client)
        seq = self.world.live.log.committer.head.seq
        try:
            with unless_runaway(self.twin):
                expected, commits = self.on_the_twin(client.viewer, command)
        except Runaway:
            self.counts["runaways left out"] += 1
            return
        answer = await self.through(self.mishap() if commits else None, client, id, command)
        assert {name: answer.get(name) for name in expected} == expected, "the twin answered otherwise"
        assert self.world.live.log.committer.head.seq == seq + commits
        if commits:
            self.committed.append((client, id, command, answer.get("result")))
        self.counts.update(commands=1, commits=commits)
        await self.check()

    def on_the_twin(self, viewer, command):
        """The answer to expect, and whether there is to be a commit."""
        state = self.twin.state
        before = {kind: dict(records) for kind, records in state.kinds.items()}
        if command["op"] in ("undo", "redo"):
            stacks = (self.undoable, self.redoable)
            back, forth = stacks if command["op"] == "undo" else stacks[::-1]
            if not back:
                return {"code": "invalid"}, False
            forth.append(before)
            self.twin = _table_of(back.pop())
            self.counts[command["op"]] += 1
            return {"code": None}, True
        self.twins_chance.begin(self.step)
        try:
            outcome = self.twin.decide(
                as_stored(command), viewer, self.twins_chance, self.world.live.clients.seat_index.seating
            )
        except Refusal as refusal:
            return {"code": refusal.code, "message": refusal.message}, False
        check_nothing_set_aside(outcome)
        if not outcome.query:
            doer = before["creatures"].get(command.get("creature") or command.get("caster"))
            assert viewer.gm or (doer.seat_key in viewer.owns if doer else viewer.owns), "a seat acted for another"
            if command["op"] in ("spell.save", "spell.forget"):
                self.keep_saved_spells(command["caster"])
            else:
                self.undoable.append(before)
                self.redoable.clear()
        return {"code": None, "result": as_stored(outcome.result)}, not outcome.query

    def keep_saved_spells(self, id):
        """They are outside undo, so every copy that the twin may go back to gets them."""
        now = self.twin.state.creatures[id]
        for copy in (*self.undoable, *self.redoable):
            if (then := copy["creatures"].get(id)) and then.key == now.key:
                copy["creatures"][id] = replace(then, saved=now.saved)

    async def through(self, mishap, client, id, command):
        """The answer that a client ends with, which sends again after any trouble."""
        world = self.world

        def send():
            self.chance.step = self.step
            return world.send(client, id, as_stored(command))

        if mishap is None:
            return await send()
        self.counts[mishap] += 1
        world.store.failure = mishap if mishap in ("lost", "taken") else None
        answer = send()
        if mishap in ("dropped", "restarted"):
            world.drop(client)
        assert (await answer).get("code") == ("unavailable" if mishap == "lost" else None)
        if mishap == "restarted":
            await world.stop()
            await world.start()
        await world.connect(client)
        return await send()

    async def resend(self, client, id, command, result):
        await self.world.connect(client)
        seq = self.world.live.log.committer.head.seq
        answer = await self.world.send(client, id, command)
        assert (answer["type"], answer.get("result")) == ("ack", result)
        assert self.world.live.log.committer.head.seq == seq
        self.counts["resent"] += 1
        await self.check()

    async def check(self):
        """After every step. It takes on trust that nobody has changed a frozen record in place."""
        world = self.world
        async with world.live.queue:  # The sender may have its answer before the last audience has the commit.
            commits = await world.store.commits(world.live.id, self.folded_to + 1, 2**53)
        touched = set().union(*map(self.fold, commits))
        state = world.live.state
        assert self.live_likeness.of(state) == self.folded, "the log does not fold to the live state"
        assert self.twins_likeness.of(self.twin.state) == self.folded, "the twin came to another state"
        for client in world.clients:
            if client.connected:
                assert client.view == self.likeness_for(client.viewer).of(state), "a client's patches went astray"
        if commits:
            check_derived_numbers_of(self.twin, touched & self.twin.state.creatures.keys(), self.folded)

    def fold(self, commit):
        """Returns the creatures that it touches."""
        touched = creatures_in(commit.patch, self.folded)
        merge(self.folded, as_stored(commit.patch))
        for viewer, story in self.stories.items():
            story += tell(commit.events, viewer)
        self.folded_to = commit.seq
        return touched | creatures_in(commit.patch, self.folded)

    async def audit(self):
        """The checks again, from nothing. The twin is then loaded anew from the log."""
        world = self.world
        state = world.live.state
        assert as_stored(state.plain()) == self.folded, "the log does not fold to the live state"
        assert stored(self.twin) == self.folded, "the twin came to another state"
        for client in world.clients:
            if client.connected:
                assert client.view == as_stored(view(state, client.viewer)), "a client's patches went astray"
            elif self.counts["audits"] % 5 == 0:
                await world.connect(client)
        if (snapshot := await world.store.snapshots.snapshot(world.live.id)) and snapshot.seq == self.folded_to:
            assert snapshot.state == self.folded, "the snapshot is not the state"
        plain = as_stored(self.folded)
        check_derived_numbers(plain)
        # An undo or a restart changes the order in which records are kept, so no rule may depend on it.
        self.twin = Table(plain | {kind: dict(reversed(plain[kind].items())) for kind in COLLECTIONS})
        self.counts["audits"] += 1

    def skip_an_hour(self):
        try:
            check_skipping_an_hour(as_stored(self.folded))
        except Runaway:
            self.counts["runaways left out"] += 1
        self.counts["hours"] += 1

    async def end(self):
        """Whatever befell their connections, the clients heard each event once."""
        await self.audit()
        for client, viewer in ((self.gm, GM), (self.spectator, SPECTATOR)):
            await self.world.connect(client)
            assert client.heard == as_stored(self.stories[viewer]), "an event was lost or doubled"


def _table_of(kinds):
    plain = msgspec.to_builtins(kinds)
    return Table(as_stored({kind: records.get("", records) for kind, records in plain.items() if records}))
