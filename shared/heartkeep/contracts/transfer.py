"""Imports, between the gateway, which parses and reads them, and memory, which stores them."""

from datetime import datetime
from typing import Literal

from heartkeep.contracts.base import Contract
from heartkeep.contracts.reading import Perceived


class ImportedText(Contract):
    part: Literal["user", "assistant", "key_moment", "summary", "follow_up"]
    text: str
    position: int
    """Its place within its session."""
    message_id: str | None = None
    name: str | None = None
    at: datetime | None = None
    """The message's own time, where it has one."""
    by_user: bool = True
    """False for the assistant, and for any other speaker of a transcript."""
    perceived: Perceived | None = None
    """None for the assistant's words."""


class ImportedSession(Contract):
    """A session, or one batch of a long one."""

    session_id: str
    at: datetime
    texts: list[ImportedText]
    theme: str | None = None
    emotional_tone: list[str] = []
    risk_flags: list[str] = []


class ImportCounts(Contract):
    users: int = 0
    sessions: int = 0
    memories: int = 0
    skipped: int = 0
    user_ids: list[str] = []
    """The users that the file went to."""


class ImportJob(ImportCounts):
    job_id: str
    status: Literal["running", "done", "failed"] = "running"
    done: int = 0
    total: int = 0
    """Texts to store; an export counts as one."""
    error: str | None = None
