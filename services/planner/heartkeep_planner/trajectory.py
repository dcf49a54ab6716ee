"""Where a person is on the way out of a low stretch, and which way they are moving."""

from datetime import datetime
from itertools import pairwise
from statistics import fmean, linear_regression
from typing import Annotated

from pydantic import AwareDatetime, Field

from heartkeep.contracts.affective import Baseline
from heartkeep.contracts.base import Contract
from heartkeep.contracts.vocabulary import Direction, Phase

Valence = Annotated[float, Field(ge=-1, le=1)]

WINDOW = 5
FELT_RATE = 0.33
NEUTRAL_RATE = 0.1
HALF_LIFE_DAYS = 21.0
STALE_DAYS = 14.0
# However low the baseline sinks, "usual" stops here, so that a long low stretch never becomes normal.
USUAL_RANGE = (0.0, 0.15)

# Distances of the level from usual. Each phase is harder to leave than to stay in.
ENTER_TROUGH = -0.27
RELAPSE = -0.32
LEAVE_TROUGH = -0.22
SLIP = -0.17
NEAR_USUAL = -0.08
RUN = 2
STAY = 3

SLOPE = 0.05
SWING = 0.6


class Trajectory(Contract):
    phase: Phase = "stable"
    level: Valence = 0.0
    """A running mean of felt valence."""
    recent: list[Valence] = Field(default=[], max_length=WINDOW)
    stay: int = Field(default=0, ge=0)
    """Turns in this phase."""
    at: AwareDatetime | None = None

    @property
    def direction(self) -> Direction:
        if len(self.recent) < 2:
            return "stable"
        swings = [after - before for before, after in pairwise(self.recent) if abs(after - before) >= SWING]
        if sum(first * second < 0 for first, second in pairwise(swings)) >= 2:
            return "volatile"
        if self.recent[-1] < 0 and self.recent[-2] - self.recent[-1] >= SWING:
            return "declining"  # Whatever the trend was, nobody who has just fallen that far is improving.
        slope = linear_regression(range(len(self.recent)), self.recent).slope
        if abs(slope) > SLOPE:
            return "improving" if slope > 0 else "declining"
        return "improving" if self.phase == "recovery" and fmean(self.recent) > self.level + SLOPE else "stable"


def usual_valence(baseline: Baseline) -> float:
    return min(USUAL_RANGE[1], max(USUAL_RANGE[0], baseline.valence * baseline.confidence))


def advance(before: Trajectory, felt: float | None, usual: float, at: datetime) -> Trajectory:
    """One turn on. `felt` is None for a message that shows no feeling."""
    days = max(0.0, (at - before.at).total_seconds() / 86_400) if before.at else 0.0
    level = before.level * 0.5 ** (days / HALF_LIFE_DAYS)
    recent = before.recent if days < STALE_DAYS else []
    if felt is not None:
        level += FELT_RATE * (felt - level)
        recent = [*recent, felt][-WINDOW:]
    elif before.phase != "trough":
        level += NEUTRAL_RATE * (usual - level)
    phase = _next_phase(before, level - usual, recent, felt)
    stay = before.stay + 1 if phase == before.phase else 0
    return Trajectory(phase=phase, level=level, recent=recent, stay=stay, at=max(at, before.at or at))


def in_trough(trajectory: Trajectory) -> Trajectory:
    """A crisis is a low point at once, however few or calm its messages, and is left as any other is."""
    stay = trajectory.stay if trajectory.phase == "trough" else 0
    return trajectory.model_copy(update={"phase": "trough", "level": min(trajectory.level, ENTER_TROUGH), "stay": stay})


def _next_phase(before: Trajectory, gap: float, recent: list[float], felt: float | None) -> Phase:
    low_now = felt is not None and felt < 0
    run = recent[-RUN:] if len(recent) >= RUN else []
    if before.phase == "trough":
        better = bool(run) and min(run) > 0
        faded = gap > NEAR_USUAL and (felt is None or not run)
        return "recovery" if not low_now and ((better and gap > LEAVE_TROUGH) or faded) else "trough"
    if low_now and run and max(run) < 0 and gap < (RELAPSE if before.phase == "recovery" else ENTER_TROUGH):
        return "trough"
    settled = not low_now and gap > NEAR_USUAL and before.stay + 1 >= STAY
    if before.phase == "recovery":
        return "consolidation" if settled else "recovery"
    if before.phase == "consolidation" and not settled:
        return "recovery" if gap < SLIP else "consolidation"
    return "stable"
