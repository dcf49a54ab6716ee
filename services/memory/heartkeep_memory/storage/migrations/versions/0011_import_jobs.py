"""Imports as jobs that outlive the process that began them."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    counts = [sa.Column(name, sa.Integer(), nullable=False) for name in ("sessions", "memories", "skipped", "done")]
    op.create_table(
        "import_jobs",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("token_user", sa.Text()),
        sa.Column("began_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True)),
        sa.Column("ended_at", sa.DateTime(timezone=True)),
        sa.Column("steps", sa.Integer(), nullable=False),
        *counts,
        sa.Column("refusal", sa.Text()),
        sa.Column("error", sa.Text()),
    )
    op.create_index("import_jobs_due", "import_jobs", ["due_at"])
    op.create_table(
        "import_files", sa.Column("job_id", sa.Text(), primary_key=True), sa.Column("report", sa.JSON(), nullable=False)
    )
    op.create_table(
        "unrestored_parts",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("job_id", sa.Text(), nullable=False),
        sa.Column("part", sa.Text(), nullable=False),
    )
    op.create_index("unrestored_parts_by_job", "unrestored_parts", ["job_id"])
    op.create_index("unread_texts_by_job", "unread_texts", ["job_id", "user_id", "number"])
    op.execute(
        "INSERT INTO import_jobs (id, began_at, due_at, steps, sessions, memories, skipped, done) "
        "SELECT job_id, min(queued_at), min(queued_at), 0, 0, 0, 0, 0 FROM unread_texts GROUP BY job_id"
    )
