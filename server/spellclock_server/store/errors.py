"""How a store fails."""


class StoreError(Exception):
    """The database failed. After a write, nobody knows whether it took."""


class Unwritable(StoreError):
    """The disk is full, read-only or failing."""


class Damaged(StoreError):
    """The database answered, with a record that cannot be read."""


class Gap(Damaged):
    """A table's log lacks a commit, and has later ones."""
