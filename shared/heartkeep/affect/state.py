"""What a character feels, and what happens to it. Every number is bounded, and nothing here holds text."""

from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

Signed = Annotated[float, Field(ge=-1, le=1)]
Unit = Annotated[float, Field(ge=0, le=1)]
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,63}$")]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Mood(Frozen):
    valence: Signed = 0.0
    arousal: Signed = 0.0
    dominance: Signed = 0.0


class Relationship(Frozen):
    stage: Name
    trust: Unit
    attachment: Unit = 0.0
    sessions: int = Field(default=0, ge=0)


class Thought(Frozen):
    memory_id: str
    since: AwareDatetime


class AffectState(Frozen):
    version: Literal[1] = 1
    mood: Mood
    emotions: dict[Name, Unit]
    relationship: Relationship
    expectation: Signed = 0.0
    """How pleasant it expects the next event to be."""
    thought: Thought | None = None
    at: AwareDatetime | None = None


class Event(Frozen):
    name: str | None
    """One of the character's events. None is an exchange that does not move it."""
    at: AwareDatetime
    intensity: Unit = 1.0
    new_session: bool = False
    memory_id: str | None = None
    """A memory to keep in mind from now on."""


def clamp(value: float, low: float = -1.0, high: float = 1.0) -> float:
    return min(high, max(low, value))
