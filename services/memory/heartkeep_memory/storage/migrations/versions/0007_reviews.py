"""Reviews of risk, counts by day, and when each user was created."""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    _add_reviews()
    _add_counts()
    op.add_column("users", sa.Column("created_at", _TIME, nullable=False, server_default="1970-01-01 00:00:00"))
    connection, tables = op.get_bind(), sa.MetaData()
    tables.reflect(connection, only=["users", "sessions", "turns", "turn_counts"])
    users, sessions, turns, turn_counts = (
        tables.tables[name] for name in ("users", "sessions", "turns", "turn_counts")
    )
    _date_users(connection, users, sessions)
    _count_turns(connection, users, turns, turn_counts)


def _add_reviews() -> None:
    required: dict[str, Any] = dict.fromkeys(("user_id", "level", "about", "status"), sa.Text())
    required |= dict.fromkeys(("opened_at", "updated_at", "waiting_since"), _TIME) | {"detections": sa.Integer()}
    op.create_table(
        "reviews",
        sa.Column("id", sa.Text(), primary_key=True),
        *(sa.Column(column, kind, nullable=False) for column, kind in required.items()),
        sa.Column("outcome", sa.Text()),
    )
    op.create_index("reviews_by_user", "reviews", ["user_id"])
    op.create_index("reviews_by_status", "reviews", ["status", "opened_at"])
    op.create_index("reviews_by_time", "reviews", ["opened_at"])
    op.add_column("turns", sa.Column("review_id", sa.Text()))
    at_risk = sa.text("review_id IS NOT NULL")
    op.create_index("turns_by_review", "turns", ["review_id"], sqlite_where=at_risk, postgresql_where=at_risk)


def _add_counts() -> None:
    op.create_table(
        "turn_counts",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("day", sa.Date(), primary_key=True),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("turns", "degraded", "helpful", "unhelpful")),
    )
    op.create_index("turn_counts_by_day", "turn_counts", ["day"])
    counts = ("prompt_tokens", "completion_tokens", "cached_tokens", "unstored_turns")
    op.create_table(
        "tallies",
        sa.Column("day", sa.Date(), primary_key=True),
        sa.Column("meter", sa.Text(), primary_key=True),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in counts),
    )


def _date_users(connection: sa.Connection, users: sa.Table, sessions: sa.Table) -> None:
    """From their first session here, which is the nearest that was recorded."""
    first = sa.select(sa.func.min(sessions.c.started_at)).where(sessions.c.user_id == users.c.id, ~sessions.c.imported)
    now = sa.literal(datetime.now(UTC), _TIME)
    connection.execute(users.update().values(created_at=sa.func.coalesce(first.scalar_subquery(), now)))


def _count_turns(connection: sa.Connection, users: sa.Table, turns: sa.Table, turn_counts: sa.Table) -> None:
    in_utc = turns.c.at if connection.dialect.name == "sqlite" else sa.func.timezone("UTC", turns.c.at)
    counted = {
        "turns": sa.true(),
        "degraded": sa.func.json_array_length(turns.c.details["degraded"]) > 0,
        "helpful": turns.c.feedback == "helpful",
        "unhelpful": turns.c.feedback == "unhelpful",
    }
    each = (
        sa.select(
            sa.func.coalesce(users.c.owner_id, users.c.id).label("user_id"),
            sa.func.date(in_utc).label("day"),
            *(sa.case((holds, 1), else_=0).label(name) for name, holds in counted.items()),
        )
        .where(users.c.id == turns.c.user_id, ~users.c.demo)
        .subquery()
    )
    key = each.c["user_id", "day"]
    sums = sa.select(*key, *(sa.func.sum(each.c[name]) for name in counted)).group_by(*key)
    connection.execute(turn_counts.insert().from_select(["user_id", "day", *counted], sums))
