"""How a store fails."""


class StoreError(Exception):
    """The database failed. After a write, nobody knows whether it took."""


class Damaged(StoreError):
    """The database answered, with a record that cannot be read."""
