"""All the words that one user has stored, indexed by the links between them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from heartkeep.contracts.cues import SELF
from heartkeep_memory.cards.edits import NOTE
from heartkeep_memory.forgetting.cutting import Range, occurrences
from heartkeep_memory.storage.records import is_digest, is_message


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
    last_used_at: datetime | None

    @property
    def is_passage(self) -> bool:
        """Free text, which can lose some words and stay. A fact can only stay or go."""
        return is_message(self) and self.attribute in (None, NOTE) and self.exact_value is None

    @property
    def described(self) -> str:
        subject = None if self.subject == SELF else self.subject
        attribute = None if self.attribute == NOTE else self.attribute
        parts = [self.text, self.quote, self.exact_value, self.value, subject, attribute]
        return "\n".join(dict.fromkeys(filter(None, parts))).replace("_", " ")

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


class Holdings:
    """Filled a row at a time, oldest first, so that whoever loads it can pause."""

    def __init__(self) -> None:
        self.cards: dict[str, HeldCard] = {}
        self.messages: dict[str, Message] = {}
        self.unread: set[str] = set()
        self.reply_cards: set[str] = set()
        self.drawn_from: defaultdict[str, list[HeldCard]] = defaultdict(list)
        self.derived_from: defaultdict[str, list[HeldCard]] = defaultdict(list)
        self.replaced_by: defaultdict[str, list[HeldCard]] = defaultdict(list)
        self.using: defaultdict[str, list[Message]] = defaultdict(list)
        """The turns that used or saved a card."""
        self.sessions: defaultdict[str, list[str]] = defaultdict(list)
        self.retellings: defaultdict[str | None, list[HeldCard]] = defaultdict(list)
        """By session: the summaries that were imported with it."""
        self._texts: dict[str, str] = {}
        self._replies: dict[str, str] = {}

    def add_card(self, card: HeldCard) -> None:
        self.cards[card.id] = card
        for origin in card.origins:
            if origin != card.id:
                self.drawn_from[origin].append(card)
        for source in card.derived_from:
            self.derived_from[source].append(card)
        if card.superseded_by:
            self.replaced_by[card.superseded_by].append(card)
        if card.kind == "session_summary" and not is_digest(card):
            self.retellings[card.session_id].append(card)
        if not is_digest(card):
            self._texts[card.id] = (card.text if card.kind == "episode" else card.described).lower()

    def add_message(self, message: Message) -> None:
        if self.messages.setdefault(message.id, message) is not message:
            return
        self.sessions[message.session_id].append(message.id)
        self.reply_cards.update(message.reply_ids)
        for card_id in (*message.used_ids, *message.saved_ids, *message.reply_ids):
            self.using[card_id].append(message)
        if message.text and message.id not in self.cards:
            self._texts[message.id] = message.text.lower()
        if message.reply:
            self._replies[message.id] = message.reply.lower()

    def add_unread(self, message: Message) -> None:
        self.unread.add(message.id)
        self.add_message(message)

    def text(self, message_id: str) -> str:
        """What spans point into; empty if that message is gone."""
        held = self.cards.get(message_id) or self.messages.get(message_id)
        return held.text if held else ""

    def is_passage(self, held_id: str) -> bool:
        return held_id not in self.cards or self.cards[held_id].is_passage

    def is_retelling(self, held_id: str) -> bool:
        """An imported summary or reply, which moves from one subject to the next."""
        return held_id in self.reply_cards or (held_id in self.cards and self.cards[held_id].kind == "session_summary")

    def wordings(self) -> Iterator[tuple[str, str]]:
        """Each card, and each message that has none, with all that it says."""
        for held_id in self._texts:
            yield held_id, self.cards[held_id].described if held_id in self.cards else self.messages[held_id].text

    def saying(self, words: str) -> list[str]:
        """The cards, and the messages that have none, in which these stand as whole words."""
        return _holding(self._texts, words)

    def replies_saying(self, words: str) -> list[str]:
        return _holding(self._replies, words)


def _holding(texts: dict[str, str], words: str) -> list[str]:
    lowered = words.lower()
    return [held_id for held_id, text in texts.items() if lowered in text and occurrences(lowered, text)]
