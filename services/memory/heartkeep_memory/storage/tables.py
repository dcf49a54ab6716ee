"""The schema, the same on SQLite and Postgres. A change here needs a revision in `migrations/versions`."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Dialect,
    Float,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    null,
    text,
)


class Instant(TypeDecorator[datetime]):
    """An aware time, in UTC. SQLite would otherwise drop the zone."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def _required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _key(name: str, kind: Any = Text) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _partial(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    return Index(name, *columns, unique=unique, sqlite_where=text(where), postgresql_where=text(where))


def _catalogued(table: str, order: str) -> tuple[Column[Any], Index]:
    """Set while the `catalogue` has the row as it stands. An update clears it, unless it says otherwise."""
    outside = _partial(f"{table}_uncatalogued", "user_id", order, where="catalogued IS NULL")
    return Column("catalogued", Boolean, onupdate=null()), outside


Json = JSON(none_as_null=True)
metadata = MetaData()

# A character with its own memory has a row for each user, and so a space of its own in every other table.
users = Table(
    "users",
    metadata,
    _key("id"),
    _required("demo", Boolean),
    # For caches: `revision` rises whenever cards are added or changed, and those cards are stamped with it;
    # `epoch` is replaced whenever cards are deleted or reworded.
    _required("revision", BigInteger),
    _required("epoch", Text),
    _required("last_position", BigInteger),
    _required("turns", Integer),
    _required("sessions", Integer),
    _required("episodic_count", Integer),
    _required("archived_count", Integer),
    # The open session: its latest `at`, and when it was last written to by the wall clock.
    Column("session_id", Text),
    Column("active_at", Instant),
    Column("touched_at", Instant),
    _required("check_ins", Boolean),
    # The scheduler passes them over until then. Any change to their records clears it.
    Column("check_in_at", Instant),
    _required("settings", Json),
    _required("ablation", Json),
    _required("safety_plan", Json),
    _required("planner_state", Json),
    _required("affective", Json),
    Column("state", Json),
    Column("last_turn", Json),
    Column("last_forgetting", Json),
    Column("opener", Text),
    # The user whose space it is, and whose settings, switches and safety plan hold in it.
    Column("owner_id", Text),
    Column("forgot_after_turn", Integer),
    _required("created_at", Instant),
    # By the wall clock. Only an owner's counts.
    Column("heard_at", Instant),
    _partial("users_by_silence", "heard_at", where="owner_id IS NULL"),
    _partial("users_by_owner", "owner_id", where="owner_id IS NOT NULL"),
    _partial("users_in_session", "touched_at", where="touched_at IS NOT NULL"),
    Index("users_due_a_check_in", "check_ins", "check_in_at"),
)

sessions = Table(
    "sessions",
    metadata,
    _key("user_id"),
    _key("id"),
    _required("started_at", Instant),
    Column("ended_at", Instant),
    _required("turns", Integer),
    _required("imported", Boolean),
    Index("sessions_by_time", "user_id", "started_at", "id"),
)

turns = Table(
    "turns",
    metadata,
    _key("user_id"),
    _key("number", Integer),
    _required("id", Text),
    Column("request_id", Text),
    _required("session_id", Text),
    _required("at", Instant),
    _required("strategy", Text),
    Column("context", Text),
    Column("reward", Float),
    _required("explicit", Boolean),
    Column("feedback", Text),
    # `kept` is false with memory off: the turn goes when its session ends.
    _required("kept", Boolean),
    _required("shapes_affect", Boolean),
    # When the reward joined the population prior; never, for a demo user.
    Column("pooled_at", Instant),
    # Set while the consumer has yet to finish the turn.
    Column("pending_since", Instant),
    Column("parked_at", Instant),
    _required("topic", Text),
    _required("level", Text),
    _required("sensitivity", Float),
    _required("generator", Text),
    _required("emotion", Json),
    _required("used_ids", Json),
    _required("saved_ids", Json),
    _required("message", Text),
    _required("response", Text),
    # The rest of the public `Turn`.
    _required("details", Json),
    # Of the message as it was sent with its `request_id`, which tells a retry from a reuse.
    Column("checksum", Integer),
    # Of the spell of risk that it was said in.
    Column("review_id", Text),
    *_catalogued("turns", "number"),
    Index("turns_by_id", "user_id", "id", unique=True),
    _partial("turns_by_request", "user_id", "request_id", where="request_id IS NOT NULL", unique=True),
    Index("turns_by_session", "user_id", "session_id", "number"),
    _partial("turns_rewarded", "user_id", "number", where="reward IS NOT NULL"),
    _partial("turns_pooled", "pooled_at", where="pooled_at IS NOT NULL"),
    _partial("turns_pending", "user_id", "number", where="pending_since IS NOT NULL"),
    _partial("turns_by_review", "review_id", where="review_id IS NOT NULL"),
    _partial("turns_parked", "parked_at", where="parked_at IS NOT NULL"),
)

cards = Table(
    "cards",
    metadata,
    _key("user_id"),
    _key("id"),
    # The order in which the user's cards were made; messages of one session are in the order they were said.
    _required("position", BigInteger),
    _required("revision", BigInteger),
    _required("indexed", Boolean),
    _required("kind", Text),
    _required("type", Text),
    _required("status", Text),
    _required("topic", Text),
    _required("importance", Float),
    _required("sensitivity", Float),
    _required("resolved", Boolean),
    _required("said_at", Instant),
    Column("event_date", Date),
    Column("fades_at", Instant),
    # When it was resolved or superseded.
    Column("closed_at", Instant),
    Column("last_used_at", Instant),
    _required("times_used", Integer),
    Column("session_id", Text),
    Column("session_position", Integer),
    Column("speaker", Text),
    _required("message_ids", Json),
    # The messages that said it. An episode's id is that of its message: the turn's id, or one made for an import.
    _required("origins", Json),
    Column("superseded_by", Text),
    Column("subject", Text),
    Column("attribute", Text),
    Column("value", Text),
    _required("single_valued", Boolean),
    _required("emotion", Json),
    _required("text", Text),
    Column("quote", Text),
    Column("exact_value", Text),
    Column("encoder", Text),
    Column("vector", LargeBinary),
    # The stretches of its `origins` that a fact rests on, and what else it was made from: a summary's episodes, the
    # message that holds the words which a fact leans on, or the cards that "leave that alone" meant.
    _required("spans", Json),
    _required("derived_from", Json),
    _required("by_user", Boolean),
    _required("unreal", Boolean),
    # A model has worded it, from its `origins` and `derived_from`.
    _required("consolidated", Boolean),
    *_catalogued("cards", "position"),
    Index("cards_in_order", "user_id", "position", unique=True),
    Index("cards_by_revision", "user_id", "revision"),
    Index("cards_by_indexed", "indexed", "user_id"),
    Index("cards_by_type", "user_id", "type", "position"),
    Index("cards_by_topic", "user_id", "topic", "position"),
    _partial("cards_by_attribute", "user_id", "attribute", "position", where="attribute IS NOT NULL"),
    _partial("cards_by_day", "user_id", "event_date", where="event_date IS NOT NULL"),
    _partial("cards_fading", "user_id", "fades_at", where="fades_at IS NOT NULL"),
    _partial("cards_by_use", "user_id", "last_used_at", where="last_used_at IS NOT NULL"),
)

# An imported message with the assistant's answer, for the history. Its id is that of its episode.
imported_turns = Table(
    "imported_turns",
    metadata,
    _key("user_id"),
    _key("id"),
    _required("number", BigInteger),
    _required("session_id", Text),
    _required("at", Instant),
    # The cards that hold the answer, where the assistant had a name.
    _required("reply_ids", Json),
    _required("message", Text),
    _required("response", Text),
    Column("speaker", Text),
    *_catalogued("imported_turns", "number"),
    Index("imported_turns_in_order", "user_id", "number"),
    Index("imported_turns_by_session", "user_id", "session_id", "number"),
    Index("imported_turns_by_time", "user_id", "at", "number"),
)

# What an import has yet to turn into cards.
unread_texts = Table(
    "unread_texts",
    metadata,
    _key("user_id"),
    _key("id"),
    _required("number", BigInteger),
    _required("job_id", Text),
    _required("queued_at", Instant),
    _required("session_id", Text),
    _required("details", Json),
    _required("message", Text),
    _required("theme", Text),
    Index("unread_texts_in_order", "user_id", "number"),
    Index("unread_texts_by_job", "job_id", "user_id", "number"),
)

# Hashes of the words and links in cards, turns and imported turns; see `forgetting/catalogue.py`.
catalogue = Table("catalogue", metadata, _key("user_id"), _key("block", BigInteger), _required("entries", LargeBinary))

# What is left of an export that is being restored, in any of the user's spaces.
unrestored_parts = Table(
    "unrestored_parts",
    metadata,
    _key("user_id"),
    _key("number", Integer),
    _required("job_id", Text),
    _required("part", Text),
    Index("unrestored_parts_by_job", "job_id"),
)

# An import's counts change in the transactions that they count.
import_jobs = Table(
    "import_jobs",
    metadata,
    _key("id"),
    Column("token_user", Text),
    _required("began_at", Instant),
    # When a worker may take it up; null once it has ended.
    Column("due_at", Instant),
    Column("ended_at", Instant),
    # The calls that have queued something for it.
    _required("steps", Integer),
    *(_required(name, Integer) for name in ("sessions", "memories", "skipped", "done")),
    # The error that it is to end with, and the one that it has now.
    Column("refusal", Text),
    Column("error", Text),
    Index("import_jobs_due", "due_at"),
)

# The rest of a job's report. It lists the users, so it can be too long to write again with each count.
import_files = Table("import_files", metadata, _key("job_id"), _required("report", Json))

# The episodes that a chat model has yet to read.
unconsolidated = Table(
    "unconsolidated",
    metadata,
    _key("user_id"),
    _key("id"),
    _required("session_id", Text),
    _required("said_at", Instant),
    _required("position", BigInteger),
    _required("queued_at", Instant),
    # While a replica reads it, and between tries.
    _required("held_until", Instant),
    _required("failures", Integer),
    Column("parked_at", Instant),
)

outbox = Table(
    "outbox",
    metadata,
    _key("user_id"),
    _key("event_id"),
    _required("position", BigInteger),
    _required("event", Json),
    Index("outbox_in_order", "position"),
)

# The events that the operator's receiver has yet to accept.
webhooks = Table(
    "webhooks",
    metadata,
    _key("event_id"),
    _required("user_id", Text),
    _required("type", Text),
    _required("lane", Text),
    _required("queued_at", Instant),
    # Later while a replica sends it, and between tries.
    _required("due_at", Instant),
    _required("failures", Integer),
    _required("event", Json),
    Index("webhooks_due", "lane", "due_at", "queued_at"),
    Index("webhooks_by_user", "user_id"),
)

watches = Table(
    "watches",
    metadata,
    _key("user_id"),
    _required("stamp", BigInteger),
    _required("saved_at", Instant),
    _required("watch", Json),
    Index("watches_by_age", "saved_at"),
)

# One for each spell of risk, under the spell's id. It is the user's, whichever character was told.
reviews = Table(
    "reviews",
    metadata,
    _key("id"),
    _required("user_id", Text),
    _required("level", Text),
    _required("about", Text),
    _required("detections", Integer),
    _required("status", Text),
    Column("outcome", Text),
    _required("opened_at", Instant),
    _required("updated_at", Instant),
    # By the wall clock: when it last became open, or a crisis.
    _required("waiting_since", Instant),
    Index("reviews_by_user", "user_id"),
    Index("reviews_by_status", "status", "opened_at"),
    Index("reviews_by_time", "opened_at"),
)

# A user's stored turns of one day in UTC, counted. A row for everyone would make their commits wait for each other.
turn_counts = Table(
    "turn_counts",
    metadata,
    _key("user_id"),
    _key("day", Date),
    *(_required(name, Integer) for name in ("turns", "degraded", "helpful", "unhelpful")),
    Index("turn_counts_by_day", "day"),
)

# What one process has counted in a day, of no user in particular.
tallies = Table(
    "tallies",
    metadata,
    _key("day", Date),
    _key("meter"),
    *(
        _required(name, BigInteger)
        for name in ("prompt_tokens", "completion_tokens", "cached_tokens", "unstored_turns")
    ),
)

check_ins = Table(
    "check_ins",
    metadata,
    _key("user_id"),
    _key("day", Date),
    _required("id", Text),
    _required("at", Instant),
    _required("announced", Boolean),
    _required("decision", Json),
)

# Digests of what was forgotten or erased, so that it cannot come back. They hold no text and no user id.
tombstones = Table("tombstones", metadata, _key("owner"), _key("digest"), _required("erased", Boolean))

erasures = Table("erasures", metadata, _key("owner"), _required("at", Instant))

# A token made before `at` is refused. As above, `owner` is a digest.
token_endings = Table("token_endings", metadata, _key("owner"), _required("at", Instant))

characters = Table("characters", metadata, _key("id"), _required("definition", Json))

referrals = Table("referrals", metadata, _key("year", Integer), _required("total", BigInteger))

meta = Table("meta", metadata, _key("key"), _required("value", Text))
CONFIG_KEY = "llm_config"
INSTALLATION_KEY = "installation"
