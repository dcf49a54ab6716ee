"""The open session's opener is kept, and the newest cards of a type are found without a scan."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("users", sa.Column("opener", sa.Text()))
    op.create_index("cards_by_type", "cards", ["user_id", "type", "position"])
