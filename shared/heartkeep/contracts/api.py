"""The small request and answer bodies of the public API."""

from datetime import datetime
from typing import Literal

from pydantic import ConfigDict, Field, StrictBool

from heartkeep.contracts.base import Contract, Identifier, Message, Moment, UserId
from heartkeep.contracts.cards import Card
from heartkeep.contracts.characters import CharacterId, Persona
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.reading import Reading
from heartkeep.contracts.risk import Safety
from heartkeep.contracts.turn import Turn
from heartkeep.contracts.vocabulary import Effort

DAY_SECONDS = 24 * 3600

Scenario = Literal["work_stress", "crisis", "recovery"]


class Request(Contract):
    model_config = ConfigDict(extra="forbid")


class UserRequest(Request):
    user_id: UserId | None = Field(default=None, examples=["demo"])


class PerceiveRequest(Request):
    texts: list[Message] = Field(max_length=256, examples=[["I got the job!", "I can't sleep for worrying"]])


class Readings(Contract):
    readings: list[Reading]


class Feedback(UserRequest):
    turn_id: Identifier
    helpful: StrictBool


class SessionEnded(Contract):
    user_id: str
    session_id: str | None
    """None if no session was open."""


class SessionRequest(Request):
    at: Moment | None = Field(default=None, examples=[None])
    persona: Persona | None = Field(default=None, examples=[None])
    character: CharacterId | None = Field(default=None, examples=[None])


class AblationChange(UserRequest):
    affective_memory: StrictBool | None = None
    mar: StrictBool | None = None
    thompson_sampling: StrictBool | None = None


class ConfigChange(Request):
    """Only the fields that are sent change. A `model` of null or `builtin` is the built-in composer."""

    model: Identifier | None = Field(default=None, examples=["builtin"])
    judge: StrictBool | None = None
    shadow: StrictBool | None = None
    perception: StrictBool | None = None
    effort: Effort | None = None


class Config(LlmConfig):
    models: list[str]
    """Those that the settings allow."""


class Reasoning(Request):
    effort: Effort


class CompanionEvent(Request):
    event: Identifier = Field(examples=["good_news"])
    character: CharacterId | None = Field(default=None, examples=[None])


class TokenRequest(Request):
    ttl_seconds: int = Field(default=DAY_SECONDS, ge=1, le=365 * DAY_SECONDS)


class Token(Contract):
    token: str
    expires_at: datetime


class TokensEnded(Contract):
    ended_at: datetime
    """Every token that was made for the user until then is refused."""


class WrittenCard(Card):
    """With the crisis reply, if its words show risk."""

    response: str | None = Field(default=None, exclude_if=lambda value: value is None)
    safety: Safety | None = Field(default=None, exclude_if=lambda value: value is None)


class Forgotten(Contract):
    memories_forgotten: int


class DemoRequest(Request):
    scenario: Scenario


class DemoTurn(Turn):
    message: str
    at: datetime


class Demo(Contract):
    scenario: Scenario
    turns: list[DemoTurn]


class Requeued(Contract):
    queued: int


class Reindexed(Contract):
    memories: int
