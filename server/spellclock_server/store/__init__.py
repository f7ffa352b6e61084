"""Where tables are kept."""

from .errors import StoreError
from .interface import PICTURE_PIECE, UPLOAD_DRAFT, Elsewhere, Entry, Owner, pages
from .snapshots import Checkpoint, Snapshot
from .sql import Store

__all__ = [
    "PICTURE_PIECE",
    "UPLOAD_DRAFT",
    "Checkpoint",
    "Elsewhere",
    "Entry",
    "Owner",
    "Snapshot",
    "Store",
    "StoreError",
    "pages",
]
