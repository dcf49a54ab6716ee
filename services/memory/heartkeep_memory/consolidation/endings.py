"""Whether a quote could end or close the card that a model says it does. In doubt the card stands."""

from heartkeep.contracts.cues import SELF
from heartkeep_memory.consolidation import vocabulary as known
from heartkeep_memory.consolidation.wording import Wording
from heartkeep_memory.meanings import thresholds
from heartkeep_memory.storage.records import StoredCard

ONE_AT_A_TIME = ("home", "work")
OPEN_MATTERS = ("plan", "goal", "worry")


def ends(quote: Wording, kind: str, message: StoredCard, card: StoredCard, chance: float) -> bool:
    """`chance` is the network's opinion. Without its support, the wording must announce a change."""
    held = Wording(card.text)
    if not _may_bear_on(quote, message, card, held):
        return False
    shares = bool(quote.gist & held.gist - set(held.names) - _people(card))
    if quote.denies and not held.denies and (quote.has(known.NO_MORE) or quote.gist <= held.gist) and shares:
        return True
    is_about_it = shares or (kind == card.attribute and kind in ONE_AT_A_TIME)
    announces = quote.has(known.CHANGES) and not quote.denies
    return chance >= thresholds.ENDS_IF_ANNOUNCED or (is_about_it and announces)


def closes(quote: Wording, message: StoredCard, card: StoredCard, chance: float) -> bool:
    """An event that is still to come is closed only by being called off."""
    held = Wording(card.text)
    if not (card.attribute in OPEN_MATTERS or card.kind == "follow_up") or card.resolved:
        return False
    is_due = card.event_date is None or card.event_date <= message.said_at.date()
    is_over = is_due and quote.has(known.SETTLED | known.PAST) and not quote.denies
    is_about_it = bool(quote.gist & held.gist - _people(card)) and _may_bear_on(quote, message, card, held)
    return (is_over and is_about_it) or ends(quote, "off", message, card, chance)


def _may_bear_on(quote: Wording, message: StoredCard, card: StoredCard, held: Wording) -> bool:
    """It came later, is meant as fact, is no mere repeat, and is about the same person."""
    is_later = (message.said_at, message.position) > (card.said_at, card.position) and message.id not in card.origins
    is_unsure = any(clause.asks or clause.stance.hedges for clause in quote.clauses)
    is_a_repeat = set(quote.stems) <= set(held.stems) and quote.stances <= held.stances
    if card.status != "current" or not is_later or is_unsure or is_a_repeat:
        return False
    if people := _people(card):
        return quote.owner == "other" or bool(people & set(quote.stems))
    if quote.owner == "theirs":
        return bool({stem for clause in quote.clauses for stem in clause.opening[:1]} & set(held.stems))
    return quote.owner != "other" or card.attribute in OPEN_MATTERS


def _people(card: StoredCard) -> set[str]:
    return set() if card.subject == SELF else set(Wording(card.subject or "").stems)
