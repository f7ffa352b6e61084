"""Deletes a table for good."""

from spellclock_protocol.api import TableInfo
from spellclock_protocol.refusal import Refusal

from .sql import Store


async def archived_table(store: Store, id: str) -> TableInfo:
    if not (info := await store.table(id)).archived:
        raise _not_archived(info)
    return info


async def delete_table(store: Store, id: str) -> None:
    info = await archived_table(store, id)
    if not await store.delete_table(id):
        raise _not_archived(info)


def _not_archived(table: TableInfo) -> Refusal:
    return Refusal("invalid", f"{table.name} is not archived. Archive it on the front page, and then delete it.")
