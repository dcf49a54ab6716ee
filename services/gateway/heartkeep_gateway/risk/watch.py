"""A user's watch from one message to the next."""

import uuid
from datetime import datetime
from typing import TypeVar

from heartkeep import crisis
from heartkeep.contracts.base import microseconds, utc_now
from heartkeep.contracts.context import Context
from heartkeep.contracts.risk import RiskState
from heartkeep.contracts.watch import KEPT_SPELLS, LastStep, Peak, RiskRecord, Watch
from heartkeep_gateway.risk.announcements import begins, risk_events, spell_id

Kept = TypeVar("Kept")


def newest(shared: Watch | None, context: Context | None) -> Watch:
    """Of the gateways' copy and memory's. One from before an erasure belongs to someone who is gone."""
    erased = microseconds(context.erased_at) if context and context.erased_at else 0
    known = (watch for watch in (shared, context and context.watch) if watch and (not erased or watch.stamp > erased))
    return max(known, key=lambda watch: watch.stamp, default=Watch(stamp=erased))


def risk_before(watch: Watch, request: str | None) -> RiskState:
    """What this request's message is to be read against. `request` is the same for each try of a message."""
    return watch.last_step.risk_before if watch.last_step and watch.last_step.request == request else watch.risk


def stepped(watch: Watch, risk: RiskState, request: str | None, **changes: object) -> Watch:
    before = risk_before(watch, request)
    last_step = LastStep(request=request, risk_before=before) if request and risk != before else None
    return changed(watch, risk=risk, last_step=last_step, **changes)


def after_turn(
    watch: Watch, context: Context, risk: RiskState, request: str | None, at: datetime, stores: bool, language: str
) -> tuple[Watch, str | None]:
    """The watch after this turn, and the notice that is due on it."""
    last = watch.noticed_at if watch.session_id == context.session_id else None
    notice = crisis.notice(last, at, minor=context.settings.minor, language=language)
    after = stepped(
        watch,
        risk,
        request,
        session_id=context.session_id,
        noticed_at=at if notice else last,
        country=context.settings.country,
        minor=context.settings.minor,
        last_was_unstored=not stores,
    )
    return after, notice


def changed(watch: Watch, **changes: object) -> Watch:
    after = watch.model_copy(update=changes)
    if after != watch:
        after.stamp = max(watch.stamp + 1, microseconds(utc_now()) if after.risk != watch.risk else 0)
    return after


def record_of(
    user_id: str, before: Watch, after: Watch, at: datetime, turn_id: str | None, request_id: str | None
) -> RiskRecord:
    """A retry that cannot learn what became of its first try makes the same events, and begins the same spell."""
    after = after.model_copy(update={"peaks": before.known_peaks(user_id)})
    if before.risk == after.risk or _repeats_last_step(before, after):
        return RiskRecord(watch=after)
    now = utc_now()
    # With the day, since stamps start again once a watch has expired, and a client's request ids may too.
    cause = f"{request_id or uuid.uuid4()} {before.stamp} {now.date()}"
    # A retry may be read otherwise than its first try, as when memory was down. That try began any spell.
    is_retry = after.last_step is not None and after.last_step == before.last_step
    risk = after.risk.model_copy(update={"turns": after.risk.turns + 1}) if is_retry else after.risk
    events = risk_events(user_id, at, before.risk, risk, turn_id, cause)
    if risk.level == "none" or not events:
        return RiskRecord(watch=after, events=events)
    found = Peak(level=risk.level, about=risk.about or "self", began_at=at, detected_at=at)
    if begins(before.risk, risk):
        spell = spell_id(user_id, cause)
        after.spells = _latest(before.spells | {spell: now})
    else:
        spell, peak = next(reversed(after.peaks.items()))
        found = _raised(peak, found)
    after.peaks = _latest(after.peaks | {spell: found})
    return RiskRecord(watch=after, events=events)


def _raised(peak: Peak, found: Peak) -> Peak:
    """It is about whoever was last found at its highest level."""
    worst = peak if (peak.level, found.level) == ("crisis", "concern") else found
    course = {"began_at": peak.began_at, "detected_at": found.detected_at, "detections": peak.detections + 1}
    return worst.model_copy(update=course)


def _latest(by_spell: dict[str, Kept]) -> dict[str, Kept]:
    return dict(list(by_spell.items())[-KEPT_SPELLS:])


def _repeats_last_step(before: Watch, after: Watch) -> bool:
    same_outcome = before.risk.model_copy(update={"at": after.risk.at}) == after.risk
    return same_outcome and after.last_step is not None and after.last_step == before.last_step
