"""A session's opener, and the thread that it follows up."""

from datetime import date, timedelta
from zoneinfo import ZoneInfo

from heartkeep.contracts.cards import Candidate, Card
from heartkeep.contracts.outreach import Opener, Threads
from heartkeep_responder.composer.recollection import may_quote, recollect
from heartkeep_responder.composer.scene import LOW
from heartkeep_responder.phrases.phrasebook import Voice, joined
from heartkeep_responder.policy import memory_use
from heartkeep_responder.policy.memory_use import Mention
from heartkeep_responder.policy.policy_file import Policy, least

_NEAR_DAYS = 3
_STALE_DAYS = 45
_OPEN_TYPES = ("follow_up_intent", "unresolved_theme", "user_goal")
_NAMEABLE = ("work", "study")
_ONE_VISIT = timedelta(days=2)


def opener(threads: Threads, policy: Policy, voice: Voice) -> Opener:
    if threads.last_seen_at is None and not threads.candidates:
        return Opener(text=voice.say("outreach.first", "outreach.first_unasking"))
    hello = voice.say("outreach.hello")
    card = _thread(threads, policy)
    if card is None:
        return Opener(text=joined(hello, voice.say("outreach.plain", "room.start")))
    mention = memory_use.in_opener(card, policy)
    if not may_quote(card):
        mention = Mention(card, least(mention.detail, "topic_only" if card.topic in _NAMEABLE else "vague"))
    found = recollect(mention, "", threads.at, threads.settings.timezone, voice, limit=160)
    # No question here is bright, since an event that was read as harmless may still be a funeral.
    timing = _timing(card, _today(threads)) if mention.shows_words else "open"
    closing = voice.say(f"outreach.ask.{timing}", "outreach.leave_open")
    return Opener(text=joined(hello, found.said(voice, "opener"), closing), memories_used=[card])


def _thread(threads: Threads, policy: Policy) -> Card | None:
    if threads.last_session_sensitive or not threads.settings.memory_enabled:
        return None
    if not policy.global_safety.follow_up_in_opener or not policy.global_safety.max_memories_in_response:
        return None
    cards = [
        found.card
        for found in memory_use.for_outreach(threads.candidates, threads.at, policy)
        if not memory_use.may_hold_exact_value(found.card)
        and not memory_use.is_cooling(found, threads.at, policy)
        and _is_due(found, threads)
    ]
    return max(cards, key=_claim, default=None)


def _claim(card: Card) -> tuple[bool, date, bool, float]:
    return card.event_date is not None, card.said_at.date(), card.kind == "follow_up", card.importance


def _is_due(found: Candidate, threads: Threads) -> bool:
    """An event is asked about once it is near and once after it; any other thread, once."""
    card, today = found.card, _today(threads)
    if card.event_date and card.event_date >= _local_day(card, threads):
        used = found.last_used_at.astimezone(ZoneInfo(threads.settings.timezone)).date() if found.last_used_at else None
        asked_after = used is not None and used > card.event_date
        return -_NEAR_DAYS <= (today - card.event_date).days <= _STALE_DAYS and not asked_after
    # A bad moment that they have not gone back to on a later visit is better left alone.
    latest_visit = (threads.last_seen_at or card.said_at) - card.said_at < _ONE_VISIT
    is_open = card.type in _OPEN_TYPES or card.kind == "follow_up" or (card.emotion.valence < LOW and latest_visit)
    return is_open and found.last_used_at is None and (threads.at - card.said_at).days <= _STALE_DAYS


def _timing(card: Card, today: date) -> str:
    if card.event_date is None or card.event_date < card.said_at.date() - timedelta(days=1):
        return "goal" if card.type == "user_goal" else "open"
    if card.event_date == today:
        return "today"
    if card.event_date > today:
        return "near"
    return "passed" if card.kind == "follow_up" or card.event_date > card.said_at.date() else "open"


def _today(threads: Threads) -> date:
    return threads.at.astimezone(ZoneInfo(threads.settings.timezone)).date()


def _local_day(card: Card, threads: Threads) -> date:
    return card.said_at.astimezone(ZoneInfo(threads.settings.timezone)).date()
