"""How far forgetting reaches: pure rules over all of a user's cards and turns. In doubt, they take more."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from heartkeep.contracts.cues import SELF, MemoryRequest
from heartkeep.text.subjects import DETAIL
from heartkeep_memory.cards.facts import mentions, traces
from heartkeep_memory.cards.facts.matching import proper_names
from heartkeep_memory.cards.facts.signs import falls_under
from heartkeep_memory.storage.records import Record, StoredCard, is_digest

LOOKED_BACK = 3
SHORTEST_EXACT = 4

_BASICS = ("name", "age", "home", "job", "employer")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？\n])")


class TurnText(Record):
    id: str
    session_id: str
    at: datetime
    strategy: str
    kept: bool
    message: str
    response: str
    used_ids: list[str]
    saved_ids: list[str]


@dataclass(frozen=True)
class Reach:
    card_ids: frozenset[str] = frozenset()
    turn_ids: frozenset[str] = frozenset()

    def __or__(self, other: "Reach") -> "Reach":
        return Reach(self.card_ids | other.card_ids, self.turn_ids | other.turn_ids)


@dataclass(frozen=True)
class Holdings:
    """All of a user's cards and turns, oldest first."""

    cards: Sequence[StoredCard]
    turns: Sequence[TurnText]

    def everything(self) -> Reach:
        return Reach(_ids(self.cards), _ids(turn for turn in self.turns if turn.message or turn.response))

    def requested(self, request: MemoryRequest | None, session_id: str) -> Reach:
        if request and request.action == "forget_subject" and request.about:
            return self.subject(request.about)
        return self.last(session_id) if request and request.action in ("forget_last", "forget_subject") else Reach()

    def subject(self, about: str) -> Reach:
        names = [card.value for card in self.cards if _names(card, about) and card.value]

        def concerns(text: str) -> bool:
            return falls_under(about, text) or any(mentions(subject, text) for subject in [about, *names])

        named = [card for card in self.cards if not is_digest(card) and concerns(_described(card))]
        messages = {card.id: card.text for card in named if card.id in card.origins}
        beside = [
            card
            for card in self.cards
            for origin in card.origins
            if origin in messages and not _stands_apart(card, messages[origin], [about, *names])
        ]
        return self._closed(named + beside, _ids(turn for turn in self.turns if concerns(turn.message)))

    def last(self, session_id: str) -> Reach:
        """What "that" is: what an opener has just raised, or else the latest message that said anything."""
        if raised := self._raised_by_opener(session_id):
            return self.of_cards(raised)
        passed: list[TurnText] = []
        for turn in reversed(self.turns[-LOOKED_BACK:]):
            if not turn.message or (passed and turn.session_id != passed[0].session_id):
                break
            passed.append(turn)
            answered = turn.used_ids if turn.strategy == "direct_answer" and not turn.saved_ids else []
            if turn.saved_ids or answered or not turn.kept:
                return self.of_cards([turn.id, *answered]) | Reach(turn_ids=_ids(passed))
        return Reach(turn_ids=_ids(passed[:1]))

    def of_cards(self, card_ids: Collection[str]) -> Reach:
        """A message takes the facts drawn from it. A fact takes its messages, but not their other facts."""
        chosen = [card for card in self.cards if card.id in card_ids or any(each in card_ids for each in card.origins)]
        return self._closed(chosen, frozenset())

    def count(self, reach: Reach) -> int:
        return sum(card.id in reach.card_ids and not is_digest(card) for card in self.cards) or len(
            reach.turn_ids or reach.card_ids
        )

    def telltales(self, reach: Reach) -> set[str]:
        """The words that only what is being forgotten could have supplied."""
        found = traces(self._wording(reach))
        for card in self.cards:
            if card.id not in reach.card_ids and not is_digest(card):
                found -= shared_words(found, card.text)
        return found

    def sought(self, reach: Reach, telltales: set[str]) -> list[set[str]]:
        """The telltales for each turn. One from before it was said cannot echo it, so only names and numbers count."""
        origins = {origin for card in self.cards if card.id in reach.card_ids for origin in card.origins}
        if origins - reach.turn_ids:  # Imported, or added by hand: it could have been known all along.
            return [telltales] * len(self.turns)
        first = next((place for place, turn in enumerate(self.turns) if turn.id in reach.turn_ids), 0)
        names = traces(" ".join(proper_names(self._wording(reach))))
        telling = {word for word in telltales if word in names or not (word.isascii() and word.isalpha())}
        return [telling] * first + [telltales] * (len(self.turns) - first)

    def _wording(self, reach: Reach) -> str:
        gone = [_described(card) for card in self.cards if card.id in reach.card_ids and not is_digest(card)]
        return "\n".join([*gone, *(turn.message for turn in self.turns if turn.id in reach.turn_ids)])

    def _raised_by_opener(self, session_id: str) -> frozenset[str]:
        last = self.turns[-1] if self.turns else None
        if last and last.session_id == session_id:
            return frozenset()
        latest = max((card.last_used_at for card in self.cards if card.last_used_at), default=None)
        if latest is None or (last and latest <= last.at):
            return frozenset()
        return _ids(card for card in self.cards if card.last_used_at == latest)

    def _closed(self, chosen: Sequence[StoredCard], turn_ids: frozenset[str]) -> Reach:
        chosen = [*chosen, *self._rewritings(chosen)]
        chosen_ids, texts = _ids(chosen), {card.text for card in chosen if not is_digest(card)}
        exact = {card.exact_value for card in chosen if card.exact_value and len(card.exact_value) >= SHORTEST_EXACT}
        copies = [card for card in self.cards if card.text in texts or any(value in card.text for value in exact)]
        origins = {origin for card in [*chosen, *copies] for origin in card.origins} | turn_ids
        values = {card.value.lower() for card in chosen if card.value}
        quoting = [
            card
            for card in self.cards
            if origins.intersection(card.origins)
            and (card.id in origins or any(value in _described(card).lower() for value in values))
        ]
        doomed = chosen_ids | _ids(copies) | _ids(quoting)
        return Reach(doomed | self._retelling(doomed), _ids(turn for turn in self.turns if turn.id in origins))

    def _rewritings(self, chosen: Sequence[StoredCard]) -> list[StoredCard]:
        """A message and its corrected copy go together."""
        copies = {card.id: card for card in self.cards if card.attribute == DETAIL}
        pairs = [
            (card, copies[card.superseded_by])
            for card in self.cards
            if card.superseded_by and card.superseded_by in copies
        ]
        ids = _ids(chosen)
        return [card for pair in pairs if not ids.isdisjoint(_ids(pair)) for card in pair]

    def _retelling(self, doomed: frozenset[str]) -> frozenset[str]:
        """Imported summaries that share words with what goes from their session."""
        words: dict[str | None, set[str]] = {}
        for card in self.cards:
            if card.id in doomed and card.session_id:
                words.setdefault(card.session_id, set()).update(traces(card.text) - {SELF})
        summaries = (card for card in self.cards if card.kind == "session_summary" and not is_digest(card))
        return _ids(card for card in summaries if shared_words(words.get(card.session_id, set()), card.text))


def shared_words(words: set[str], text: str) -> set[str]:
    return words & traces(text) if words else set()


def _ids(items: Iterable[StoredCard | TurnText]) -> frozenset[str]:
    return frozenset(item.id for item in items)


def _described(card: StoredCard) -> str:
    subject = None if card.subject == SELF else card.subject
    parts = [card.text, card.quote, card.exact_value, card.value, subject, card.attribute]
    return "\n".join(dict.fromkeys(filter(None, parts))).replace("_", " ")


def _names(card: StoredCard, about: str) -> bool:
    return card.attribute == "name" and card.subject != SELF and mentions(about, card.subject or "")


def _stands_apart(fact: StoredCard, message: str, subjects: Sequence[str]) -> bool:
    """Whether a fact is no part of the subject. Sentences after one that names it may well go on about it."""
    named = False
    for sentence in _SENTENCE_END.split(message):
        names_it = any(mentions(subject, sentence) or falls_under(subject, sentence) for subject in subjects)
        named = named or names_it
        if fact.quote and fact.quote in sentence and not names_it:
            return not named or (fact.subject == SELF and fact.attribute in _BASICS)
    return False
