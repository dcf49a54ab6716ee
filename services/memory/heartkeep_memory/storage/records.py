"""What is stored about a user. The same models fill the tables and an export, so a change here changes both."""

import hashlib
import uuid
from datetime import date, datetime
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import ConfigDict, Field, model_validator

from heartkeep.contracts.affective import Affective
from heartkeep.contracts.base import Contract, Identifier, JsonObject, Moment, utc_now
from heartkeep.contracts.cards import Forgetting
from heartkeep.contracts.context import LastTurn
from heartkeep.contracts.outreach import CheckInDecision
from heartkeep.contracts.own_reply import Terms
from heartkeep.contracts.reading import Emotion
from heartkeep.contracts.risk import Safety
from heartkeep.contracts.turn import MemoryCounts, State
from heartkeep.contracts.users import Ablation, SafetyPlan, UserSettings
from heartkeep.contracts.vocabulary import (
    LEARNED_STRATEGIES,
    CardKind,
    CardStatus,
    CardType,
    Category,
    EmotionName,
    LearnedStrategy,
    SafetyLevel,
    Strategy,
)

MAX_NAME = 200
WORKING_TURNS = 20
"""How many of its session's turns a reply is written from."""
CHOICES = ("settings", "ablation", "safety_plan")
"""What is the user's whichever character they talk to."""
EPISODIC_KINDS = ("episode", "key_moment")

Count = Annotated[int, Field(ge=0, le=1_000_000_000)]
Share = Annotated[float, Field(ge=0, le=1)]


def new_id() -> str:
    return uuid.uuid4().hex


class Record(Contract):
    model_config = ConfigDict(from_attributes=True)


class Low(Contract):
    """A low period that has not ended, with what its latest low turn was offered."""

    since: Moment
    topics: list[Category]
    strategy: LearnedStrategy | None
    card_ids: list[str]
    lifted_turns: int = 0
    latest: Moment | None = None


class Tier(Contract):
    known: Affective = Affective()
    low: Low | None = None
    low_hours: list[float] = []
    trigger_emotions: dict[Category, dict[EmotionName, float]] = {}
    hour_counts: dict[int, int] = {}


class UserRecord(Record):
    demo: bool = False
    last_position: Count = 0
    turns: Count = 0
    sessions: Count = 0
    episodic_count: Count = 0
    archived_count: Count = 0
    session_id: Identifier | None = None
    active_at: Moment | None = None
    settings: UserSettings = Field(default_factory=UserSettings)
    ablation: Ablation = Field(default_factory=Ablation)
    safety_plan: SafetyPlan = Field(default_factory=SafetyPlan)
    planner_state: JsonObject = {}
    affective: Tier = Field(default_factory=Tier)
    state: State | None = None
    last_turn: LastTurn | None = None
    forgot_after_turn: Count | None = None
    """An app's late reply to this turn or an earlier one could hold the forgotten words."""
    opener: str | None = None
    """The open session's, for a chat model. It goes with the session, or as soon as any words are forgotten."""


class LastForgetting(Record):
    key: str
    at: datetime
    outcome: Forgetting


class User(UserRecord):
    """Replace a field rather than changing it in place: that is how a transaction sees what to save."""

    id: str
    created_at: datetime = Field(default_factory=utc_now)
    revision: int = 0
    epoch: str = Field(default_factory=new_id)
    touched_at: datetime | None = None
    heard_at: datetime = Field(default_factory=utc_now)
    check_ins: bool = False
    check_in_at: datetime | None = None
    last_forgetting: LastForgetting | None = None

    def with_choices_of(self, owner: "User") -> "User":
        return self.model_copy(update={name: getattr(owner, name) for name in CHOICES})

    def count(self, kind: str, status: str, step: int) -> None:
        if kind in EPISODIC_KINDS and status == "archived":
            self.archived_count += step
        elif kind in EPISODIC_KINDS:
            self.episodic_count += step

    def counts(self) -> MemoryCounts:
        return MemoryCounts(
            episodic_count=self.episodic_count,
            archived_count=self.archived_count,
            baseline_confidence=self.affective.known.baseline.confidence,
        )


class SessionRecord(Record):
    id: Identifier
    started_at: Moment
    ended_at: Moment | None = None
    turns: Count = 0
    imported: bool = False


class TurnDetails(Record):
    degraded: list[str]
    notice: str | None
    safety: Safety
    memories_forgotten: int
    timings_ms: dict[str, float]
    state: State
    terms: Terms | None = Field(default=None, exclude_if=lambda value: value is None)


class StoredTurn(Record):
    number: Count
    id: Identifier
    request_id: Identifier | None
    session_id: Identifier
    at: Moment
    message: str
    response: str
    generator: str
    strategy: Strategy
    emotion: Emotion
    topic: Category
    level: SafetyLevel
    sensitivity: float = Field(ge=0, le=1)
    context: str | None
    reward: Share | None = None
    explicit: bool = False
    feedback: Literal["helpful", "unhelpful"] | None = None
    kept: bool
    shapes_affect: bool
    used_ids: list[str]
    saved_ids: list[str]
    details: TurnDetails
    checksum: Count | None = None

    @model_validator(mode="after")
    def _rewarded_only_if_learned(self) -> Self:
        if self.context is not None and self.strategy not in LEARNED_STRATEGIES:
            raise ValueError("context: must be null for a strategy outside the bandit")
        if self.reward is not None and self.context is None:
            raise ValueError("reward: must be null for a turn with no context")
        return self


class ImportedTurn(Record):
    id: Identifier
    number: Count = 0
    session_id: Identifier
    at: Moment
    speaker: str | None = None
    message: str = ""
    response: str = ""
    reply_ids: list[str] = []


class TextDetails(Record):
    part: Literal["user", "assistant", "key_moment", "summary", "follow_up", "fact"]
    at: Moment
    position: int
    message_id: str | None
    name: str | None
    by_user: bool
    emotional_tone: list[str]
    risk_flags: list[str]


class UnreadText(Record):
    id: str
    session_id: str
    message: str
    theme: str
    details: TextDetails


class Span(NamedTuple):
    message_id: str
    start: Count
    end: Count


class StoredCard(Record):
    id: Identifier
    position: Count = 0
    kind: CardKind
    type: CardType
    status: CardStatus = "current"
    text: str
    quote: str | None = None
    subject: str | None = None
    attribute: Annotated[str, Field(max_length=MAX_NAME)] | None = None
    value: str | None = None
    single_valued: bool = False
    exact_value: str | None = None
    emotion: Emotion
    topic: Category
    importance: float = Field(ge=0, le=1)
    sensitivity: float = Field(ge=0, le=1)
    resolved: bool = False
    said_at: Moment
    event_date: date | None = None
    fades_at: Moment | None = None
    closed_at: Moment | None = None
    last_used_at: Moment | None = None
    times_used: Count = 0
    session_id: Identifier | None = None
    session_position: Count | None = None
    speaker: str | None = None
    message_ids: list[str] = []
    origins: list[str] = []
    superseded_by: str | None = None
    spans: list[Span] = []
    derived_from: list[str] = []
    by_user: bool = True
    unreal: bool = False
    consolidated: bool = False


class CheckInRecord(Record):
    id: Identifier
    day: date
    at: Moment
    announced: bool
    decision: CheckInDecision


def derived_id(*parts: Any) -> str:
    """The same parts always give the same id."""
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:32]


def summary_id(user_id: str, session_id: str) -> str:
    return derived_id("summary", user_id, session_id)


def is_message(card: Any) -> bool:
    """A card that holds a text as it was given, which facts can be drawn from."""
    return card.id in card.origins


def is_digest(card: Any) -> bool:
    """A summary that Heartkeep wrote: of topics alone, unless it is `consolidated`."""
    return card.kind == "session_summary" and not card.origins
