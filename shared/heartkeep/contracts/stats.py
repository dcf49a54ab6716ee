"""How much Heartkeep is used, and by whom. Counts only."""

from datetime import date, datetime

from pydantic import Field

from heartkeep.contracts.base import Contract


class ListedUser(Contract):
    user_id: str
    created_at: datetime
    last_seen: datetime | None = Field(description="The `at` of their latest stored turn or opened session")
    turns: int = Field(description="With every character")


class Tally(Contract):
    """One process's counts for a day. They belong to no user."""

    prompt_tokens: int = 0
    completion_tokens: int = 0
    cached_tokens: int = 0
    unstored_turns: int = 0


class FeedbackCounts(Contract):
    helpful: int = 0
    unhelpful: int = 0


class AlarmCounts(Contract):
    """Reviews, by their highest level, and then those of them that have an outcome."""

    concern: int = 0
    crisis: int = 0
    confirmed: int = 0
    false_alarm: int = 0


class TokenCounts(Contract):
    prompt: int = 0
    completion: int = 0
    cached: int = Field(default=0, description="Part of `prompt`")


class DayStats(Contract):
    day: date
    active_users: int
    turns: int
    feedback: FeedbackCounts
    alarms: AlarmCounts
    degraded_turns: int
    unstored_turns: int = Field(description="Answered, but memory failed to store them. They are not among `turns`")
    model_tokens: TokenCounts


class Stats(Contract):
    days: list[DayStats] = Field(description="Each day in UTC, oldest first")
