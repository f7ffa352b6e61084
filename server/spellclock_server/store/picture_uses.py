"""For a migration: older layouts did not record which table uses which picture, so their logs are read to find out."""

from collections import defaultdict

from msgspec import DecodeError, Struct
from msgspec.msgpack import decode

from spellclock_protocol.values import Plain

from .picture_names import PictureNames

MAPS = b"\xa4maps"
"""The key as msgpack. A commit without these bytes need not be read."""
SIZES = "SELECT digest, sum(length(piece)) FROM pictures GROUP BY digest"


class _Patch(Struct):
    maps: Plain | None = None


class _Commit(Struct):
    patch: _Patch


class PictureUses:
    """Give it the tables' openings, and then their commits in order."""

    def __init__(self, sizes: dict[str, int]) -> None:
        self._sizes = sizes
        self._tables = defaultdict[str, PictureNames](PictureNames)

    def add(self, table: str, record: bytes, opening: bool = False) -> None:
        try:
            patch = decode(record, type=_Patch) if opening else decode(record, type=_Commit).patch
        except (DecodeError, UnicodeDecodeError):
            # One damaged record must neither stop the upgrade nor cost its picture.
            named = (digest for digest in self._sizes if digest.encode() in record)
            self._tables[table].by_digest.update(dict.fromkeys(named, ""))
        else:
            self._tables[table].add({"maps": patch.maps})

    def rows(self) -> list[tuple[str, str, str, int]]:
        return [
            (table, digest, name, self._sizes[digest])
            for table, names in self._tables.items()
            for digest, name in names.by_digest.items()
            if digest in self._sizes
        ]
