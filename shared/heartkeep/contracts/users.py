"""One user's settings, sessions and safety plan."""

import hashlib
from datetime import datetime
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, ConfigDict, Field, StrictBool, model_validator

from heartkeep.contracts.base import Contract, Text
from heartkeep.contracts.reading import Emotion
from heartkeep.contracts.vocabulary import SafetyLevel, Strategy


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError("must be an IANA time zone, such as Europe/Lisbon") from None
    return name


PLAN_ENTRIES = 20

Zone = Annotated[str, Field(max_length=64), AfterValidator(_known_zone)]
Country = Annotated[str, Field(pattern=r"^[A-Za-z]{2}$"), AfterValidator(str.upper)]
ClockTime = Annotated[str, Field(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$")]
PlanEntries = Annotated[list[Annotated[Text, Field(max_length=500)]], Field(max_length=PLAN_ENTRIES)]


class QuietHours(Contract):
    model_config = ConfigDict(extra="forbid")

    start: ClockTime = "22:00"
    end: ClockTime = "08:00"

    @model_validator(mode="before")
    @classmethod
    def _from_pair(cls, value: object) -> object:
        pair = value.split("-") if isinstance(value, str) else value
        return {"start": pair[0], "end": pair[1]} if isinstance(pair, list) and len(pair) == 2 else value


class UserSettings(Contract):
    """In a change, only the fields that were sent count."""

    model_config = ConfigDict(extra="forbid")

    timezone: Zone = "UTC"
    country: Country | None = Field(default=None, examples=["US"])
    minor: StrictBool = False
    memory_enabled: StrictBool = True
    check_ins: StrictBool = False
    quiet_hours: QuietHours = QuietHours()


class Ablation(Contract):
    affective_memory: bool = True
    mar: bool = True
    thompson_sampling: bool = True


class SafetyPlan(Contract):
    model_config = ConfigDict(extra="forbid")

    warning_signs: PlanEntries = []
    coping_steps: PlanEntries = []
    people: PlanEntries = []
    reasons: PlanEntries = []

    @property
    def etag(self) -> str:
        return f'"{hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:32]}"'


class Session(Contract):
    session_id: str
    started_at: datetime
    ended_at: datetime | None = None
    turns: int = 0
    preview: str | None = None
    """The start of its first message that is remembered, and is not highly sensitive."""


class Exchange(Contract):
    """One stored turn, or an imported message, whose `generator` is `imported`. Forgotten words are left out."""

    turn_id: str
    session_id: str
    at: datetime
    message: str
    response: str
    generator: str
    strategy: Strategy
    emotion: Emotion
    level: SafetyLevel = "none"
    feedback: Literal["helpful", "unhelpful"] | None = None
    sensitivity: float = 0.0
    speaker: str | None = None
    """The `name` of an imported message."""


class Receipt(Contract):
    """What an erasure removed."""

    user_id: str
    turns: int = 0
    sessions: int = 0
    memories: int = 0
    check_ins: int = 0
    events: int = 0
