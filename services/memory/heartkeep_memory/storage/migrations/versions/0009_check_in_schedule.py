"""When each user could next be due a check-in."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("users", sa.Column("check_in_at", sa.DateTime(timezone=True)))
    op.drop_index("users_checking_in", "users")
    op.create_index("users_due_a_check_in", "users", ["check_ins", "check_in_at"])
