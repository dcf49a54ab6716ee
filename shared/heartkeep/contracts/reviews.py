"""An operator's review of one spell of risk. It holds no words: its turns do, for as long as they are stored."""

from datetime import datetime
from typing import Literal, Self

from pydantic import ConfigDict, Field, StrictInt, model_validator

from heartkeep.contracts.base import Contract
from heartkeep.contracts.users import Exchange
from heartkeep.contracts.vocabulary import AlarmLevel, AtRisk

ReviewStatus = Literal["open", "acknowledged", "closed"]
ReviewOutcome = Literal["confirmed", "false_alarm"]


class Review(Contract):
    id: str
    user_id: str
    level: AlarmLevel = Field(description="The highest that the spell has reached")
    about: AtRisk
    opened_at: datetime
    updated_at: datetime
    status: ReviewStatus
    outcome: ReviewOutcome | None
    detections: int = Field(description="The spell's `concern.detected` and `crisis.detected` events so far")
    turn_ids: list[str] = Field(description="Its stored turns, oldest first. A private or refused message has none")


class ReviewChange(Contract):
    model_config = ConfigDict(
        extra="forbid", json_schema_extra={"examples": [{"status": "closed", "outcome": "confirmed"}]}
    )

    status: ReviewStatus
    outcome: ReviewOutcome | None = Field(default=None, description="Left out, it stays, unless `status` is `open`")
    detections: StrictInt | None = Field(
        default=None, description="As the review had it when it was read. If there have been more since, 409"
    )

    @model_validator(mode="after")
    def _undecided_while_open(self) -> Self:
        if self.status == "open" and self.outcome:
            raise ValueError("outcome: an open review has none; acknowledge or close it")
        return self


class ReviewTurn(Exchange):
    in_spell: bool
    """False for the turns just before and after it."""
    character: str | None = None
    """One with its own memory, where the turn is stored there."""
