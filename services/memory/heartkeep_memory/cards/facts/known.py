"""A stored fact, as the rules see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from heartkeep.text.subjects import subject_parts
from heartkeep.text.words import fold


@dataclass(frozen=True)
class KnownFact:
    id: str
    kind: str
    type: str
    subject: str
    attribute: str
    value: str
    single_valued: bool
    status: str
    said_at: datetime
    event_date: date | None
    text: str
    quote: str | None
    exact_value: str | None


def names_of(relation: str | None, known: Sequence[KnownFact]) -> set[str]:
    """The names that the user has given for, say, their sisters."""
    return {
        fold(fact.value)
        for fact in known
        if fact.attribute == "name" and fact.status != "superseded" and subject_parts(fact.subject)[0] == relation
    }
