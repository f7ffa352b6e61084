"""A log, shown over the normal websocket as if it were being played. Nothing can be changed, and no rules load."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from spellclock_protocol.frames import CLOSE_REFUSED, Ack, Committed, Error, Presence, Seat, Seats, Welcome
from spellclock_protocol.patch import merge
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Plain

from ..limits import Limits
from ..live.connection import Connection, Outbox
from ..replay.playback import Playback
from ..replay.spool import PictureSpool
from ..seats import hashed
from ..serving import LISTENING
from ..store import PICTURE_PIECE
from . import dashboard
from .bearer import bearer
from .frames import DATA_MESSAGES, accept, decode, hello_of, request_of
from .pictures import PICTURE_ROUTE, send_picture

SHORTEST_PAUSE, LONGEST_PAUSE = 0.25, 10
"""Seconds between commits at the speed 1. A script was played in an instant, and a campaign has weeks of silence."""

_LIMITS = Limits()
_TABLE = "replay"
_STATUS = {"unauthorized": 401, "not_found": 404}


class Replay:
    """One viewer's game. It starts when its first watcher comes, and all its watchers see the same moment."""

    def __init__(self, name: str, playback: Playback, speed: float) -> None:
        self.seat = Seat(id="watcher", name=name, role="spectator")
        self.watchers: set[Connection] = set()
        self._playback = playback
        self._speed = speed
        self._watched = asyncio.Event()
        # The playback runs a glimpse ahead while it waits, so the watchers' view is kept apart.
        self._view = merge({}, playback.view())
        self._cursor = 0
        self._told: deque[tuple[int, Plain]] = deque(maxlen=_LIMITS.missed_events + 1)

    async def run(self) -> None:
        await self._watched.wait()
        with self._playback.log.distrusted():
            for glimpse in self._playback.glimpses():
                pause = min(LONGEST_PAUSE, max(SHORTEST_PAUSE, (glimpse.cursor - self._cursor) / 1e6))
                await asyncio.sleep(pause / self._speed if self._cursor else 0)
                merge(self._view, glimpse.patch)
                self._cursor = max(glimpse.cursor, self._cursor + 1)
                self._told.extend((self._cursor, event) for event in glimpse.events)
                frame = Committed(cursor=self._cursor, patch=glimpse.patch, events=glimpse.events)
                for watcher in self.watchers:
                    watcher.send(frame)

    def map(self, id: str) -> Plain | None:
        """As its watchers see it now."""
        seen: Plain | None = self._view.get("maps", {}).get(id)
        return seen

    def admit(self, watcher: Connection, since: int | None) -> None:
        missed = [] if since is None else [event for cursor, event in self._told if cursor > since]
        most = _LIMITS.missed_events
        events, cut = missed[-most:], len(missed) > most
        watcher.welcome(
            Welcome(table=_TABLE, seat=self.seat, state=self._view, events=events, cursor=self._cursor, cut=cut)
        )
        watcher.send(Seats(seats=[self.seat]))
        watcher.send(Presence(online=[self.seat.id]))
        self.watchers.add(watcher)
        self._watched.set()


def replay_app(replays: dict[str, Replay], spool: PictureSpool) -> web.Application:
    """`replays` are by their tokens."""
    by_hash, outbox = {hashed(token): replay for token, replay in replays.items()}, Outbox()

    def find(token: str) -> Replay:
        if (replay := by_hash.get(hashed(token))) is None:
            raise Refusal("unauthorized", "This replay has no such token. Use one that it printed.")
        return replay

    async def picture(request: web.Request) -> web.StreamResponse:
        return await send_picture(request, find(bearer(request)).map(request.match_info["map"]), pieces_of, _LIMITS)

    async def pieces_of(digest: str) -> AsyncIterator[bytes]:
        for piece in spool.pieces(digest, PICTURE_PIECE) if digest in spool.places else ():
            yield piece

    async def websocket(request: web.Request) -> web.StreamResponse:
        socket, connection = await accept(request, outbox, _LIMITS)
        await _watch(socket, connection, find)
        if connection.closing:
            await connection.closing
        return socket

    async def health(request: web.Request) -> web.Response:
        return web.json_response({"status": "ok"})

    async def close_sockets(app: web.Application) -> None:
        for watcher in (watcher for replay in replays.values() for watcher in replay.watchers):
            watcher.close(WSCloseCode.GOING_AWAY, "the replay is stopping")

    app = web.Application(middlewares=[_refusals])
    app[LISTENING] = []
    app.add_routes([web.get("/ws", websocket), web.get("/healthz", health), *dashboard.routes])
    app.router.add_get(PICTURE_ROUTE, picture, allow_head=False)
    app.on_shutdown.append(close_sockets)
    return app


@web.middleware
async def _refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPNotFound:
        failure, status = {"code": "not_found", "message": "This is a replay. It has only /ws and the dashboard."}, 404
    except Refusal as refusal:
        failure, status = {"code": refusal.code, "message": refusal.message}, _STATUS.get(refusal.code, 400)
    return web.json_response(failure, status=status)


async def _watch(socket: web.WebSocketResponse, watcher: Connection, find: Callable[[str], Replay]) -> None:
    try:
        if (hello := await hello_of(socket, watcher, _LIMITS)) is None:
            return
        replay = find(hello.token)
        watcher.gate.admit()
    except Refusal as refusal:
        watcher.send(Error(code=refusal.code, message=refusal.message))
        watcher.close(CLOSE_REFUSED, refusal.code)
        return
    replay.admit(watcher, hello.since)
    try:
        while (message := await socket.receive()).type in DATA_MESSAGES:
            id = None
            try:
                request = request_of(decode(message, watcher, _LIMITS.message_values))
                id = request.id
                if request.command != {"op": "ping"}:
                    raise Refusal("forbidden", "This is a replay. It can only be watched.")
                watcher.send(Ack(id=id))
            except Refusal as refusal:
                watcher.send(Error(id=id, code=refusal.code, message=refusal.message))
    finally:
        replay.watchers.discard(watcher)
