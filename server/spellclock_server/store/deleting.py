"""Deletes a table for good."""

from spellclock_protocol.api import TableInfo
from spellclock_protocol.refusal import Refusal, unknown

from .interface import Store


async def archived_table(store: Store, id: str) -> TableInfo:
    tables = {info.id: info for info in await store.tables()}
    if id not in tables:
        raise unknown("table", id, tables, "not_found")
    if not tables[id].archived:
        raise _not_archived(tables[id])
    return tables[id]


async def delete_table(store: Store, id: str) -> None:
    info = await archived_table(store, id)
    if not await store.delete_table(id):
        raise _not_archived(info)


def _not_archived(table: TableInfo) -> Refusal:
    return Refusal("invalid", f"{table.name} is not archived. Archive it on the front page, and then delete it.")
