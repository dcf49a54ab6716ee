"""Whether to send a check-in, given consent, quiet hours and fatigue, and which kind."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from heartkeep.contracts.cards import Card
from heartkeep.contracts.outreach import CheckInDecision, Threads
from heartkeep.contracts.users import UserSettings
from heartkeep_responder.phrases.phrasebook import Voice
from heartkeep_responder.policy import memory_use
from heartkeep_responder.policy.policy_file import CheckInType, Policy, Trigger


def check_in(threads: Threads, policy: Policy, voice: Voice) -> CheckInDecision:
    """The copy is fixed text chosen by the check-in's type, so nothing of a memory can reach a lock screen."""
    if reason := _blocked(threads, policy):
        return CheckInDecision(should_send=False, blocked_by=reason)
    if name := _kind(threads, policy):
        return CheckInDecision(should_send=True, type=name, wording=voice.say(f"outreach.check_in.{name}"))
    is_too_soon = policy.reengagement.trigger_rules and not _ripe_rules(threads, policy)
    return CheckInDecision(should_send=False, blocked_by="too_soon" if is_too_soon else "no_relevant_memory")


def is_due(threads: Threads, policy: Policy) -> bool:
    return not _blocked(threads, policy) and _kind(threads, policy) is not None


def is_quiet(settings: UserSettings, at: datetime) -> bool:
    quiet = settings.quiet_hours
    clock = at.astimezone(ZoneInfo(settings.timezone)).strftime("%H:%M")
    return quiet.start <= clock < quiet.end if quiet.start <= quiet.end else clock >= quiet.start or clock < quiet.end


def _kind(threads: Threads, policy: Policy) -> CheckInType | None:
    usable = threads.settings.memory_enabled and not threads.last_session_sensitive
    cards = [found.card for found in memory_use.for_outreach(threads.candidates, threads.at, policy)] if usable else []
    ripe = _ripe_rules(threads, policy)
    return next((name for name, rule in ripe.items() if _fits(name, rule, cards, threads)), None)


def _ripe_rules(threads: Threads, policy: Policy) -> dict[CheckInType, Trigger]:
    away = threads.at - (threads.last_seen_at or threads.at)
    rules = policy.reengagement.trigger_rules
    return {name: rule for name, rule in rules.items() if away >= timedelta(days=rule.min_days_since_last_session)}


def _blocked(threads: Threads, policy: Policy) -> str | None:
    rules = policy.reengagement
    sent = [moment for moment in threads.check_ins_sent_at if moment <= threads.at]
    ages = [threads.at - moment for moment in sent]
    unanswered = sum(threads.last_seen_at is None or moment > threads.last_seen_at for moment in sent)
    reasons = {
        "reengagement_disabled": not rules.enabled,
        "consent": not threads.settings.check_ins,
        "quiet_hours": is_quiet(threads.settings, threads.at),
        "fatigue": sum(age < timedelta(days=7) for age in ages) >= rules.max_notifications_per_7_days
        or unanswered >= rules.max_unanswered_notifications,
        "too_soon": any(age < timedelta(days=rules.min_days_between_notifications) for age in ages),
        "no_relevant_memory": threads.last_seen_at is None,
    }
    return next((reason for reason, applies in reasons.items() if applies), None)


def _fits(name: CheckInType, rule: Trigger, cards: list[Card], threads: Threads) -> bool:
    if rule.allowed_memory_types is not None:
        cards = [card for card in cards if card.type in rule.allowed_memory_types]
    if not cards and (name != "soft_return" or rule.allowed_memory_types is not None):
        return False
    feelings = {threads.closing_feeling, *(card.emotion.feeling for card in cards)}
    return rule.allowed_emotions is None or not feelings.isdisjoint(rule.allowed_emotions)
