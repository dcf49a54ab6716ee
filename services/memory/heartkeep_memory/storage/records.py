"""What is stored about a user. The same models fill the tables and an export, so a change here changes both."""

import hashlib
from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from heartkeep.contracts.base import Contract, Identifier, JsonObject, Moment
from heartkeep.contracts.context import LastTurn
from heartkeep.contracts.outreach import CheckInDecision
from heartkeep.contracts.reading import Emotion
from heartkeep.contracts.risk import Safety
from heartkeep.contracts.turn import State
from heartkeep.contracts.users import Ablation, SafetyPlan, UserSettings
from heartkeep.contracts.vocabulary import (
    LEARNED_STRATEGIES,
    CardKind,
    CardStatus,
    CardType,
    Category,
    SafetyLevel,
    Strategy,
)
from heartkeep_memory.affective.tier import Tier

MAX_NAME = 200

Count = Annotated[int, Field(ge=0, le=1_000_000_000)]
Share = Annotated[float, Field(ge=0, le=1)]


class Record(Contract):
    model_config = ConfigDict(from_attributes=True)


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

    @model_validator(mode="after")
    def _rewarded_only_if_learned(self) -> Self:
        if self.context is not None and self.strategy not in LEARNED_STRATEGIES:
            raise ValueError("context: must be null for a strategy outside the bandit")
        if self.reward is not None and self.context is None:
            raise ValueError("reward: must be null for a turn with no context")
        return self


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


class CheckInRecord(Record):
    id: Identifier
    day: date
    at: Moment
    announced: bool
    decision: CheckInDecision


def derived_id(*parts: Any) -> str:
    """The same parts always give the same id."""
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:32]
