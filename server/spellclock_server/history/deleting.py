"""Deletes a table for good."""

from spellclock_protocol.refusal import Refusal, unknown

from ..store import Store


async def delete_table(store: Store, id: str) -> None:
    names = {info.id: info.name for info in await store.tables()}
    if id not in names:
        raise unknown("table", id, names, "not_found")
    if not await store.delete_table(id):
        raise Refusal("invalid", f"{names[id]} is not archived. Archive it on the front page, and then delete it.")
