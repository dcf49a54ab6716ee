"""What is kept about a user between turns even in private mode or with memory off: their risk, and their notices."""

from datetime import datetime, timedelta

from heartkeep.contracts.base import Contract
from heartkeep.contracts.events import Event
from heartkeep.contracts.risk import RiskState

WATCH_LIFETIME = timedelta(hours=24)
KEPT_SPELLS = 10


class LastStep(Contract):
    """So that a retry of the message is not taken for the answer to its own reply."""

    request: str
    risk_before: RiskState


class Watch(Contract):
    stamp: int = 0
    """The highest wins. A change of risk raises it to the time in microseconds, and any other change by one, so a
    replica that knew nothing of a crisis cannot end it."""
    risk: RiskState = RiskState()
    last_step: LastStep | None = None
    session_id: str | None = None
    noticed_at: datetime | None = None
    country: str | None = None
    """So that the local crisis line still comes while memory is down."""
    minor: bool = False
    last_was_unstored: bool = False
    """Then "forget that" has nothing to forget, and must not take the turn before."""
    spells: dict[str, datetime] = {}
    """When the latest began, by the id of their first event. Memory counts a referral for each that is new to it."""


class RiskRecord(Contract):
    """A changed watch, with what must be written in the same transaction."""

    watch: Watch
    events: list[Event] = []
