"""A log's pictures, set aside in a temporary file so that memory does not grow with them."""

from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO

from .pictures import Picture


class PictureSpool:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.places: dict[str, range] = {}
        """Where the bytes of each picture lie, by its digest."""

    def add(self, picture: Picture) -> None:
        start = self._file.seek(0, 2)
        self.places[picture.digest] = range(start, start + self._file.write(picture.data))

    def pieces(self, digest: str, size: int) -> Iterator[bytes]:
        place = self.places[digest]
        for start in place[::size]:
            self._file.seek(start)
            yield self._file.read(min(size, place.stop - start))


@contextmanager
def new_spool() -> Iterator[PictureSpool]:
    with TemporaryFile() as file:
        yield PictureSpool(file)
