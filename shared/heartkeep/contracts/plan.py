"""What the planner is asked, and what it decides."""

from datetime import datetime
from typing import Literal

from heartkeep.contracts.base import Contract, JsonObject
from heartkeep.contracts.risk import RiskState
from heartkeep.contracts.vocabulary import Category, Direction, Goal, Phase, Strategy


class Recovery(Contract):
    phase: Phase = "stable"
    direction: Direction = "stable"


class Reward(Contract):
    """The verdict that this message passes on an earlier turn."""

    turn_id: str
    value: float
    explicit: bool


class Insight(Contract):
    """Something that the affective tier knows, which the reply may say."""

    kind: Literal["trigger", "recovery_curve", "unusual"]
    topic: Category | None = None
    typical_hours: float | None = None


class ReplyControls(Contract):
    temperature: float = 0.7
    length: float = 1.0
    """A factor on the usual length of a reply."""
    tone: str = "warm"


class Plan(Contract):
    strategy: Strategy
    reason: str
    goal: Goal = "default"
    recovery: Recovery = Recovery()
    risk: RiskState = RiskState()
    urgency: float = 0.0
    relationship_depth: float = 0.0
    context: str | None = None
    """The bandit's context, or None when the turn teaches it nothing."""
    reward: Reward | None = None
    offer_advice: bool = False
    """They asked for advice, so the reply gives some whatever its strategy."""
    declines_advice: bool = False
    """They have asked for no advice, and have not asked for any since."""
    insight: Insight | None = None
    controls: ReplyControls = ReplyControls()
    companion_valence: float = 0.0
    presence: JsonObject = {}
    state: JsonObject | None = None
    """The planner's state for the next turn; None leaves the stored one as it is."""


class Appraised(Contract):
    presence: JsonObject
    state: JsonObject
    at: datetime
