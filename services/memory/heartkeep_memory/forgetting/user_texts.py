"""All the words that one user has stored, indexed by the links between them."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple, get_args

from heartkeep.contracts.cues import SELF, STOP, FactKind
from heartkeep_memory.cards.boundaries import BOUNDARIES
from heartkeep_memory.cards.edits import NOTE
from heartkeep_memory.forgetting.cutting import Range
from heartkeep_memory.forgetting.word_lookup import Concordance
from heartkeep_memory.storage.records import is_digest, is_message

_KINDS = (NOTE, *BOUNDARIES, *get_args(FactKind))
"""Attributes that are none of the user's words."""


class HeldCard(NamedTuple):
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
    last_used_at: datetime | None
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


class Holdings:
    """Filled a row at a time, oldest first, so that whoever loads it can pause."""

    def __init__(self) -> None:
        self.cards: dict[str, HeldCard] = {}
        self.messages: dict[str, Message] = {}
        self.unread: dict[str, None] = {}
        self.reply_cards: set[str] = set()
        self.drawn_from: defaultdict[str, list[HeldCard]] = defaultdict(list)
        self.derived_from: defaultdict[str, list[HeldCard]] = defaultdict(list)
        self.replaced_by: defaultdict[str, list[HeldCard]] = defaultdict(list)
        self.alike: defaultdict[object, list[str]] = defaultdict(list)
        self.using: defaultdict[str, list[Message]] = defaultdict(list)
        """The turns that used or saved a card, or used a model's wording of it."""
        self.sessions: defaultdict[str, list[str]] = defaultdict(list)
        self.retellings: defaultdict[str | None, list[HeldCard]] = defaultdict(list)
        """By session: the summaries that were imported with it."""
        self.paraphrases: list[HeldCard] = []
        self._texts = Concordance()
        self._replies = Concordance()

    def add_card(self, card: HeldCard) -> None:
        self.cards[card.id] = card
        for origin in card.origins:
            if origin != card.id:
                self.drawn_from[origin].append(card)
        for source in card.derived_from:
            self.derived_from[source].append(card)
        if card.consolidated:
            self.paraphrases.append(card)
        if card.superseded_by:
            self.replaced_by[card.superseded_by].append(card)
        if card.kind == "session_summary" and not is_digest(card):
            self.retellings[card.session_id].append(card)
        if not is_digest(card):
            self.alike[card.substance].append(card.id)
            said = card.text if card.by_user or not card.speaker else f"{card.text}\n{card.speaker}"
            self._texts.add(card.id, said if card.kind == "episode" else card.described)

    def add_message(self, message: Message) -> None:
        if self.messages.setdefault(message.id, message) is not message:
            return
        self.sessions[message.session_id].append(message.id)
        self.reply_cards.update(message.reply_ids)
        for card_id in (*message.used_ids, *message.saved_ids, *message.reply_ids):
            self.using[card_id].append(message)
        for card in filter(None, map(self.cards.get, message.used_ids)):
            for source in (*card.origins, *card.derived_from) if card.consolidated else ():
                self.using[source].append(message)
        if message.text and message.id not in self.cards:
            self._texts.add(message.id, message.text)
            self.alike[message.text.lower(), None].append(message.id)
        if message.reply:
            self._replies.add(message.id, message.reply)

    def add_unread(self, message: Message) -> None:
        self.unread[message.id] = None
        self.add_message(message)

    def text(self, message_id: str) -> str:
        """What spans point into; empty if that message is gone."""
        held = self.cards.get(message_id) or self.messages.get(message_id)
        return held.text if held else ""

    def is_passage(self, held_id: str) -> bool:
        return held_id not in self.cards or self.cards[held_id].is_passage

    def saying(self, words: str) -> list[str]:
        """The cards, and the messages that have none, in which these stand as whole words."""
        return self._texts.holding(words)

    def replies_saying(self, words: str) -> list[str]:
        return self._replies.holding(words)
