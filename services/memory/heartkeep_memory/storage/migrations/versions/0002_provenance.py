"""Cards point to their words; events, risk and imports outlast a restart."""

import time
import uuid
import zlib
from datetime import UTC
from typing import Any

import sqlalchemy as sa
from alembic import op

from heartkeep_memory.storage.provenance import missing_links

revision = "0002"
down_revision = "0001"

_TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    _add_columns()
    _add_tables()
    connection = op.get_bind()
    tables = sa.MetaData()
    tables.reflect(connection)
    for user_id in connection.scalars(sa.select(tables.tables["users"].c.id)).all():
        _link_cards(connection, tables.tables["cards"], user_id)
        _sum_messages(connection, tables.tables["turns"], user_id)
    _list_imported_messages(connection, tables.tables["cards"], tables.tables["imported_turns"])
    _queue_check_ins(connection, tables.tables["check_ins"], tables.tables["outbox"])
    connection.execute(tables.tables["meta"].insert(), {"key": "installation", "value": uuid.uuid4().hex})


def _add_columns() -> None:
    op.add_column("cards", sa.Column("spans", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("cards", sa.Column("derived_from", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("cards", sa.Column("by_user", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.add_column("turns", sa.Column("checksum", sa.Integer()))
    op.add_column("users", sa.Column("last_forgetting", sa.JSON()))
    op.drop_index("check_ins_to_announce", "check_ins")


def _add_tables() -> None:
    _table(
        "imported_turns",
        ["user_id", "id"],
        {"number": sa.BigInteger(), "session_id": sa.Text(), "at": _TIME, "reply_ids": sa.JSON()}
        | {"message": sa.Text(), "response": sa.Text()},
        sa.Column("speaker", sa.Text()),
    )
    op.create_index("imported_turns_in_order", "imported_turns", ["user_id", "number"])
    op.create_index("imported_turns_by_time", "imported_turns", ["user_id", "at", "number"])
    _table(
        "unread_texts",
        ["user_id", "id"],
        {"number": sa.BigInteger(), "job_id": sa.Text(), "queued_at": _TIME, "session_id": sa.Text()}
        | {"details": sa.JSON(), "message": sa.Text(), "theme": sa.Text()},
    )
    op.create_index("unread_texts_in_order", "unread_texts", ["user_id", "number"])
    _table("outbox", ["user_id", "event_id"], {"position": sa.BigInteger(), "event": sa.JSON()})
    op.create_index("outbox_in_order", "outbox", ["position"])
    _table("watches", ["user_id"], {"stamp": sa.BigInteger(), "saved_at": _TIME, "watch": sa.JSON()})
    op.create_index("watches_by_age", "watches", ["saved_at"])
    _table("erasures", ["owner"], {"at": _TIME})


def _table(name: str, keys: list[str], required: dict[str, Any], *optional: sa.Column[Any]) -> None:
    op.create_table(
        name,
        *(sa.Column(key, sa.Text(), primary_key=True) for key in keys),
        *(sa.Column(column, kind, nullable=False) for column, kind in required.items()),
        *optional,
    )


def _link_cards(connection: sa.Connection, cards: sa.Table, user_id: str) -> None:
    """The first schema knew which messages a card came from, but not where in them."""
    read = cards.c["id", "kind", "text", "quote", "value", "origins", "session_id", "session_position"]
    theirs = connection.execute(sa.select(*read).where(cards.c.user_id == user_id).order_by(cards.c.position)).all()
    links = [
        {"card": card_id, "spans": [list(span) for span in spans], "derived_from": derived_from}
        for card_id, (spans, derived_from) in missing_links(theirs).items()
    ]
    if links:
        connection.execute(cards.update().where(cards.c.user_id == user_id, cards.c.id == sa.bindparam("card")), links)


def _sum_messages(connection: sa.Connection, turns: sa.Table, user_id: str) -> None:
    theirs = turns.c.user_id == user_id
    asked = sa.select(turns.c.id, turns.c.message).where(theirs, turns.c.request_id.is_not(None), turns.c.message != "")
    sums = [
        {"turn": row.id, "checksum": zlib.crc32(row.message.encode()) & 0xFFFF} for row in connection.execute(asked)
    ]
    if sums:
        connection.execute(turns.update().where(theirs, turns.c.id == sa.bindparam("turn")), sums)


def _list_imported_messages(connection: sa.Connection, cards: sa.Table, imported_turns: sa.Table) -> None:
    columns = {name: cards.c[name] for name in ("user_id", "id", "session_id", "speaker")} | {
        "number": cards.c.position,
        "at": cards.c.said_at,
        "message": cards.c.text,
        "response": sa.literal_column("''"),
        "reply_ids": cards.c.derived_from,  # Empty for a message, and already of the right type.
    }
    messages = sa.select(*columns.values()).where(
        cards.c.kind == "episode", cards.c.session_position.is_not(None), cards.c.session_id.is_not(None)
    )
    connection.execute(imported_turns.insert().from_select(list(columns), messages))


def _queue_check_ins(connection: sa.Connection, check_ins: sa.Table, outbox: sa.Table) -> None:
    waiting = connection.execute(sa.select(check_ins).where(check_ins.c.announced.is_(False))).all()
    for position, row in enumerate(waiting, time.time_ns() // 1000):
        at = row.at if row.at.tzinfo else row.at.replace(tzinfo=UTC)
        ids = {"user_id": row.user_id, "event_id": row.id}
        event = ids | {"type": "checkin.due", "at": at.isoformat(), "checkin_id": row.id}
        connection.execute(outbox.insert(), ids | {"position": position, "event": event})
    connection.execute(check_ins.update().where(check_ins.c.announced.is_(False)).values(announced=True))
