"""One session's unread messages, with all that the model may be shown beside them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from heartkeep_memory.consolidation.grounding import Source
from heartkeep_memory.storage.records import StoredCard

MESSAGES = 12
MOST_MESSAGES = 16
"""Where that finishes the session, and so saves a call."""
MOST_CHARACTERS = 4000


@dataclass(frozen=True)
class Batch:
    session_id: str
    ids: Sequence[str]
    """Of the queued messages that it accounts for, with those that are withheld."""
    zone: str = "UTC"
    messages: Sequence[StoredCard] = ()
    questions: Mapping[str, Source] = field(default_factory=dict)
    """The companion's, by the message that answers."""
    related: Sequence[StoredCard] = ()
    """Cited by number, from 1."""
    summary: StoredCard | None = None
    unshown: Sequence[StoredCard] = ()
    """The messages' own facts, and others that a new one could repeat."""

    def cited(self, number: int | None) -> StoredCard | None:
        return self.related[number - 1] if number and 0 < number <= len(self.related) else None
