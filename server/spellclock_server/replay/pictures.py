"""Puts together the pictures in a log."""

import hashlib
from typing import NamedTuple

from spellclock_protocol.log import PicturePiece
from spellclock_protocol.refusal import Refusal

LARGEST_PICTURE = 128 * 2**20


class Picture(NamedTuple):
    digest: str
    data: bytearray


class PictureAssembler:
    """A store files a picture under its digest for all its tables, so one that does not match must never reach it."""

    def __init__(self) -> None:
        self._data = bytearray()
        self._hash = hashlib.sha256()

    def add(self, piece: PicturePiece) -> Picture | None:
        """The whole picture, once this is its last piece."""
        self._data += piece.data
        self._hash.update(piece.data)
        if len(self._data) > LARGEST_PICTURE:
            raise Refusal("limit", f"A picture may have {LARGEST_PICTURE:,} bytes at most.")
        if piece.more:
            return None
        if self._hash.hexdigest() != piece.picture:
            raise Refusal("invalid", "This picture does not match its SHA-256.")
        whole, self._data, self._hash = self._data, bytearray(), hashlib.sha256()
        return Picture(piece.picture, whole)
