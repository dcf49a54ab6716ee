"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "cards",
        sa.Column("user_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("indexed", sa.Boolean(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("importance", sa.Float(), nullable=False),
        sa.Column("sensitivity", sa.Float(), nullable=False),
        sa.Column("resolved", sa.Boolean(), nullable=False),
        sa.Column("said_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("event_date", sa.Date(), nullable=True),
        sa.Column("fades_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("closed_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("last_used_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("times_used", sa.Integer(), nullable=False),
        sa.Column("session_id", sa.Text(), nullable=True),
        sa.Column("session_position", sa.Integer(), nullable=True),
        sa.Column("speaker", sa.Text(), nullable=True),
        sa.Column("message_ids", sa.JSON(), nullable=False),
        sa.Column("origins", sa.JSON(), nullable=False),
        sa.Column("superseded_by", sa.Text(), nullable=True),
        sa.Column("subject", sa.Text(), nullable=True),
        sa.Column("attribute", sa.Text(), nullable=True),
        sa.Column("value", sa.Text(), nullable=True),
        sa.Column("single_valued", sa.Boolean(), nullable=False),
        sa.Column("emotion", sa.JSON(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("quote", sa.Text(), nullable=True),
        sa.Column("exact_value", sa.Text(), nullable=True),
        sa.Column("encoder", sa.Text(), nullable=True),
        sa.Column("vector", sa.LargeBinary(), nullable=True),
        sa.PrimaryKeyConstraint("user_id", "id"),
    )
    op.create_index(
        "cards_by_attribute",
        "cards",
        ["user_id", "attribute", "position"],
        unique=False,
        sqlite_where=sa.text("attribute IS NOT NULL"),
        postgresql_where=sa.text("attribute IS NOT NULL"),
    )
    op.create_index("cards_by_indexed", "cards", ["indexed", "user_id"], unique=False)
    op.create_index("cards_by_revision", "cards", ["user_id", "revision"], unique=False)
    op.create_index("cards_by_topic", "cards", ["user_id", "topic", "position"], unique=False)
    op.create_index(
        "cards_fading",
        "cards",
        ["user_id", "fades_at"],
        unique=False,
        sqlite_where=sa.text("fades_at IS NOT NULL"),
        postgresql_where=sa.text("fades_at IS NOT NULL"),
    )
    op.create_index("cards_in_order", "cards", ["user_id", "position"], unique=True)
    op.create_table(
        "check_ins",
        sa.Column("user_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("day", sa.Date(), autoincrement=False, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("announced", sa.Boolean(), nullable=False),
        sa.Column("decision", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "day"),
    )
    op.create_index("check_ins_to_announce", "check_ins", ["announced", "at"], unique=False)
    op.create_table(
        "meta",
        sa.Column("key", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("key"),
    )
    op.create_table(
        "referrals",
        sa.Column("year", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("year"),
    )
    op.create_table(
        "sessions",
        sa.Column("user_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("ended_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("turns", sa.Integer(), nullable=False),
        sa.Column("imported", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "id"),
    )
    op.create_index("sessions_by_time", "sessions", ["user_id", "started_at", "id"], unique=False)
    op.create_table(
        "tombstones",
        sa.Column("owner", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("digest", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("erased", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("owner", "digest"),
    )
    op.create_table(
        "turns",
        sa.Column("user_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("request_id", sa.Text(), nullable=True),
        sa.Column("session_id", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("strategy", sa.Text(), nullable=False),
        sa.Column("context", sa.Text(), nullable=True),
        sa.Column("reward", sa.Float(), nullable=True),
        sa.Column("explicit", sa.Boolean(), nullable=False),
        sa.Column("feedback", sa.Text(), nullable=True),
        sa.Column("kept", sa.Boolean(), nullable=False),
        sa.Column("shapes_affect", sa.Boolean(), nullable=False),
        sa.Column("pooled_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("pending_since", sa.DateTime(timezone=True), nullable=True),
        sa.Column("extract_after", sa.DateTime(timezone=True), nullable=True),
        sa.Column("parked_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("llm", sa.JSON(), nullable=True),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("level", sa.Text(), nullable=False),
        sa.Column("sensitivity", sa.Float(), nullable=False),
        sa.Column("generator", sa.Text(), nullable=False),
        sa.Column("emotion", sa.JSON(), nullable=False),
        sa.Column("used_ids", sa.JSON(), nullable=False),
        sa.Column("saved_ids", sa.JSON(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("response", sa.Text(), nullable=False),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "number"),
    )
    op.create_index("turns_by_id", "turns", ["user_id", "id"], unique=True)
    op.create_index(
        "turns_by_request",
        "turns",
        ["user_id", "request_id"],
        unique=True,
        sqlite_where=sa.text("request_id IS NOT NULL"),
        postgresql_where=sa.text("request_id IS NOT NULL"),
    )
    op.create_index("turns_by_session", "turns", ["user_id", "session_id", "number"], unique=False)
    op.create_index(
        "turns_parked",
        "turns",
        ["parked_at"],
        unique=False,
        sqlite_where=sa.text("parked_at IS NOT NULL"),
        postgresql_where=sa.text("parked_at IS NOT NULL"),
    )
    op.create_index(
        "turns_pending",
        "turns",
        ["user_id", "number"],
        unique=False,
        sqlite_where=sa.text("pending_since IS NOT NULL"),
        postgresql_where=sa.text("pending_since IS NOT NULL"),
    )
    op.create_index(
        "turns_pooled",
        "turns",
        ["pooled_at"],
        unique=False,
        sqlite_where=sa.text("pooled_at IS NOT NULL"),
        postgresql_where=sa.text("pooled_at IS NOT NULL"),
    )
    op.create_index(
        "turns_rewarded",
        "turns",
        ["user_id", "number"],
        unique=False,
        sqlite_where=sa.text("reward IS NOT NULL"),
        postgresql_where=sa.text("reward IS NOT NULL"),
    )
    op.create_index(
        "turns_to_extract",
        "turns",
        ["extract_after"],
        unique=False,
        sqlite_where=sa.text("extract_after IS NOT NULL"),
        postgresql_where=sa.text("extract_after IS NOT NULL"),
    )
    op.create_table(
        "users",
        sa.Column("id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("demo", sa.Boolean(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("epoch", sa.Text(), nullable=False),
        sa.Column("last_position", sa.BigInteger(), nullable=False),
        sa.Column("turns", sa.Integer(), nullable=False),
        sa.Column("sessions", sa.Integer(), nullable=False),
        sa.Column("episodic_count", sa.Integer(), nullable=False),
        sa.Column("archived_count", sa.Integer(), nullable=False),
        sa.Column("session_id", sa.Text(), nullable=True),
        sa.Column("active_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("touched_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("check_ins", sa.Boolean(), nullable=False),
        sa.Column("settings", sa.JSON(), nullable=False),
        sa.Column("ablation", sa.JSON(), nullable=False),
        sa.Column("safety_plan", sa.JSON(), nullable=False),
        sa.Column("planner_state", sa.JSON(), nullable=False),
        sa.Column("affective", sa.JSON(), nullable=False),
        sa.Column("state", sa.JSON(), nullable=True),
        sa.Column("last_turn", sa.JSON(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("users_checking_in", "users", ["check_ins", "id"], unique=False)
    op.create_index(
        "users_in_session",
        "users",
        ["touched_at"],
        unique=False,
        sqlite_where=sa.text("touched_at IS NOT NULL"),
        postgresql_where=sa.text("touched_at IS NOT NULL"),
    )
