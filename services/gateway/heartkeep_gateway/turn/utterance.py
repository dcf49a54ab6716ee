from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Utterance:
    """A message, and how its turn is to be taken."""

    user_id: str
    message: str
    at: datetime | None = None
    request_id: str | None = None
    private: bool = False
    demo: bool = False
    persona: str | None = None
    thread_key: str | None = None
    """A digest of the history that a chat client sent. The last turn's again means a regeneration."""
    unanswered: tuple[str, ...] = ()
    """The user's messages just before this one that have had no reply. They are screened, and not stored."""
    token_issued_at: datetime | None = None
