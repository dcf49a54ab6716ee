"""What a newly stated fact does to the known ones: repeats one, replaces some, or is already out of date."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Literal

from heartkeep.contracts.cues import FactCandidate
from heartkeep.text.subjects import ENDED, subject_parts
from heartkeep.text.words import fold
from heartkeep_memory.cards.facts.known import KnownFact, names_of
from heartkeep_memory.cards.facts.matching import keys

_WORK = {"job", "employer"}
_TASTES = {"likes", "dislikes"}
_OUT_OF_WORK = ENDED + "working"


@dataclass(frozen=True)
class Reconciled:
    duplicate_of: str | None = None
    supersedes: list[str] = field(default_factory=list)
    status: Literal["current", "superseded"] = "current"


def reconcile(
    candidate: FactCandidate, said_at: datetime, event_date: date | None, known: Sequence[KnownFact]
) -> Reconciled:
    """Facts supersede in the order in which they were said, whatever the order of their arrival."""
    rivals = sorted((fact for fact in known if _same_slot(candidate, fact, known)), key=lambda fact: fact.said_at)
    repeats = [fact for fact in rivals if _repeats(candidate, event_date, fact)]
    conflicts = [fact for fact in rivals if fact not in repeats and _conflicts(candidate, said_at, fact)]
    if any(fact.said_at > said_at for fact in conflicts):
        return Reconciled(duplicate_of=repeats[0].id if repeats else None, status="superseded")
    earlier = [fact for fact in rivals if fact.status != "superseded" and fact.said_at <= said_at]
    ended = [fact for fact in earlier if fact in conflicts]
    if candidate.corrects and not (ended or repeats or candidate.value.startswith(ENDED)):
        ended = earlier[-1:]
    standing = next((fact.id for fact in repeats if fact.status != "superseded"), None)
    return Reconciled(duplicate_of=standing, supersedes=[fact.id for fact in ended])


def _same_slot(candidate: FactCandidate, fact: KnownFact, known: Sequence[KnownFact]) -> bool:
    if candidate.attribute == fact.attribute == "event":
        alike = _one_within_other(candidate.value.removeprefix(ENDED), fact.value.removeprefix(ENDED))
    elif _OUT_OF_WORK in (candidate.value, fact.value):
        alike = {candidate.attribute, fact.attribute} <= _WORK
    elif {candidate.attribute, fact.attribute} == _TASTES:
        alike = keys(candidate.value) == keys(fact.value)
    else:
        alike = candidate.attribute == fact.attribute
    return alike and _same_subject(candidate.subject, fact.subject, known)


def _same_subject(one: str, other: str, known: Sequence[KnownFact]) -> bool:
    (relation, name), (other_relation, other_name) = subject_parts(one), subject_parts(other)
    if name and other_name:
        return fold(name) == fold(other_name) and (relation == other_relation or not (relation and other_relation))
    if relation != other_relation:
        return False
    return not (name or other_name) or len(names_of(relation, known)) <= 1


def _repeats(candidate: FactCandidate, event_date: date | None, fact: KnownFact) -> bool:
    if candidate.kind == fact.kind == "follow_up":
        return event_date in (None, fact.event_date)
    if candidate.kind == "exact":
        return candidate.exact_value == fact.exact_value
    if candidate.attribute != fact.attribute or candidate.value.startswith(ENDED) != fact.value.startswith(ENDED):
        return False
    return fold(candidate.value) == fold(fact.value) or keys(candidate.value) == keys(fact.value) != set()


def _conflicts(candidate: FactCandidate, said_at: datetime, fact: KnownFact) -> bool:
    if candidate.kind == fact.kind == "follow_up":
        # An event that is over was not moved: the new one is another of its kind.
        still_ahead = fact.event_date is None or fact.event_date >= (said_at - timedelta(hours=12)).date()
        return still_ahead and (candidate.single_valued or candidate.corrects)
    old, new = (candidate.value, fact.value) if fact.said_at > said_at else (fact.value, candidate.value)
    if new.startswith(ENDED):
        return new == _OUT_OF_WORK or _one_within_other(new.removeprefix(ENDED), old)
    if candidate.single_valued or candidate.attribute != fact.attribute:
        return True
    if old.startswith(ENDED):
        return _one_within_other(old.removeprefix(ENDED), new)
    return candidate.attribute == "medication" and _drug(old) == _drug(new)


def _one_within_other(one: str, other: str) -> bool:
    first, second = keys(one), keys(other)
    return bool(first and second) and (first <= second or second <= first)


def _drug(value: str) -> set[str]:
    return {key for key in keys(value) if key.isalpha() and key != "mg"}
