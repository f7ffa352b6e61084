"""`spellclock replay --serve`."""

import asyncio
from contextlib import suppress
from pathlib import Path

from spellclock_protocol.refusal import Refusal

from ..errors import FatalError
from ..replay.choice import Choice
from ..replay.pictures import PictureAssembler
from ..replay.playback import Playback
from ..replay.reader import LogFile
from ..replay.spool import PictureSpool, new_spool
from ..seats import new_token
from ..serving import listening, run, stop_signal
from ..web.replay import Replay, replay_app
from .output import progress_bar
from .terminal import complain, say, say_link, text


def show(log: Path, choice: Choice, viewer: str | None, speed: float, host: str, port: int) -> None:
    if not speed > 0:
        raise FatalError("--speed must be above 0. At 1 the game keeps its own pace.")
    with new_spool() as spool:
        with progress_bar("Seeking") as progress:
            playbacks = [Playback(log, choice, viewer, progress)]
            if viewer is None and playbacks[0].log.whole:
                # The first link is the one to put on a stream, so it is the one without secrets.
                playbacks.insert(0, Playback(log, choice, "players", progress))
            _gather_pictures(LogFile(log, progress=progress), spool)
        run(_serve(playbacks, spool, speed, host, port))


def _gather_pictures(log: LogFile, spool: PictureSpool) -> None:
    assembler = PictureAssembler()
    with suppress(FatalError, Refusal):  # The replay reports a bad line when it gets there.
        for piece in log.picture_pieces():
            if picture := assembler.add(piece):
                spool.add(picture)


async def _serve(playbacks: list[Playback], spool: PictureSpool, speed: float, host: str, port: int) -> None:
    stop = stop_signal()
    replays = {
        new_token(): Replay(playback.seat.name if playback.seat else "Player", playback, speed)
        for playback in playbacks
    }
    async with listening(replay_app(replays, spool), host, port) as url:
        say(text("The replay is showing at", "bold"), text(url, "bold cyan"))
        for token, replay in replays.items():
            say_link(f"{replay.seat.name}:", f"{url}/#token={token}")
        running = [asyncio.create_task(_run(replay)) for replay in replays.values()]
        await stop.wait()
        for task in running:
            task.cancel()


async def _run(replay: Replay) -> None:
    """At its end, or at a bad line, the last moment stays on show."""
    try:
        await replay.run()
    except (FatalError, Refusal) as error:
        complain(str(error))
    else:
        say(f"{replay.seat.name}: the game has ended. Ctrl-C stops the replay.")
