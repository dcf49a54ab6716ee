"""When a check-in will next be due, so that nobody need ask before then."""

import hashlib
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from heartkeep.contracts.outreach import CheckInTerms, Threads
from heartkeep.contracts.users import QuietHours
from heartkeep_responder.outreach.check_in_decision import is_due, is_quiet
from heartkeep_responder.policy.policy_file import Policy

LONGEST = timedelta(days=7)
MINUTE = timedelta(minutes=1)
_NEVER_QUIET = QuietHours(start="00:00", end="00:00")


def terms_of(policy: Policy) -> CheckInTerms:
    away = (rule.min_days_since_last_session for rule in policy.reengagement.trigger_rules.values())
    version = hashlib.sha256(policy.model_dump_json().encode()).hexdigest()
    return CheckInTerms(version=version, least_days_away=min(away, default=0))


def next_check_in(threads: Threads, policy: Policy) -> datetime:
    """Quiet hours apart, time only lifts limits. So the decision is tried at each moment when one lifts."""
    zone, latest = ZoneInfo(threads.settings.timezone), threads.at + LONGEST
    days_after = (sent.astimezone(zone).date() + timedelta(days=1) for sent in threads.check_ins_sent_at)
    # Memory keeps one check-in a day, whatever the policy allows.
    earliest = max([threads.at, *(datetime.combine(day, time(), zone).astimezone(UTC) for day in days_after)])
    awake = threads.settings.model_copy(update={"quiet_hours": _NEVER_QUIET})
    for moment in sorted({earliest, *(moment for moment in _liftings(threads, policy) if earliest < moment < latest)}):
        if is_due(threads.model_copy(update={"at": moment, "settings": awake}), policy):
            # By the minute, because the clocks may change during the night.
            while is_quiet(threads.settings, moment):
                moment = moment.replace(second=0, microsecond=0) + MINUTE
            return min(moment, latest)
    return latest


def _liftings(threads: Threads, policy: Policy) -> list[datetime]:
    rules = policy.reengagement
    waits = [(sent, days) for sent in threads.check_ins_sent_at for days in (rules.min_days_between_notifications, 7)]
    if threads.last_seen_at:
        waits += [(threads.last_seen_at, rule.min_days_since_last_session) for rule in rules.trigger_rules.values()]
    return [since + timedelta(days=days) for since, days in waits]
