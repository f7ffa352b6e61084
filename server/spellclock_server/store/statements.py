"""The writes that go into more than one kind of transaction."""

from collections.abc import Sequence

from msgspec.msgpack import encode

from spellclock_protocol.log import Mark

from ..seats import SeatRecord

Statement = tuple[str, Sequence[object]]

DROPPED = -1
"""In place of the time of a draft that is being dropped."""


def insert_commits(rows: Sequence[tuple[str, int, bytes]]) -> Statement:
    """One statement, because the writer must win the interpreter back from the event loop after each."""
    return "INSERT INTO commits VALUES " + ",".join(["(?,?,?)"] * len(rows)), [value for row in rows for value in row]


def append_commits(rows: Sequence[tuple[str, int, bytes]]) -> Statement:
    """The same in SQLite, for commits that must follow a stored one. One that does not gets a null `seq`, and fails."""
    follows = "column2 = 1 OR EXISTS (SELECT 1 FROM commits WHERE table_id = column1 AND seq = column2 - 1)"
    sql = f"INSERT INTO commits SELECT column1, CASE WHEN {follows} THEN column2 END, column3 FROM"
    return f"{sql} (VALUES {','.join(['(?,?,?)'] * len(rows))})", [value for row in rows for value in row]


def put_seat(table: str, seat: SeatRecord) -> Statement:
    replacing = "ON CONFLICT (table_id, id) DO UPDATE SET record = excluded.record, token_hash = excluded.token_hash"
    return f"INSERT INTO seats VALUES (?, ?, ?, ?) {replacing}", (table, seat.id, seat.token_hash, encode(seat))


def put_mark(table: str, mark: Mark) -> Statement:
    replacing = "ON CONFLICT (table_id, name) DO UPDATE SET kind = excluded.kind, seq = excluded.seq"
    return f"INSERT INTO marks VALUES (?, ?, ?, ?) {replacing}", (table, mark.name, mark.kind, mark.seq)


def require_draft(table: str) -> Statement:
    """Fails its transaction, since `begun` may not be null, if the draft is gone or is being dropped."""
    sql = f"""INSERT INTO drafts VALUES (?, (SELECT begun FROM drafts WHERE table_id = ?))
        ON CONFLICT (table_id) DO UPDATE SET begun = nullif(drafts.begun, {DROPPED})"""
    return sql, (table, table)


def end_draft(table: str) -> Statement:
    return "DELETE FROM drafts WHERE table_id = ?", (table,)
