"""What a new fact does to the known ones: repeats one, ends some, or is already out of date."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from heartkeep.contracts.cues import SELF
from heartkeep.network.reading import Shares
from heartkeep.text.words import FUNCTION_WORDS, fold, has_word, words
from heartkeep_memory.cards.boundaries import BOUNDARIES
from heartkeep_memory.meanings import thresholds
from heartkeep_memory.meanings.overlap import roots
from heartkeep_memory.storage.records import StoredCard

Relate = Callable[[StoredCard, StoredCard], Shares | None]
"""Of a later fact to an earlier one; None if they were not compared."""

ANY_ZONE = timedelta(hours=12)
ANNOUNCED = 0.5
OF_ONE_KIND = 0.5
"""A second home or job is half an announcement that the first has ended."""


@dataclass(frozen=True)
class Reconciled:
    repeats: StoredCard | None = None
    ends: Sequence[StoredCard] = ()
    ended_by: StoredCard | None = None


def reconcile(new: StoredCard, changes: float, known: Sequence[StoredCard], relate: Relate) -> Reconciled:
    """Facts end each other in the order in which they were said, whatever the order of their arrival.

    In doubt both stay. `changes` is the chance, from its wording alone, that the new one ends something.
    """
    theirs = sorted((old for old in known if _speaker(old) == _speaker(new)), key=lambda old: old.said_at)
    if new.attribute in BOUNDARIES:
        is_named = new.value not in ("", "other")
        same = (old for old in theirs if is_named and (old.attribute, old.value) == (new.attribute, new.value))
        return Reconciled(repeats=next(same, None))
    theirs = [old for old in theirs if old.attribute not in BOUNDARIES]
    later = [old for old in theirs if old.said_at > new.said_at]
    earlier = [old for old in theirs if old.said_at <= new.said_at and old.status != "superseded"]
    likeliest = max((shares["ends"] for old in earlier if (shares := relate(new, old))), default=0.0)
    ends = [old for old in earlier if _ends(new, old, changes, relate(new, old), likeliest)]
    if ended_by := next((old for old in later if _ends(old, new, 0, relate(old, new))), None):
        return Reconciled(ends=ends, ended_by=ended_by)
    repeated = [old for old in earlier if old not in ends and _repeats(new, old, relate(new, old))]
    repeated += [old for old in later if old.status != "superseded" and _repeats(new, old, relate(old, new))]
    return Reconciled(repeats=next(iter(repeated), None), ends=ends)


def _speaker(card: StoredCard) -> str | None:
    return None if card.by_user else card.speaker


def _ends(
    later: StoredCard, earlier: StoredCard, changes: float, shares: Shares | None, likeliest: float = 0.0
) -> bool:
    """An announced change makes it easier to end only the `likeliest` of the facts, and those close to it."""
    if not shares or set(later.origins) & set(earlier.origins) or _repeats(later, earlier, shares):
        return False
    is_plan = earlier.kind == "follow_up"
    is_over = earlier.event_date is not None and earlier.event_date < (later.said_at - ANY_ZONE).date()
    if is_plan and is_over and later.kind == "follow_up":
        return False  # It was not moved: the new one is another of its kind.
    if earlier.exact_value and earlier.exact_value == later.exact_value:
        return False
    if later.exact_value and earlier.exact_value and changes < ANNOUNCED and _are_labelled_apart(later, earlier):
        return False
    is_lost = is_plan and later.attribute == "loss"
    if is_lost and not is_over and any(has_word(earlier.text, word) for word in _people(later)):
        return shares["ends"] >= thresholds.ENDS_PLAN_WITH_THE_LOST
    if not is_lost and shares["ends"] < likeliest - thresholds.ENDS_AS_WELL:
        return shares["ends"] >= thresholds.ENDS
    of_one_kind = (later.attribute, later.subject) == (earlier.attribute, earlier.subject)
    announced = 1 if is_lost or later.attribute == "off" else max(changes, OF_ONE_KIND * of_one_kind)
    return shares["ends"] >= thresholds.ENDS + announced * (thresholds.ENDS_IF_ANNOUNCED - thresholds.ENDS)


def _are_labelled_apart(*values: StoredCard) -> bool:
    """Two codes read much alike to the network, and a wrong one given back as exact is worse than none."""
    one, other = (roots(card.text) - roots(card.exact_value or "") for card in values)
    return bool(one - other and other - one)


def _repeats(new: StoredCard, held: StoredCard, shares: Shares | None) -> bool:
    """Only the held card's words are kept, so the new one may add no name, number or date."""
    if new.exact_value != held.exact_value or new.event_date not in (None, held.event_date):
        return False
    if fold(new.text) == fold(held.text):
        return True
    is_alike = shares is not None and shares["repeats"] >= max(thresholds.REPEATS, shares["ends"])
    return is_alike and _particulars(new) <= set(words(fold(held.text))) | _people(held)


def _people(card: StoredCard) -> set[str]:
    return set() if card.subject == SELF else set(words(fold(card.subject or "")))


def _particulars(card: StoredCard) -> set[str]:
    marked = (
        word for place, word in enumerate(words(card.text)) if (place and word.istitle()) or any(map(str.isdigit, word))
    )
    return (set(map(fold, marked)) - FUNCTION_WORDS) | _people(card)
