"""Reads JSON Lines files, plain or gzipped: scripts and logs."""

import gzip
import io
import math
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from spellclock_protocol.codec import JSON
from spellclock_protocol.refusal import Code, Refusal
from spellclock_protocol.values import Plain

from .errors import FatalError

Progress = Callable[[float], None]
"""Is told how much of some long work is done, from 0 to 1."""

_GZIP = b"\x1f\x8b"
_LINES_PER_REPORT = 1024


class Sizes(NamedTuple):
    """The most that a file may hold once it is unpacked, in characters."""

    line: int = 64 * 2**20
    padding: float = math.inf
    """Of blank lines and comments in a row."""
    whole: float = math.inf


class BadLine(FatalError):
    def __init__(self, file: object, number: int, problem: str, code: Code = "invalid") -> None:
        super().__init__(f"{file}, line {number}: {problem}")
        self.number = number
        self.problem = problem
        self.code = code


def unreported(done: float) -> None:
    """The `Progress` of work that nobody watches."""


def numbered_lines(
    path: Path, sizes: Sizes | None = None, progress: Progress = unreported
) -> Iterator[tuple[int, bytes]]:
    """The lines of a file with their numbers, less blank ones and `#` comments."""
    longest, most_padding, largest = sizes or Sizes()
    number = read = last_read = 0
    try:
        with path.open("rb") as file, _as_text(file) as lines:
            size = os.fstat(file.fileno()).st_size
            for number, line in enumerate(iter(partial(lines.readline, longest + 1), ""), 1):
                read += len(line)
                if len(line) > longest:
                    raise BadLine(path, number, f"A line may have {longest:,} characters at most.", "limit")
                if read > largest:
                    raise BadLine(path, number, f"The file may unpack to {largest:,} characters at most.", "limit")
                if not number % _LINES_PER_REPORT and file.seekable():
                    progress(file.tell() / size)
                if (text := line.strip()) and text[0] != "#":
                    last_read = read
                    yield number, text.encode()
                elif read - last_read > most_padding:
                    problem = f"Blank lines and comments may run for {most_padding:,} characters at most."
                    raise BadLine(path, number, problem, "limit")
    except UnicodeEncodeError:
        raise BadLine(path, number, "This is not UTF-8 text. It is damaged, or saved in another encoding.") from None
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise BadLine(path, number + 1, "The gzip data is damaged or cut off.") from None
    except OSError as error:
        raise FatalError(f"Cannot read {path}: {error.strerror}.") from None


def map_on(path: Path, number: int, line: bytes) -> Plain:
    try:
        return JSON.decode(line)
    except Refusal as refusal:
        raise BadLine(path, number, f"{refusal.message} Write one whole {{...}} on each line.") from None


@contextmanager
def blaming(path: Path, number: int) -> Iterator[None]:
    """Make a refusal name the line that caused it."""
    try:
        yield
    except Refusal as refusal:
        raise BadLine(path, number, refusal.message) from None


def _as_text(file: io.BufferedReader) -> io.TextIOWrapper:
    unpacked = gzip.GzipFile(fileobj=file) if file.peek().startswith(_GZIP) else file
    # A bad byte is let through here, so that the line that holds it is the one to fail.
    return io.TextIOWrapper(unpacked, encoding="utf-8-sig", errors="surrogateescape")
