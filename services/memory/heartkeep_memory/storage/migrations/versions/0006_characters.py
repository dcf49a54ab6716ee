"""Stored characters, the spaces of those with their own memory, and replies that an app writes later."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "characters", sa.Column("id", sa.Text(), primary_key=True), sa.Column("definition", sa.JSON(), nullable=False)
    )
    op.add_column("users", sa.Column("owner_id", sa.Text()))
    op.add_column("users", sa.Column("forgot_after_turn", sa.Integer()))
    owned = sa.text("owner_id IS NOT NULL")
    op.create_index("users_by_owner", "users", ["owner_id"], sqlite_where=owned, postgresql_where=owned)
