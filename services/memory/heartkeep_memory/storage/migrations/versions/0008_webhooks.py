"""The queue of webhooks, ended tokens, and when each user was last heard from."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    instant = sa.DateTime(timezone=True)
    op.create_table(
        "webhooks",
        sa.Column("event_id", sa.Text(), primary_key=True),
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("lane", sa.Text(), nullable=False),
        sa.Column("queued_at", instant, nullable=False),
        sa.Column("due_at", instant, nullable=False),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("event", sa.JSON(), nullable=False),
    )
    op.create_index("webhooks_due", "webhooks", ["lane", "due_at", "queued_at"])
    op.create_index("webhooks_by_user", "webhooks", ["user_id"])

    op.create_table(
        "token_endings", sa.Column("owner", sa.Text(), primary_key=True), sa.Column("at", instant, nullable=False)
    )
    op.execute("INSERT INTO token_endings (owner, at) SELECT owner, at FROM erasures")

    # From now: a stored time may be a replay's or an import's, and so be far older than the user's last visit.
    op.add_column("users", sa.Column("heard_at", instant))
    op.execute(sa.table("users", sa.column("heard_at", instant)).update().values(heard_at=datetime.now(UTC)))
    owners = sa.text("owner_id IS NULL")
    op.create_index("users_by_silence", "users", ["heard_at"], sqlite_where=owners, postgresql_where=owners)
