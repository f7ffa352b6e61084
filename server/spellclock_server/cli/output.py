"""Long work: its progress bar, and the file that it writes."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from ..errors import FatalError
from ..jsonl import Progress, unreported
from .terminal import console


@contextmanager
def progress_bar(doing: str, hidden: bool = False) -> Iterator[Progress]:
    """On standard error, if that is a terminal. It is gone when the work is done."""
    if hidden or not sys.stderr.isatty():
        yield unreported
        return
    from rich import progress as bars

    columns = (bars.TextColumn(doing), bars.BarColumn(), bars.TaskProgressColumn(), bars.TimeRemainingColumn())
    with bars.Progress(*columns, console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(doing, total=1)
        yield lambda done: bar.update(task, completed=done)


@contextmanager
def writing(path: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that takes the place of `path` only once it is whole."""
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    try:
        if path.exists() and not path.is_file():  # Such as /dev/null, which must not be replaced.
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        with TemporaryDirectory(prefix=".spellclock-", dir=target.parent) as scratch:
            draft = Path(scratch, target.name)
            with draft.open("wb") as file:
                yield file
            draft.replace(target)
    except OSError as error:
        raise FatalError(f"Cannot write {path}: {error.strerror}.") from None


def wants_gzip(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == ".gz"


def refuse_to_replace(output: Path | None, source: Path, flag: str, what: str) -> None:
    if output is not None and output.exists() and source.exists() and output.samefile(source):
        raise FatalError(f"{flag} would write over the {what}. Give it another file.")
