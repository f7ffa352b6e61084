"""The file that moves a party, an encounter or a map to another table. `docs/importing.md` describes it."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from .commands.importing import MAX_ARRIVALS, Arrival, Floor, Homebrew, TransferKind
from .values import Name, Shape

TRANSFER_FORMAT: Final = "spellclock-transfer"
TRANSFER_VERSION: Final = 1


class Transfer(Shape, frozen=True, kw_only=True):
    format: Literal["spellclock-transfer"]
    version: Literal[1]
    kind: TransferKind
    system: Name
    """That of the table that it left."""
    creatures: Annotated[tuple[Arrival, ...], Meta(max_length=MAX_ARRIVALS)] = ()
    map: Floor | None = None
    packs: Homebrew = {}
    left_behind: tuple[str, ...] = ()
    """A line for each thing that stayed at that table."""
    image: str | None = None
    """The map's picture, in Base64."""
