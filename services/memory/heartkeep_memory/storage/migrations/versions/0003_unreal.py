"""A card can be marked as role-play, pasted text, a joke or a what-if."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("cards", sa.Column("unreal", sa.Boolean(), nullable=False, server_default=sa.false()))
