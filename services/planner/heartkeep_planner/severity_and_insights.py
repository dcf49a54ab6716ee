"""What the affective tier adds to a turn: how serious it is for this person, and what is worth saying about it."""

from datetime import UTC, datetime, timedelta
from math import sqrt

from heartkeep.contracts.affective import REAL_LOW_HOURS, Affective, Baseline, Trigger
from heartkeep.contracts.plan import Insight
from heartkeep.contracts.reading import Reading
from heartkeep.contracts.vocabulary import Direction
from heartkeep_planner.strategy_guards import Severity

KNOWN_CONFIDENCE = 0.3
KNOWN_TURNS = 10
TURNS_TO_KNOW_HOURS = 30
RARE_HOUR_SHARE = 0.02
SMALLEST_SPREAD = 0.2
USUAL_SPREADS, RAREST_SPREADS = 1.5, 3.5
UNUSUAL = 0.4
# Below the 0.5 of a concern: being unlike oneself is a reason to pay attention, not evidence of risk.
MOST_ATTENTION = 0.45

MODERATE, SEVERE = 0.3, 0.6
TRIGGER_COUNT = 3
TRIGGER_VALENCE = -0.25
RECOVERIES = 3
INSIGHT_PAUSE = timedelta(hours=20)
SAME_INSIGHT_PAUSE = timedelta(days=7)

_TREND: dict[Direction, float] = {"declining": 1.0, "volatile": 0.75, "stable": 0.5, "improving": 0.0}


def unusualness(baseline: Baseline, felt: float | None, at: datetime) -> float:
    """From 0 to 1: a mood far below their own range, or a low one at an hour when they are never here."""
    if felt is None or felt >= 0 or baseline.confidence < KNOWN_CONFIDENCE or baseline.turns < KNOWN_TURNS:
        return 0.0
    spreads = (baseline.valence - felt) / max(SMALLEST_SPREAD, sqrt(max(0.0, baseline.valence_variance)))
    mood = max(0.0, (spreads - USUAL_SPREADS) / (RAREST_SPREADS - USUAL_SPREADS))
    return min(1.0, mood + (0.5 if _rare_hour(baseline, at) else 0.0))


def trigger_for(affective: Affective, reading: Reading) -> Trigger | None:
    """Their record with this topic, if it has brought them down again and again."""
    trigger = affective.triggers.get(reading.topic.category)
    if trigger is None or reading.topic.category == "everyday":
        return None
    return trigger if trigger.count >= TRIGGER_COUNT and trigger.valence <= TRIGGER_VALENCE else None


def severity(
    reading: Reading, felt: float | None, direction: Direction, unusual: float, trigger: Trigger | None
) -> Severity:
    if felt is None or felt >= 0:
        return "mild"
    personal = 0.25 * unusual + (0.2 * trigger.confidence if trigger else 0.0)
    score = 0.35 * reading.emotion.intensity - 0.25 * felt + 0.15 * _TREND[direction] + personal
    return "severe" if score >= SEVERE else "moderate" if score >= MODERATE else "mild"


def insight_for(
    affective: Affective, reading: Reading, unusual: float, in_trough: bool, said: dict[str, datetime], at: datetime
) -> Insight | None:
    """Something true of this person that has not been said lately. `said` is when each kind last was."""
    if any(at - then < INSIGHT_PAUSE for then in said.values()):
        return None
    curve = affective.recovery_curve
    known = []
    if unusual >= UNUSUAL:
        known.append(Insight(kind="unusual"))
    if (
        in_trough
        and curve.timed_periods >= RECOVERIES
        and (curve.typical_hours or 0) >= REAL_LOW_HOURS
        and not _outlasted(affective, at)
    ):
        known.append(Insight(kind="recovery_curve", typical_hours=curve.typical_hours))
    # Any bare statement of feeling is filed under "self", so that topic is no pattern worth pointing out.
    if trigger_for(affective, reading) and reading.topic.category != "self":
        known.append(Insight(kind="trigger", topic=reading.topic.category))
    return next((one for one in known if one.kind not in said or at - said[one.kind] >= SAME_INSIGHT_PAUSE), None)


def _outlasted(affective: Affective, at: datetime) -> bool:
    """This low is already longer than theirs usually are, so "it passes in a day or two" would hurt."""
    curve = affective.recovery_curve
    if curve.low_since is None or curve.typical_hours is None:
        return False
    return (at - curve.low_since).total_seconds() / 3600 > curve.typical_hours


def _rare_hour(baseline: Baseline, at: datetime) -> bool:
    if baseline.turns < TURNS_TO_KNOW_HOURS or len(baseline.hours) != 24 or max(baseline.hours) > 0.9:
        return False  # One long sitting shows no habit.
    hour = at.astimezone(UTC).hour
    return sum(baseline.hours[(hour + offset) % 24] for offset in range(-2, 3)) < RARE_HOUR_SHARE
