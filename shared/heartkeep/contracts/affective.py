"""The affective tier: what is usual for a person, what sets them off, how they recover and what helps."""

from datetime import date, datetime

from heartkeep.contracts.base import Contract
from heartkeep.contracts.vocabulary import Category, EmotionName, LearnedStrategy

REAL_LOW_HOURS = 3
"""A dip that ended within one sitting says nothing about how long this person's lows last."""


class Baseline(Contract):
    mean: dict[EmotionName, float] = {}
    variance: dict[EmotionName, float] = {}
    valence: float = 0.0
    valence_variance: float = 0.09
    confidence: float = 0.0
    turns: int = 0
    hours: list[float] = []
    """The share of their messages in each hour of the UTC day; empty until there are any."""


class Trigger(Contract):
    emotion: EmotionName
    valence: float
    intensity: float
    count: int
    confidence: float


class RecoveryCurve(Contract):
    low_periods: int = 0
    """Those that have ended."""
    typical_hours: float | None = None
    timed_periods: int = 0
    """Of the latest, those that outlasted one sitting and did not end unseen. It takes several to make a pattern."""
    low_since: datetime | None = None
    helped: list[LearnedStrategy] = []
    helped_card_ids: list[str] = []


class Affective(Contract):
    baseline: Baseline = Baseline()
    triggers: dict[Category, Trigger] = {}
    recovery_curve: RecoveryCurve = RecoveryCurve()


class Outcome(Contract):
    """How well one turn's strategy went, from 0 to 1."""

    strategy: LearnedStrategy
    context: str
    reward: float
    explicit: bool
    at: datetime


Population = dict[str, dict[LearnedStrategy, tuple[float, float]]]
"""Context -> strategy -> (wins, trials), pooled over people by `heartkeep.contracts.population.pool`."""


class StrategyRecord(Contract):
    uses: int
    mean_reward: float
    """With what the next messages only implied, which is close to 0.5 whatever helped."""
    rated: int = 0
    """By a thumb, or in so many words."""
    helped: int = 0


class MoodDay(Contract):
    day: date
    valence: float
    turns: int


class Profile(Affective):
    strategies: dict[LearnedStrategy, StrategyRecord] = {}
    mood_timeline: list[MoodDay] = []
