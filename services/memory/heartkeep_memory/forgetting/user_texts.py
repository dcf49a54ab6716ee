"""A card and a message, as much of each as forgetting needs."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any, NamedTuple, get_args

from heartkeep.contracts.cues import SELF, STOP, FactKind
from heartkeep.text.words import fold, words
from heartkeep_memory.cards.boundaries import BOUNDARIES
from heartkeep_memory.cards.edits import NOTE
from heartkeep_memory.forgetting.catalogue import Place
from heartkeep_memory.forgetting.cutting import Range
from heartkeep_memory.storage.records import is_digest, is_message

_KINDS = (NOTE, *BOUNDARIES, *get_args(FactKind))
"""Attributes that are none of the user's words."""


class Person(NamedTuple):
    relation: str
    name: str


class HeldCard(NamedTuple):
    place: Place
    id: str
    kind: str
    text: str
    quote: str | None
    subject: str | None
    attribute: str | None
    value: str | None
    exact_value: str | None
    origins: list[str]
    spans: list[tuple[str, int, int]]
    derived_from: list[str]
    superseded_by: str | None
    session_id: str | None
    speaker: str | None
    by_user: bool
    event_date: date | None
    consolidated: bool

    @property
    def own_value(self) -> str | None:
        """In the user's words, which a technique's name is not."""
        return None if self.attribute == STOP else self.exact_value or self.value

    @property
    def lead(self) -> str:
        """The words before its quote, which it borrowed from the message in `derived_from`."""
        leans = self.derived_from and not self.consolidated
        return self.text.removesuffix(self.quote).strip(" …") if self.quote and leans else ""

    @property
    def is_passage(self) -> bool:
        """Free text, which can lose some words and stay. A fact can only stay or go."""
        return is_message(self) and self.attribute in (None, NOTE) and self.exact_value is None

    @property
    def described(self) -> str:
        subject = None if self.subject == SELF else self.subject
        attribute = None if self.attribute in _KINDS else self.attribute
        parts = [
            self.text,
            self.quote,
            self.exact_value,
            None if self.attribute == STOP else self.value,
            subject,
            attribute,
            None if self.by_user else self.speaker,
        ]
        return "\n".join(dict.fromkeys(filter(None, parts))).replace("_", " ")

    @property
    def searched(self) -> str:
        """Where a name or a phrase is looked for."""
        if self.kind != "episode":
            return self.described
        return self.text if self.by_user or not self.speaker else f"{self.text}\n{self.speaker}"

    @property
    def person(self) -> Person | None:
        """A subject may be a relation and a name, as in "sister Ava". Version 0.1.0 kept the name as the value."""
        if not self.attribute or self.subject is None or self.subject == SELF:
            return None
        if self.attribute == "name" and self.value:
            return Person(fold(self.subject).removesuffix(fold(self.value)).strip(), fold(self.value))
        *relation, name = self.subject.split() or [""]
        return Person(fold(" ".join(relation)), fold(name)) if relation else None

    @property
    def known_as(self) -> set[str]:
        """The words by which its `person` can be meant."""
        if (person := self.person) is None:
            return set()
        # Version 0.1.0 kept "mother" as the subject of "My mum is called Oona".
        opening = words(fold(self.text))[:2] if self.attribute == "name" else []
        return {*words(f"{person.relation} {person.name}"), f"{person.relation}{person.name}", *opening}

    @property
    def substance(self) -> object:
        """The same for a message and its repeats word for word, and for two cards of one fact."""
        if self.is_passage:
            return self.text.lower(), None if self.by_user else self.speaker
        if self.kind == "follow_up" or self.derived_from:
            return self.id
        value = self.value if self.value and self.value != "other" else self.text
        return self.subject, self.attribute, value.lower()

    def ranges_in(self, message_id: str) -> list[Range]:
        return [(start, end) for source, start, end in self.spans if source == message_id]


class Message(NamedTuple):
    """A turn, an imported message, or a text that an import has yet to read."""

    place: Place
    id: str
    session_id: str
    text: str
    reply: str
    used_ids: Sequence[str] = ()
    saved_ids: Sequence[str] = ()
    reply_ids: Sequence[str] = ()
    """The cards that hold an imported reply."""
    was_briefed: bool = False
    """A model wrote the reply, and may have drawn on any card."""
    is_kept: bool = True


Held = HeldCard | Message


def memories_among(cards: Collection[Any]) -> int:
    """As their user would count: no summary that Heartkeep wrote, and no message beside the facts drawn from it."""
    drawn_on = {origin for card in cards for origin in card.origins if origin != card.id}
    return sum(not is_digest(card) and card.id not in drawn_on for card in cards)
