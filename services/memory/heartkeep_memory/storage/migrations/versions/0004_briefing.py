"""The open session's opener is kept, and a briefing's cards are found without a scan."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("users", sa.Column("opener", sa.Text()))
    op.create_index("cards_by_type", "cards", ["user_id", "type", "position"])
    dated = sa.text("event_date IS NOT NULL")
    op.create_index("cards_by_day", "cards", ["user_id", "event_date"], sqlite_where=dated, postgresql_where=dated)
