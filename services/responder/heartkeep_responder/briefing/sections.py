"""Which cards a briefing holds, under which heading. The policy decides what a model may know."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta

from heartkeep.contracts.briefing import Known, KnownCard
from heartkeep.contracts.cues import LEAVE, STOP
from heartkeep.text.words import fold, has_any_word, words
from heartkeep_responder.composer.recollection import is_a_wound
from heartkeep_responder.policy import memory_use
from heartkeep_responder.policy.policy_file import Policy

ABOUT, PEOPLE, GOING_ON, EVENTS, HELPS, LATELY = (
    "About them", "People", "Going on", "Coming up, just past", "What helps", "Lately",
)  # fmt: skip
SHARES = {ABOUT: 5, PEOPLE: 5, GOING_ON: 2, EVENTS: 3, HELPS: 1.5, LATELY: 1}
"""In the order shown. When not all fits, each section's lines are kept in this proportion."""

NAMES = ("me", "name")
JUST_PAST = timedelta(days=21)
STILL_OPEN = timedelta(days=90)
PRIVATE = 0.5
_FIRST = (*NAMES, "note", "home", "work", "job", "health", "allergy")


def by_section(cards: Sequence[KnownCard], policy: Policy, today: date) -> dict[str, list[KnownCard]]:
    """`cards` are newest first. In each section, what matters most comes first."""
    sections: dict[str, list[KnownCard]] = {name: [] for name in SHARES}
    may_brief = memory_use.briefable(policy)
    for known in {known.card.text: known for known in reversed(cards)}.values():
        if (is_wish(known) or may_brief(known.card)) and (name := _section(known, today)):
            sections[name].insert(0, known)
    sections[ABOUT] = _one_of_each_first(sorted(sections[ABOUT], key=_place), "attribute")
    sections[PEOPLE] = _one_of_each_first(sorted(sections[PEOPLE], key=lambda one: one.attribute != "loss"), "subject")
    sections[EVENTS].sort(key=lambda one: abs((one.card.event_date or one.card.said_at.date()) - today))
    sections[HELPS].sort(key=lambda one: not one.has_helped)
    return sections


def is_wish(known: KnownCard) -> bool:
    return known.attribute in (LEAVE, STOP)


def the_lost(known: Known) -> set[str]:
    """The words by which they call those who have died or left."""
    return {word for subject in known.lost for word in words(fold(subject))}


def may_raise(known: KnownCard, lost: set[str]) -> bool:
    card = known.card
    is_painful = known.attribute == "loss" or is_a_wound(card) or has_any_word(card.text, lost)
    is_private = card.sensitivity >= PRIVATE and known.attribute not in NAMES
    return not (is_wish(known) or is_painful or is_private)


def _section(known: KnownCard, today: date) -> str | None:
    card = known.card
    told = today - card.said_at.date()
    if card.kind == "session_summary":
        return LATELY
    if card.type == "relationship_context":
        return PEOPLE
    if card.type == "coping_strategy":
        return HELPS
    if card.type in ("user_goal", "unresolved_theme"):
        return GOING_ON if told <= STILL_OPEN else None
    if card.type == "follow_up_intent" and card.event_date:
        return EVENTS if today - card.event_date <= JUST_PAST else None
    if card.type == "follow_up_intent":
        return EVENTS if told <= STILL_OPEN else None
    if known.attribute in ("past", "off"):
        return EVENTS if told <= JUST_PAST else None
    return ABOUT


def _place(known: KnownCard) -> int:
    return _FIRST.index(known.attribute) if known.attribute in _FIRST else len(_FIRST)


def _one_of_each_first(cards: list[KnownCard], of: str) -> list[KnownCard]:
    seen: Counter[str | None] = Counter()
    rounds = []
    for known in cards:
        kind = known.attribute if of == "attribute" else known.card.subject
        rounds.append(0 if known.attribute in NAMES else seen[kind])
        seen[kind] += 1
    return [known for _, known in sorted(zip(rounds, cards, strict=True), key=lambda pair: pair[0])]
