"""The one exit for information: sockets, HTTP, replay and export all show a table through here."""

from .story import tell
from .views import AppliedCommit, keys_involved, view, view_patch

__all__ = ["AppliedCommit", "keys_involved", "tell", "view", "view_patch"]
