"""The catalogue in which a forget looks words and links up. Every row starts outside it, for its sweeper to enter."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "catalogue",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("block", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("entries", sa.LargeBinary(), nullable=False),
    )
    outside = sa.text("catalogued IS NULL")
    for table, order in (("cards", "position"), ("turns", "number"), ("imported_turns", "number")):
        op.add_column(table, sa.Column("catalogued", sa.Boolean()))
        op.create_index(
            f"{table}_uncatalogued", table, ["user_id", order], sqlite_where=outside, postgresql_where=outside
        )
    used = sa.text("last_used_at IS NOT NULL")
    op.create_index("cards_by_use", "cards", ["user_id", "last_used_at"], sqlite_where=used, postgresql_where=used)
