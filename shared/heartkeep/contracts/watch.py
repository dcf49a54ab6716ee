"""What is kept about a user between turns even in private mode or with memory off: their risk, and their notices."""

import hashlib
from datetime import datetime, timedelta

from heartkeep.contracts.base import Contract, utc_now
from heartkeep.contracts.events import Event
from heartkeep.contracts.risk import RiskState
from heartkeep.contracts.vocabulary import AlarmLevel, AtRisk

WATCH_LIFETIME = timedelta(hours=24)
KEPT_SPELLS = 10


class LastStep(Contract):
    """So that a retry of the message is not taken for the answer to its own reply."""

    request: str
    risk_before: RiskState


class Peak(Contract):
    """The worst of one spell, which is all that its review needs, however late the watch is saved."""

    level: AlarmLevel
    about: AtRisk
    began_at: datetime
    detected_at: datetime
    detections: int = 1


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
    """When the latest began, by their ids. Memory counts a referral for each that is new to it."""
    peaks: dict[str, Peak] = {}
    """Of the same spells, oldest first. Memory keeps a review for each."""

    def known_peaks(self, user_id: str) -> dict[str, Peak]:
        """An older version's watch has none for the spell that is under way. It gets one, the same on any replica."""
        risk = self.risk
        if self.peaks or risk.level == "none":
            return self.peaks
        spell_id = next(reversed(self.spells), hashlib.sha256(f"{user_id} {risk.at}".encode()).hexdigest()[:32])
        at = risk.at or utc_now()
        return {spell_id: Peak(level=risk.level, about=risk.about or "self", began_at=at, detected_at=at)}


class RiskRecord(Contract):
    """A changed watch, with what must be written in the same transaction."""

    watch: Watch
    events: list[Event] = []
