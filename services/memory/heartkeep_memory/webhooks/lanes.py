"""Which events go together, and when a failed one is tried again. Neither lane ever waits for the other."""

from dataclasses import dataclass
from datetime import timedelta

RISK_TYPES = frozenset({"crisis.detected", "concern.detected", "review.opened", "risk.cleared"})
FIRST_WAIT = timedelta(seconds=2)
MOST_DOUBLINGS = 16


@dataclass(frozen=True)
class Lane:
    name: str
    batch: int
    """How many events are claimed, sent and settled together."""
    batches_at_once: int
    longest_wait: timedelta
    rest_seconds: float
    """After a batch that wholly failed, so that a long backlog does not flood a receiver that is down."""

    def wait_after(self, failures: int) -> timedelta:
        return min(FIRST_WAIT * (1 << min(failures - 1, MOST_DOUBLINGS)), self.longest_wait)


RISK = Lane("risk", batch=1, batches_at_once=16, longest_wait=timedelta(minutes=1), rest_seconds=0)
OTHER = Lane("other", batch=32, batches_at_once=1, longest_wait=timedelta(minutes=10), rest_seconds=5)
LANES = (RISK, OTHER)


def lane_of(event_type: str) -> Lane:
    return RISK if event_type in RISK_TYPES else OTHER
