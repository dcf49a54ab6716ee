"""What one user has stored, as far as it has been read.

Each lookup answers from the rows that are in, and notes any others that could bear on it as lacking. So a decision that
leaves nothing lacking is the one that all of the user's rows would give.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Generic, TypeVar

from heartkeep_memory.forgetting import keys
from heartkeep_memory.forgetting.catalogue import Catalogue, Key, Place, Shelf, place_of, shelf_of
from heartkeep_memory.forgetting.user_texts import Held, HeldCard, Message
from heartkeep_memory.forgetting.word_lookup import Concordance, tokens
from heartkeep_memory.storage.records import is_digest

Row = TypeVar("Row", HeldCard, Message)

MOST_TOKENS = 8
"""The longest few of a phrase narrow it down as well as all would."""
FIRST_SAMPLE = 2


class ById(Generic[Row]):
    def __init__(self, need: Callable[[str], None]) -> None:
        self.read: dict[str, Row] = {}
        self._need = need

    def get(self, held_id: str) -> Row | None:
        if held_id and held_id not in self.read:
            self._need(held_id)
        return self.read.get(held_id)

    def __contains__(self, held_id: str) -> bool:
        return self.get(held_id) is not None

    def __getitem__(self, held_id: str) -> Row:
        """For an id that a lookup has given."""
        return self.read[held_id]

    def among(self, ids: Iterable[str]) -> set[str]:
        return set(filter(self.__contains__, ids))


class Holdings:
    def __init__(self, catalogue: Catalogue, outside: Iterable[Place]) -> None:
        """`outside` are the rows that the catalogue does not speak for."""
        self.cards: ById[HeldCard] = ById(self._need_id)
        self.messages: ById[Message] = ById(self._need_id)
        self.unread: dict[str, None] = {}
        self._lacking_places = {*outside, *catalogue.places(keys.PASSING)}
        self._lacking_ids: set[str] = set()
        self._catalogue = catalogue
        self._asked_places: set[Place] = set()
        self._asked_ids: set[str] = set()
        self._cards_under: defaultdict[Key, list[HeldCard]] = defaultdict(list)
        self._messages_under: defaultdict[Key, list[Message]] = defaultdict(list)
        self._texts, self._wordings, self._replies = Concordance(), Concordance(), Concordance()

    @property
    def is_lacking(self) -> bool:
        return bool(self._lacking_places or self._lacking_ids)

    def take_lacking(self) -> tuple[set[Place], set[str]]:
        """Whoever takes them is to `add` those that exist."""
        places, ids, self._lacking_places, self._lacking_ids = self._lacking_places, self._lacking_ids, set(), set()
        self._asked_places |= places
        self._asked_ids |= ids
        return places, ids

    def add(self, held: Held) -> None:
        """All the rows of one id must come before the next lookup, in order of place."""
        self._asked_places.add(held.place)
        self._asked_ids.add(held.id)
        if isinstance(held, HeldCard):
            self._add_card(held)
        else:
            self._add_message(held)

    def _add_card(self, card: HeldCard) -> None:
        if self.cards.read.setdefault(card.id, card) is not card:
            return
        for key in keys.links_of_card(card):
            self._cards_under[key].append(card)
        self._wordings.add(card.id, card.text)
        if not is_digest(card):
            self._texts.add(card.id, card.searched)

    def _add_message(self, message: Message) -> None:
        if shelf_of(message.place) == Shelf.UNREAD:
            self.unread[message.id] = None
        if self.messages.read.setdefault(message.id, message) is not message:
            return
        for key in keys.links_of_message(message):
            self._messages_under[key].append(message)
        if message.text and message.id not in self.cards.read:
            self._texts.add(message.id, message.text)
        if message.reply:
            self._replies.add(message.id, message.reply)

    def text(self, message_id: str) -> str:
        """What spans point into; empty if that message is gone."""
        held = self.cards.get(message_id) or self.messages.get(message_id)
        return held.text if held else ""

    def is_passage(self, held_id: str) -> bool:
        return held_id not in self.cards or self.cards[held_id].is_passage

    def is_reply(self, card_id: str) -> bool:
        """Whether the card holds an imported reply."""
        return bool(self._messages(keys.HAS_REPLY, card_id))

    def drawn_from(self, message_id: str) -> list[HeldCard]:
        return self._cards(keys.ORIGIN, message_id)

    def derived_from(self, source_id: str) -> list[HeldCard]:
        return self._cards(keys.SOURCE, source_id)

    def replaced_by(self, card_id: str) -> list[HeldCard]:
        return self._cards(keys.SUCCESSOR, card_id)

    def retellings(self, session_id: str | None) -> list[HeldCard]:
        """The summaries that were imported with a session."""
        return self._cards(keys.RETELLS, session_id)

    def alike(self, substance: object) -> list[str]:
        """Cards, and messages that have none."""
        messages = (one.id for one in self._messages(keys.SUBSTANCE, substance) if one.id not in self.cards)
        return [*(card.id for card in self._cards(keys.SUBSTANCE, substance)), *messages]

    def using(self, card_id: str) -> list[Message]:
        """The turns that used or saved a card, or used a model's wording of it."""
        worded = [card.id for card in (*self.drawn_from(card_id), *self.derived_from(card_id)) if card.consolidated]
        through = [message for one in worded for message in self._messages(keys.LISTS, one) if one in message.used_ids]
        return [*self._messages(keys.LISTS, card_id), *through]

    def known_as(self, words: Collection[str]) -> list[HeldCard]:
        """The facts about someone whom all of these words fit."""
        if not words:
            return []
        self._need(self._catalogue.places(*((keys.KNOWN_AS, word) for word in _telling(words))))
        return [card for card in self._cards_under[keys.KNOWN_AS, min(words)] if card.known_as.issuperset(words)]

    def named_in(self, phrase: str) -> list[HeldCard]:
        """The facts about anyone whose name stands in the phrase, and maybe others."""
        return [card for token in ("", *tokens(phrase)) for card in self._cards(keys.NAME, token)]

    def saying(self, words: str) -> list[str]:
        """The cards, and the messages that have none, in which these stand as whole words."""
        self._need(self._may_hold(keys.WORD, words))
        return sorted(self._texts.holding(words), key=lambda one: (self.cards.get(one) or self.messages[one]).place)

    def worded_with(self, words: str) -> list[HeldCard]:
        """The cards in whose own text they stand, Heartkeep's summaries included."""
        self._need(_on_cards(self._may_hold(keys.WORD, words)))
        return [self.cards[one] for one in self._wordings.holding(words)]

    def replies_saying(self, words: str, briefed: bool = False) -> list[str]:
        self._need(self._may_hold(keys.REPLY_WORD, words, *[keys.BRIEFED] * briefed))
        return [one for one in self._replies.holding(words) if self.messages[one].was_briefed or not briefed]

    def has_briefed_reply_saying(self, words: str) -> bool:
        found = any(self.messages[one].was_briefed for one in self._replies.holding(words))
        return found or self._sample(self._may_hold(keys.REPLY_WORD, words, keys.BRIEFED))

    def has_card_saying(self, words: str, counts: Callable[[HeldCard], bool], session_id: str | None) -> bool:
        """Of that session, if one is named."""
        saying = filter(None, map(self.cards.get, self._texts.holding(words)))
        if any(counts(card) for card in saying if session_id in (None, card.session_id)):
            return True
        within = [] if session_id is None else [(keys.TOLD_IN, session_id)]
        return self._sample(_on_cards(self._may_hold(keys.WORD, words, *within)))

    def session(self, session_id: str) -> list[str]:
        """Those of its messages that are in, oldest first. `need_around` says where it must have no gaps."""
        return [message.id for message in sorted(self._messages_under[keys.SESSION, session_id])]

    def need_around(self, messages: Sequence[Message], reach: int) -> None:
        """So many on either side of each. They are of one session."""
        key = keys.SESSION, messages[0].session_id
        places = self._with_unasked(self._messages_under[key], self._catalogue.places(key))
        for message in messages:
            at = bisect_left(places, message.place)
            self._need(places[max(0, at - reach) : at + reach + 1])

    def newest(self, most: int) -> list[str]:
        """Cards, then unread texts, then messages."""
        cards, messages = self.cards.read.values(), self.messages.read.values()
        every = self._catalogue.places(keys.EVERY_ROW)
        of_cards = self._with_unasked(cards, _on_cards(every))
        self._need(of_cards[-most:])
        if len(of_cards) < most:
            self._need(self._with_unasked(messages, every[len(_on_cards(every)) :])[-most:])
        newest_cards, newest_messages = sorted(cards, reverse=True), sorted(messages, reverse=True)
        return [*(one.id for one in newest_cards), *reversed(self.unread), *(one.id for one in newest_messages)][:most]

    def need_everything(self) -> None:
        self._need(self._catalogue.places(keys.EVERY_ROW))

    def _cards(self, kind: str, value: object) -> list[HeldCard]:
        self._need(self._catalogue.places((kind, value)))
        return sorted(self._cards_under[kind, value])

    def _messages(self, kind: str, value: object) -> list[Message]:
        self._need(self._catalogue.places((kind, value)))
        return self._messages_under[kind, value]

    def _may_hold(self, kind: str, words: str, *also: Key) -> Sequence[Place]:
        """Any row may hold what has no letter or digit, such as an emoji."""
        sought: list[Key] = [(kind, token) for token in _telling(tokens(words))] or [keys.EVERY_ROW]
        return self._catalogue.places(*also, *sought) if words.strip() else ()

    def _sample(self, places: Sequence[Place]) -> bool:
        """Where one row would settle it, a few are read at a time. Until then, it is taken that one will."""
        unasked = [place for place in places if place not in self._asked_places]
        self._need(unasked[-max(FIRST_SAMPLE, 3 * (len(places) - len(unasked))) :])
        return bool(unasked)

    def _with_unasked(self, read: Iterable[Held], places: Iterable[Place]) -> list[Place]:
        return sorted({held.place for held in read} | (set(places) - self._asked_places))

    def _need(self, places: Iterable[Place]) -> None:
        self._lacking_places.update(place for place in places if place not in self._asked_places)

    def _need_id(self, held_id: str) -> None:
        if held_id not in self._asked_ids:
            self._lacking_ids.add(held_id)


def _telling(words: Collection[str]) -> list[str]:
    return sorted(words, key=lambda word: (-len(word), word))[:MOST_TOKENS]


def _on_cards(places: Sequence[Place]) -> Sequence[Place]:
    return places[: bisect_left(places, place_of(Shelf.TURNS, 0))]
