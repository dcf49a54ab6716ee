"""Messages wait for the model in a queue of their own, and a card can be in a model's words."""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.add_column("cards", sa.Column("consolidated", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_index("imported_turns_by_session", "imported_turns", ["user_id", "session_id", "number"])
    required: dict[str, Any] = {"session_id": sa.Text(), "said_at": _TIME, "position": sa.BigInteger()}
    required |= {"queued_at": _TIME, "held_until": _TIME, "failures": sa.Integer()}
    queue = op.create_table(
        "unconsolidated",
        *(sa.Column(key, sa.Text(), primary_key=True) for key in ("user_id", "id")),
        *(sa.Column(column, kind, nullable=False) for column, kind in required.items()),
        sa.Column("parked_at", _TIME),
    )
    _queue_unread_turns(op.get_bind(), queue)
    op.drop_index("turns_to_extract", "turns")
    for column in ("extract_after", "attempts", "llm"):
        op.drop_column("turns", column)


def _queue_unread_turns(connection: sa.Connection, queue: sa.Table) -> None:
    """The parked ones too. A turn that the affective tier parked was not tried again and again."""
    turns, cards = (sa.Table(name, sa.MetaData(), autoload_with=connection) for name in ("turns", "cards"))
    given_up = sa.and_(turns.c.parked_at.is_not(None), turns.c.attempts > 1)
    now = sa.literal(datetime.now(UTC), _TIME)
    columns = {name: turns.c[name] for name in ("user_id", "id", "session_id")}
    columns |= {name: cards.c[name] for name in ("said_at", "position")}
    waiting = {"queued_at": now, "held_until": now, "failures": sa.literal(0)}
    unread = sa.select(*columns.values(), *waiting.values()).where(
        cards.c.user_id == turns.c.user_id, cards.c.id == turns.c.id, turns.c.extract_after.is_not(None) | given_up
    )
    connection.execute(queue.insert().from_select([*columns, *waiting], unread))
    connection.execute(turns.update().where(given_up).values(parked_at=None))
