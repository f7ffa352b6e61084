"""The running digest that ends each line of a log file.

It is worked out as a file is written and read, so a live commit pays nothing for it.
"""

from collections.abc import Iterable
from zlib import crc32

from spellclock_protocol.codec import JSON
from spellclock_protocol.log import Closing, Commit, Glimpse, Header, PicturePiece
from spellclock_protocol.values import Plain

_ENDING = b',"digest":"%08x"}'
_ENDING_LENGTH = len(_ENDING % 0)


class LineDigest:
    """Follows one file from its first line."""

    def __init__(self) -> None:
        self._digest = 0

    def lines(self, records: Iterable[Header | Commit | Glimpse | PicturePiece | Closing | Plain]) -> bytes:
        """The next lines of the file."""
        parts = []
        for record in records:
            body = JSON.encode(record)
            self._digest = crc32(body, self._digest)
            parts += [body[:-1], _ENDING % self._digest, b"\n"]
        return b"".join(parts)

    def open(self, line: bytes) -> bytes | None:
        """The next line without its digest, if it is byte for byte as it was written."""
        body = line[:-_ENDING_LENGTH] + b"}"
        digest = crc32(body, self._digest)
        if not line.endswith(_ENDING % digest):
            return None
        self._digest = digest
        return body
