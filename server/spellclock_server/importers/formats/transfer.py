"""Spellclock's own file of a party, an encounter or a map."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from spellclock_protocol.definitions import Profile
from spellclock_protocol.reading import check_plain, read
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.transfer import TRANSFER_FORMAT, TRANSFER_VERSION, Transfer

from ..parsed import Parsed
from .uvtt import picture_from


def is_transfer(document: object) -> bool:
    return isinstance(document, dict) and document.get("format") == TRANSFER_FORMAT


def read_transfer(documents: list[Any]) -> Parsed:
    if len(documents) > 1:
        raise Refusal("invalid", "It holds more than one file's text. Import each file by itself.")
    (document,) = documents
    if type(version := document.get("version")) is int and version > TRANSFER_VERSION:
        reads = f"this one reads version {TRANSFER_VERSION}"
        raise Refusal(
            "invalid", f"A newer Spellclock wrote it, in version {version}, and {reads}. Upgrade to import it."
        )
    check_plain(document)
    file = read(document, Transfer, "The file")
    for number, arrival in enumerate(file.creatures):
        read(arrival.fields, Profile, f"The file: creatures[{number}].fields")
        if arrival.carried is None:
            raise Refusal("invalid", f"The file: creatures[{number}] needs the field 'carried'.")
    parsed = Parsed(format="spellclock", system=file.system, creatures=list(file.creatures), packs=file.packs)
    parsed.skipped = list(file.left_behind)
    if file.map:
        parsed.map = replace(file.map, source=file.map.source or "A file")
        if file.map.picture and not file.image:
            parsed.map = replace(parsed.map, picture=None)
            parsed.skipped.append("the map's picture, which the file lacks")
        elif picture_from(parsed, file.image) != to_builtins(file.map.picture):
            raise Refusal("invalid", "The map's picture in it is damaged or has been changed. Download the file again.")
    return parsed
