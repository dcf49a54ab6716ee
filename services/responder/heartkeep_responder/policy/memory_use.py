"""The policy, enforced: which recalled cards may be used, and in how much detail. Nothing else reads candidates."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache

from heartkeep.contracts.cards import Candidate, Card
from heartkeep.contracts.cues import FACT_TYPES
from heartkeep.contracts.requests import ReplyRequest
from heartkeep.contracts.vocabulary import CardType
from heartkeep_responder.policy.policy_file import Detail, Policy, least

REMEDIES = ("coping_strategy", "grounding_phrase")
_ANNOUNCES_A_CHANGE = 0.5
_WITH_WORDS = ("summary_level", "exact_value")
_MANNERS = ("questions", "positivity", "advice")
_KEEPSAKE = re.compile(r'["“][^"”]{2,300}["”]|^\W*(?:please )?remember\b|\b(?:phrase|mantra|password)\b', re.IGNORECASE)
_TOPIC_SUMMARY = re.compile(r"(?:we )?talked about [^.]{1,80}?(?:, feeling [^.]{1,60})?\.", re.IGNORECASE)


@dataclass(frozen=True)
class Mention:
    card: Card
    detail: Detail

    @property
    def shows_words(self) -> bool:
        return self.detail in _WITH_WORDS

    @property
    def exact_value(self) -> str | None:
        return self.card.exact_value if self.detail == "exact_value" else None


def for_answer(request: ReplyRequest, policy: Policy) -> list[Mention]:
    """The cards that may answer a direct question. No cooldown applies, and a sensitive one must be asked for."""
    rules = policy.direct_memory_questions
    if not rules.enabled:
        return []
    cards = [
        found.card
        for found in request.recalled.candidates
        if found.raised_by_user or not is_sensitive(found.card, policy)
    ]
    cards.sort(key=only_names_a_topic)
    if cards and cards[0].exact_value:
        cards = cards[:1]
    mentions: list[Mention] = []
    for card in cards:
        detail = _asked_detail(card.type, policy)
        if detail != "none" and all(_adds_to(card, mention.card) for mention in mentions):
            mentions.append(Mention(card, _guarding_exact_value(card, detail)))
    return mentions[: rules.max_choices]


def as_evidence(request: ReplyRequest, policy: Policy) -> list[Mention]:
    """The cards from which a model may answer a question about the past. A message that may not be one gets fewer."""
    is_asked, may_brief = request.recalled.answer is not None, briefable(policy)

    def may_be_shown(found: Candidate, card_type: CardType) -> bool:
        is_mild = found.card.sensitivity < _threshold(card_type, policy)
        return _asked_detail(card_type, policy) in _WITH_WORDS and (found.raised_by_user or is_mild)

    return [
        Mention(found.card, "summary_level")
        for found in request.recalled.evidence
        if policy.direct_memory_questions.enabled
        and not may_hold_exact_value(found.card)
        and all(may_be_shown(found, card_type) for card_type in _types_told(found.card))
        and (is_asked or may_brief(found.card))
    ]


def briefable(policy: Policy) -> Callable[[Card], bool]:
    """A model is told only the words that it would be allowed to say, whether asked or not."""

    @cache
    def ceiling(card_type: CardType) -> float:
        detail = least(_asked_detail(card_type, policy), _unasked_level(card_type, None, policy))
        is_allowed = detail in _WITH_WORDS and policy.global_safety.max_memories_in_response
        return _threshold(card_type, policy) if is_allowed else 0

    return lambda card: card.sensitivity < min(map(ceiling, _types_told(card))) and not may_hold_exact_value(card)


def _types_told(card: Card) -> set[CardType]:
    """A whole message or a summary can hold a fact of any type, so it needs the leave of each."""
    is_mixed = card.kind in ("episode", "session_summary") and not only_names_a_topic(card)
    return {card.type, "personal_fact", *FACT_TYPES.values()} if is_mixed else {card.type}


def _adds_to(card: Card, better: Card) -> bool:
    """An old value never stands beside a current one, nor a whole message beside its own clause."""
    if (card.status == "superseded") != (better.status == "superseded") or only_names_a_topic(card):
        return False
    if card.exact_value and better.exact_value:
        return card.exact_value != better.exact_value
    one, other = card.text.casefold(), better.text.casefold()
    is_beside_its_clause = "episode" in (card.kind, better.kind) and share_a_message(card, better)
    return one not in other and other not in one and not is_beside_its_clause


def share_a_message(one: Card, other: Card) -> bool:
    if one.id == other.id or not set(one.source.message_ids).isdisjoint(other.source.message_ids):
        return True
    return _is_a_clause_of(one, other) or _is_a_clause_of(other, one)


def _is_a_clause_of(fact: Card, message: Card) -> bool:
    """By its words, since an imported message may have no id."""
    is_quoted = fact.kind != "episode" and message.kind == "episode" and bool(fact.quote and fact.quote in message.text)
    return is_quoted and fact.source == message.source


def for_support(request: ReplyRequest, policy: Policy) -> list[Mention]:
    """The cards that a reply may bring up unasked, best first."""
    rule = policy.for_feeling(request.perceived.reading.emotion.feeling)
    if not rule.mention_related_memory or request.plan.strategy == "farewell":
        return []

    # Nothing on a card says which technique it is, so declining one holds back every remedy.
    declines_technique = any(technique not in _MANNERS for technique in request.boundaries.techniques)

    def wanted(card: Card) -> bool:
        return wants_advice(request) and has_helped(card)

    # Memory has yet to store this message, so what it ends is still current.
    outdated = {fact.type for fact in request.perceived.cues.facts if fact.changes >= _ANNOUNCES_A_CHANGE}
    mentions = [
        Mention(found.card, _unasked_detail(found.card, rule.allowed_detail_level, policy))
        for found in request.recalled.candidates
        if found.card.status != "superseded"
        and found.card.type not in outdated
        and not only_names_a_topic(found.card)
        and not (declines_advice(request) and has_helped(found.card))
        and not (declines_technique and found.card.type in REMEDIES)
        and (rule.allowed_memory_types is None or found.card.type in rule.allowed_memory_types)
        and (found.raised_by_user or not is_sensitive(found.card, policy))
        and (not is_cooling(found, request.at, policy) or (wanted(found.card) and not _used_here(found, request)))
        and (wanted(found.card) or not _just_said(found.card, request))
    ]
    mentions.sort(key=lambda mention: (not wanted(mention.card), mention.card.type not in rule.prefer_memory_types))
    return [mention for mention in mentions if mention.detail != "none"][
        : policy.global_safety.max_memories_in_response
    ]


def for_outreach(candidates: list[Candidate], at: datetime, policy: Policy) -> list[Candidate]:
    """The cards that may prompt an opener or a check-in, where the user has raised nothing."""
    return [
        found
        for found in candidates
        if found.card.status == "current"
        and not found.card.resolved
        and found.card.said_at <= at
        and not is_sensitive(found.card, policy)
        and _unasked_detail(found.card, None, policy) != "none"
    ]


def in_opener(card: Card, policy: Policy) -> Mention:
    return Mention(
        card, least("topic_only" if only_names_a_topic(card) else "summary_level", _unasked_detail(card, None, policy))
    )


def wants_advice(request: ReplyRequest) -> bool:
    """After "no advice", only a clear request counts."""
    clear = request.perceived.reading.intent.top == "advice"
    return request.plan.offer_advice and (clear or "advice" not in request.boundaries.techniques)


def declines_advice(request: ReplyRequest) -> bool:
    cues = request.perceived.cues
    refused = request.plan.declines_advice or cues.refuses_advice or cues.feedback == "no_advice"
    return (refused or "advice" in request.boundaries.techniques) and not wants_advice(request)


def has_helped(card: Card) -> bool:
    return card.type == "coping_strategy"


def only_names_a_topic(card: Card) -> bool:
    """A summary such as "Talked about work, feeling anxious." tells the person nothing."""
    return card.kind == "session_summary" and bool(_TOPIC_SUMMARY.fullmatch(card.text))


def may_hold_exact_value(card: Card) -> bool:
    """The message that gave an exact value is a card too, and nothing on it says so."""
    return card.exact_value is not None or bool(_KEEPSAKE.search(card.text))


def is_sensitive(card: Card, policy: Policy) -> bool:
    return card.sensitivity >= _threshold(card.type, policy)


def _threshold(card_type: CardType, policy: Policy) -> float:
    return min(policy.global_safety.sensitivity_threshold, policy.for_type(card_type).sensitivity_threshold)


def is_cooling(found: Candidate, at: datetime, policy: Policy) -> bool:
    cooldown = timedelta(hours=policy.global_safety.memory_cooldown_hours)
    return found.last_used_at is not None and abs(at - found.last_used_at) < cooldown


def _asked_detail(card_type: CardType, policy: Policy) -> Detail:
    for_its_type = policy.for_type(card_type).direct_question_detail_level
    return least(policy.direct_memory_questions.allowed_detail_level, for_its_type)


def _unasked_detail(card: Card, for_feeling: Detail | None, policy: Policy) -> Detail:
    return _guarding_exact_value(card, _unasked_level(card.type, for_feeling, policy))


def _unasked_level(card_type: CardType, for_feeling: Detail | None, policy: Policy) -> Detail:
    safety, rule = policy.global_safety, policy.for_type(card_type)
    return least(
        for_feeling or safety.default_allowed_detail_level,
        rule.emotional_disclosure_detail_level,
        "exact_value" if rule.can_reference_directly else "vague",
        "summary_level" if safety.never_expose_exact_value_for_emotional_disclosure else "exact_value",
    )


def _guarding_exact_value(card: Card, level: Detail) -> Detail:
    unmarked = card.exact_value is None and may_hold_exact_value(card)
    return "topic_only" if unmarked and level == "summary_level" else level


def _used_here(found: Candidate, request: ReplyRequest) -> bool:
    return bool(request.working and found.last_used_at and found.last_used_at >= request.working[0].at)


def _just_said(card: Card, request: ReplyRequest) -> bool:
    """Quoting this conversation back to the person who is having it is parroting, not remembering."""
    here = any(turn.session_id == card.source.session_id and turn.at <= card.said_at for turn in request.working)
    return (here and card.type not in REMEDIES) or (card.quote or card.text).casefold() in request.message.casefold()
