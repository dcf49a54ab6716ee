"""A memory card, and the ways of finding one."""

from datetime import date, datetime
from typing import Generic, Literal, TypeVar

from pydantic import Field

from heartkeep.contracts.base import Contract, Message
from heartkeep.contracts.reading import Emotion, Perceived
from heartkeep.contracts.vocabulary import CardKind, CardStatus, CardType, Category

Item = TypeVar("Item")

MOST_EVIDENCE = 8


class Page(Contract, Generic[Item]):
    items: list[Item]
    next: str | None = None


class Source(Contract):
    session_id: str | None = None
    message_ids: list[str] = []


class Card(Contract):
    id: str
    kind: CardKind
    type: CardType
    text: str
    quote: str | None = None
    subject: str | None = None
    speaker: str | None = None
    """Who said it, if that was someone else in an imported transcript."""
    exact_value: str | None = None
    status: CardStatus = "current"
    emotion: Emotion
    topic: Category
    importance: float
    sensitivity: float
    resolved: bool = False
    said_at: datetime
    event_date: date | None = None
    source: Source
    character: str | None = Field(default=None, exclude_if=lambda value: value is None)
    """In a list of the user's cards: the character that alone recalls this one."""


class CardEdit(Contract):
    text: Message = Field(examples=["My grounding phrase"])
    exact_value: Message | None = Field(default=None, examples=["Low tide, long breath"])


class Sought(Contract):
    """What was typed to find cards."""

    words: str
    perceived: Perceived


class Hit(Contract):
    memory: Card
    score: float
    parts: dict[str, float]
    relevant: bool


class Hits(Contract):
    items: list[Hit]


class Candidate(Contract):
    """A card that passed the relevance gate, with what the policy needs to know about it."""

    card: Card
    raised_by_user: bool = False
    """The message itself names this memory's subject."""
    last_used_at: datetime | None = None
    times_used: int = 0


class Recalled(Contract):
    candidates: list[Candidate] = []
    """Best first. Cards that the gate or the judge rejected never leave memory."""
    evidence: list[Candidate] = []
    """For a chat model that is asked about the past: what may hold the answer."""
    answer: Literal["found", "never_told"] | None = None
    """Set for a direct question."""
    is_guess: bool = False
    """The network is not sure that the answer is one."""
    is_left_alone: bool = False
    """The message itself is on a subject that they asked to have left alone."""
    degraded: list[str] = []


class Forgetting(Contract):
    """What came of a request to forget."""

    outcome: Literal["forgotten", "nothing_found", "ambiguous", "needs_confirmation", "cancelled"]
    """With `ambiguous`, the subject fits two people or plans, or was not made out, and nothing went."""
    everything: bool = False
    card_ids: list[str] = []
    """Those that were deleted, unless that was `everything`."""
    count: int = 0
    for_good: bool = False
    """The words are known to be out of the stores' files too."""
