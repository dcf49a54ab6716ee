import hashlib
from dataclasses import dataclass
from datetime import datetime

from heartkeep.contracts.base import checksum
from heartkeep.contracts.passthrough import Passthrough
from heartkeep_gateway.turn.threads import Thread


@dataclass(frozen=True)
class Utterance:
    """A message, and how its turn is to be taken."""

    user_id: str
    message: str
    at: datetime | None = None
    request_id: str | None = None
    private: bool = False
    demo: bool = False
    is_handed_over: bool = False
    """An app writes the reply."""
    persona: str | None = None
    character: str | None = None
    thread: Thread | None = None
    """The history that a chat client sent."""
    passthrough: Passthrough | None = None
    unanswered: tuple[str, ...] = ()
    """The user's messages just before this one that have had no reply. They are screened, and not stored."""
    token_issued_at: datetime | None = None

    @property
    def is_in_a_private_talk(self) -> bool:
        """A chat client's own errands are private too, but are no part of a conversation."""
        return self.private and self.passthrough is None

    @property
    def thread_key(self) -> str | None:
        return self.thread.key if self.thread else None

    @property
    def request(self) -> str | None:
        """A digest that is the same for each try of this message, if the client gave a way to tell."""
        named = self.request_id and f"{self.request_id} {checksum(self.message)}"
        return hashlib.sha256(named.encode()).hexdigest()[:32] if named else self.thread_key
