"""Imports, between the gateway, which parses and reads them, and memory, which stores them."""

from datetime import datetime
from typing import Literal

from heartkeep.contracts.base import Contract
from heartkeep.contracts.cues import Earlier
from heartkeep.contracts.reading import Perceived

ExportTable = Literal["sessions", "turns", "imported_turns", "cards", "check_ins", "forgotten"]


class ImportedText(Contract):
    part: Literal["user", "assistant", "key_moment", "summary", "follow_up", "fact"]
    """A `fact` is another product's statement about the user."""
    text: str
    position: int
    """Its place within its session."""
    key: str | None = None
    """Identifies it there in place of `position`, which another product's later export may shift."""
    message_id: str | None = None
    name: str | None = None
    at: datetime | None = None
    """The message's own time, where it has one."""
    by_user: bool = True
    """False for the assistant, and for any other speaker of a transcript."""
    checksum: int | None = None
    """Of the text as the file had it, where secrets have been masked since."""

    @property
    def becomes_a_card(self) -> bool:
        """An assistant with no name is not a speaker: its words are only kept in the history."""
        return self.part != "assistant" or self.name is not None


class ImportedSession(Contract):
    """A session, or one batch of a long one."""

    session_id: str
    at: datetime
    ended_at: datetime | None = None
    texts: list[ImportedText]
    theme: str | None = None
    emotional_tone: list[str] = []
    risk_flags: list[str] = []


class TextToRead(Contract):
    id: str
    text: str
    before: list[Earlier] = []


class ReadText(TextToRead):
    perceived: Perceived


class ImportStep(Contract):
    """What a job needs next."""

    user_id: str
    texts: list[TextToRead] = []
    """With none, it is the rest of their export."""


class ExportPart(Contract):
    character: str | None
    table: ExportTable
    rows: bytes
    """A JSON array, compressed with zlib."""


class PackedExport(Contract):
    """An export that nobody has to hold unpacked."""

    head: bytes
    """The document with its tables empty, as JSON compressed with zlib."""
    parts: list[ExportPart]


class ImportCounts(Contract):
    users: int = 0
    sessions: int = 0
    memories: int = 0
    skipped: int = 0
    left_out: int = 0
    """Another product's messages and memories that were empty, hidden, or not part of the conversation."""
    split: int = 0
    """Another product's messages that were too long, and are stored in pieces."""
    user_ids: list[str] = []
    """The users that the file went to."""
    erased_user_ids: list[str] = []
    """Those of them who were erased meanwhile, with the rest of their import."""


class ImportJob(ImportCounts):
    job_id: str
    status: Literal["running", "done", "failed"] = "running"
    done: int = 0
    total: int = 0
    """Texts to store; an export counts as one."""
    error: str | None = None
