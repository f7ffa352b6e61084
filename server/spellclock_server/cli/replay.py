"""`spellclock replay` and `spellclock recap`: the commands that read a log file."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from ..errors import FatalError
from ..replay.choice import Choice, mark_named
from .narrator import Narrator
from .options import After, At, Log, LogViewer, Output, Part
from .output import progress_bar, refuse_to_replace, writing
from .terminal import print_json, say


def replay(
    log: Log,
    part: Part = None,
    after: After = None,
    at: At = None,
    viewer: LogViewer = None,
    round: Annotated[str | None, typer.Option(metavar="N[-M]", help="Tell only these rounds of each fight.")] = None,
    creature: Annotated[str | None, typer.Option(metavar="WHO", help="Tell only what concerns this one.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print only the view at the end, as JSON.")] = False,
    check: Annotated[bool, typer.Option("--check", help="Only check the log, and name its first bad line.")] = False,
    serve: Annotated[bool, typer.Option("--serve", help="Show the game over the websocket, as if live.")] = False,
    speed: Annotated[float | None, typer.Option(show_default="1", help="With --serve: so many times as fast.")] = None,
    host: Annotated[str | None, typer.Option(show_default="127.0.0.1", help="With --serve: the address.")] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, show_default="8001", help="With --serve: 0 takes any free port.")
    ] = None,
) -> None:
    """Tell a logged game, check it, or show it as if live."""
    choice = Choice(part, after, at)
    stretch = {"--part": part, "--after": after, "--at": at, "--viewer": viewer}
    filters = {"--round": round, "--creature": creature}
    serving = {"--speed": speed, "--host": host, "--port": port}
    if check:
        _refuse(stretch | filters | serving | {"--json": as_json or None, "--serve": serve or None}, "with --check")
        _check(log)
    elif serve:
        from .show import show

        _refuse(filters | {"--json": as_json or None}, "with --serve")
        show(log, choice, viewer, 1 if speed is None else speed, host or "127.0.0.1", 8001 if port is None else port)
    else:
        _refuse(serving, "without --serve")
        if as_json:
            _refuse(filters, "with --json")
            _print_view(log, choice, viewer)
        else:
            _tell(log, choice, viewer, round, creature)


def recap(
    log: Log,
    output: Output = None,
    format: Annotated[
        str | None, typer.Option(metavar="NAME", show_default="by the file's name", help="markdown or html.")
    ] = None,
    viewer: LogViewer = None,
    part: Part = None,
    after: After = None,
    at: At = None,
) -> None:
    """Write up a logged game as Markdown or as one HTML page. For the players' edition, give --viewer."""
    from ..replay.playback import Playback
    from ..replay.recap import Notes, format_named

    refuse_to_replace(output, log, "--output", "log")
    form = format_named(format or ("html" if output and output.suffix.lower() in (".html", ".htm") else "markdown"))
    with progress_bar("Reading") as progress:
        playback = Playback(log, Choice(part, after, at), viewer, progress)
        with playback.log.distrusted():
            notes = Notes(playback.view(), playback.seat, mark_named(part, playback.log.header.marks) if part else None)
            for glimpse in playback.glimpses():
                notes.add(glimpse)
            page = form.recap(notes)
    with writing(output) as file:
        file.write(page.encode())


def _refuse(flags: Mapping[str, object], when: str) -> None:
    for flag, value in flags.items():
        if value is not None:
            raise FatalError(f"{flag} does nothing {when}.")


def _check(log: Path) -> None:
    from ..replay.audit import checking
    from ..replay.reader import LogFile

    with progress_bar("Checking") as progress:
        file = LogFile(log, progress=progress)
        for _ in checking(file):
            pass
    records = f"{file.seq - file.header.after:,} {'commits' if file.whole else 'records'}"
    say(f"{log} is sound: {records}.")


def _print_view(log: Path, choice: Choice, viewer: str | None) -> None:
    from ..replay.playback import Playback

    with progress_bar("Replaying") as progress:
        playback = Playback(log, choice, viewer, progress)
        playback.skip_to_end()
    print_json(playback.view())


def _tell(log: Path, choice: Choice, viewer: str | None, rounds: str | None, creature: str | None) -> None:
    from ..replay.event_filter import EventFilter
    from ..replay.playback import Playback

    narrator = Narrator()
    with progress_bar("Replaying", hidden=sys.stdout.isatty()) as progress:
        playback = Playback(log, choice, viewer, progress)
        with playback.log.distrusted():
            event_filter = EventFilter(playback.view(), rounds, creature)
            narrator.begin(playback.view())
            for glimpse in playback.glimpses():
                for event in event_filter.select(glimpse):
                    narrator.event(event)
            event_filter.finish()
            if rounds is None and creature is None:
                narrator.end(playback.view())
