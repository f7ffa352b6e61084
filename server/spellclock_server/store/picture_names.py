"""Which pictures a log shows."""

from spellclock_protocol.values import Plain


class PictureNames:
    """Give it a table's opening state, and then each patch in order."""

    def __init__(self) -> None:
        self.by_digest: dict[str, str] = {}
        """The last name of the map that had each picture."""
        self._maps: dict[str, tuple[str, str | None]] = {}

    def add(self, patch: Plain) -> None:
        for id, edit in (patch.get("maps") or {}).items():
            name, digest = self._maps.pop(id, ("", None))
            if edit is None:
                continue
            name = edit.get("name") or name
            if "picture" in edit:
                digest = edit["picture"] and edit["picture"].get("digest", digest)
            self._maps[id] = name, digest
            if digest:
                self.by_digest[digest] = name
