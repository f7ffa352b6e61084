"""The workload of `live` at Spellclock and at other servers. The others have trivial rules and one view for all.
All are started and warmed, and then take turns under load, so that a slow minute of the machine's falls on all alike.
A figure is the median of its turns, and each target is a ratio of server CPU per command within a round of them.
The first run installs the peers, from npm and PyPI."""

from contextlib import AsyncExitStack
from statistics import median
from typing import NamedTuple

from ..cores import allow_many_sockets, fresh_server
from ..load import loaded_tables, saturate, seated
from ..measures import CPU, stretch, when_calm
from ..peers.running import install, peer_server
from ..peers.tables import BoardgameTable, ColyseusTable, SocketIoTable

ROUNDS = 9
_WARMING_SECONDS = 3  # Node compiles what runs often.


class Peer(NamedTuple):
    name: str
    table: type
    command: str
    target: float | None
    """The most that Spellclock may take, as a multiple of this peer's CPU."""


PEERS = [
    Peer("boardgame.io, in memory", BoardgameTable, "boardgame.js memory", 1 / 4),
    Peer("boardgame.io, FlatFile", BoardgameTable, "boardgame.js files", 1 / 12),
    Peer("python-socketio, SQLite", SocketIoTable, "python_socketio.py", 1 / 4),
    Peer("socket.io, no storage", SocketIoTable, "socketio.js memory", 1.5),
    Peer("Colyseus, no storage", ColyseusTable, "colyseus.js memory", 2),
    Peer("socket.io, SQLite", SocketIoTable, "socketio.js sqlite", 1),
    Peer("Colyseus, SQLite", ColyseusTable, "colyseus.js sqlite", 1),
    Peer("socket.io, SQLite with group commit", SocketIoTable, "socketio.js grouped", None),
    Peer("Colyseus, SQLite with group commit", ColyseusTable, "colyseus.js grouped", None),
]


async def run(seconds):
    install()
    allow_many_sockets()
    async with AsyncExitStack() as stack:
        ours = stack.enter_context(fresh_server())
        running = {"Spellclock": (ours, await stack.enter_async_context(loaded_tables(ours)))}
        for peer in PEERS:
            server = stack.enter_context(peer_server(*peer.command.split()))
            running[peer.name] = server, await stack.enter_async_context(seated(server, peer.table))
        for _, tables in running.values():
            await saturate(tables, _WARMING_SECONDS)
        turns = {name: [] for name in running}
        for _ in range(ROUNDS):
            for name, (server, tables) in running.items():
                turns[name].append(await stretch(server, tables, seconds / 5))
        for name, (server, tables) in running.items():
            print(name, flush=True)
            for figures in zip(*turns[name], strict=True):
                what, _, unit = figures[0]
                yield what, median(value for _, value, _ in figures), unit
            for figure in await when_calm(server, tables, seconds):
                yield figure
    print("Spellclock's CPU per command, as a multiple of each peer's")
    cpu = {name: [value for turn in turns[name] for what, value, _ in turn if what == CPU] for name in turns}
    for peer in PEERS:
        ratios = [mine / theirs for mine, theirs in zip(cpu["Spellclock"], cpu[peer.name], strict=True)]
        ratio, spread = median(ratios), f"from {min(ratios):.2f} to {max(ratios):.2f}"
        verdict = peer.target and f"; target {peer.target:.2f}: {'met' if ratio <= peer.target else 'missed'}"
        yield peer.name, ratio, f"({spread}{verdict or ''})"
