"""What a matter takes with it, found by following links: a card's spans, the facts drawn from a message, and whatever
lists a card. Beyond those, only repeats word for word and the copies of an exact value go."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from heartkeep.contracts.cues import SELF
from heartkeep.text.traces import traces
from heartkeep.text.words import content_words
from heartkeep_memory.forgetting.cutting import GAP, Range, cut, moved, occurrences, says_something, tidied, without
from heartkeep_memory.forgetting.holdings import Holdings
from heartkeep_memory.forgetting.matter import Matter
from heartkeep_memory.forgetting.names_and_numbers import IsOrdinary, copies_of, marks_in
from heartkeep_memory.forgetting.user_texts import HeldCard, memories_among
from heartkeep_memory.storage.records import Span, is_digest

DETAIL = "detail"
"""The attribute of a message's corrected copy, which earlier versions made."""


@dataclass
class Removal:
    held: Holdings
    reworded: str | None = None
    """A card that loses its old wording and links, and is then written anew."""
    gone: set[str] = field(default_factory=set)
    """Cards that are deleted, and messages that are emptied."""
    texts: dict[str, str] = field(default_factory=dict)
    """Messages that stay with fewer words, and the card that is reworded."""
    replies: dict[str, str] = field(default_factory=dict)
    facts: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Facts that stay, with the fields that change because their message did."""
    unworded: set[str] = field(default_factory=set)
    """Cards that stay without the wording that a model gave them."""
    words: list[str] = field(default_factory=list)
    """All that was taken out."""
    values: set[str] = field(default_factory=set)
    """Of the facts that were taken out."""

    def text(self, held_id: str) -> str:
        return (
            "" if held_id in self.gone or held_id in self.unworded else self.texts.get(held_id, self.held.text(held_id))
        )

    @property
    def deleted_cards(self) -> set[str]:
        return self.held.cards.among(self.gone)

    @property
    def count(self) -> int:
        """Where no card is deleted, the messages that lost words."""
        deleted = memories_among([self.held.cards[card_id] for card_id in self.deleted_cards])
        return deleted or len(self.gone | self.texts.keys()) or len(self.unworded)

    @property
    def unfelt(self) -> set[str]:
        """What no longer counts towards a summary or the affective tier as it did."""
        return self.gone | set(filter(self.loses_its_reading, self.texts))

    def loses_its_reading(self, message_id: str) -> bool:
        """Its feeling and topic were read from the whole message, and so mostly from what has gone."""
        return message_id == self.reworded or 2 * len(self.text(message_id)) < len(self.held.text(message_id))

    @property
    def linked_turns(self) -> set[str]:
        """Those that list a card which goes."""
        return {message.id for card_id in self.gone for message in self.held.using(card_id)}

    @property
    def replaced(self) -> dict[str, list[HeldCard]]:
        """By deleted card: those that it superseded."""
        return {card_id: self.held.replaced_by(card_id) for card_id in self.deleted_cards}

    @property
    def sessions_to_sum_up(self) -> set[str]:
        derived = [card for card_id in self.unfelt for card in self.held.derived_from(card_id)]
        derived += map(self.held.cards.__getitem__, self.unworded)
        return {card.session_id for card in derived if is_digest(card) and card.id not in self.gone and card.session_id}

    def shorten(self, message_id: str, ranges: list[Range]) -> None:
        """Only what no fact rests on."""
        text = self.text(message_id)
        staying = self.staying(message_id)
        spared = [(start, end) for card in staying for source, start, end in self.spans(card) if source == message_id]
        self.take(message_id, tidied(text, without(ranges, spared)))

    def take(self, message_id: str, ranges: list[Range]) -> None:
        if not ranges:
            return
        text = self.text(message_id)
        self.words += [text[start:end] for start, end in ranges]
        self.texts[message_id] = cut(text, ranges)
        staying = self.staying(message_id)
        for card in staying:
            self.facts.setdefault(card.id, {})["spans"] = [
                Span(source, *(moved((start, end), ranges) if source == message_id else (start, end)))
                for source, start, end in self.spans(card)
            ]
        if not staying and not says_something(self.texts[message_id]):
            del self.texts[message_id]
            self.gone.add(message_id)

    def staying(self, message_id: str) -> list[HeldCard]:
        """The facts that go on resting on a message."""
        return [
            card for card in self.held.drawn_from(message_id) if card.id not in self.gone and card.id != self.reworded
        ]

    def spans(self, card: HeldCard) -> list[tuple[str, int, int]]:
        spans: list[tuple[str, int, int]] = self.facts.get(card.id, {}).get("spans", card.spans)
        return spans


def follow_links(held: Holdings, matter: Matter, is_ordinary: IsOrdinary) -> Removal:
    """All but the echoes in replies and summaries."""
    reworded, new_text = matter.rewording or ("", "")
    removal = Removal(held, reworded or None, _going_whole(held, matter))
    retired = [held.cards[card_id] for card_id in sorted(removal.gone | {reworded}) if card_id in held.cards]
    removal.words += [held.text(held_id) for held_id in removal.gone | {reworded}]
    removal.words += [card.described for card in retired if not is_digest(card)]
    removal.values = {value for card in retired if (value := card.own_value) and not occurrences(value, matter.kept)}
    for message_id in sorted(removal.gone):
        _unlink(removal, message_id, removal.staying(message_id))
    if reworded:
        _reword(removal, reworded, new_text)

    stating: defaultdict[str, list[HeldCard]] = defaultdict(list)
    for card in retired:
        for source in {span[0] for span in card.spans}:
            stating[source].append(card)
    copies: defaultdict[str, list[Range]] = defaultdict(list)
    for card in retired:
        for source, found in copies_of(card, held, is_ordinary) if card.own_value in removal.values else ():
            copies[source] += found
    for source in sorted((stating.keys() | copies.keys() | matter.cuts.keys()) - removal.gone - {reworded}):
        own = [*matter.cuts.get(source, ()), *(span for card in stating[source] for span in card.ranges_in(source))]
        _cut_message(removal, source, own, copies[source], stating[source], is_ordinary)
    cut_leads(removal)
    return removal


def taken_back(held: Holdings, message_id: str) -> Removal:
    """A message, and the facts that rest on it alone. Unlike forgetting, this spares whatever else says the same."""
    own = {card.id for card in held.drawn_from(message_id) if set(card.origins) == {message_id}}
    removal = Removal(held, gone={message_id, *own}, words=[held.text(message_id)])
    _unlink(removal, message_id, removal.staying(message_id))
    cut_leads(removal)
    return removal


def cut_leads(removal: Removal) -> None:
    """A fact loses the words that it leans on once any of them has gone from their message."""
    for source in removal.gone | removal.texts.keys():
        for card in removal.held.derived_from(source):
            if card.lead and card.id not in removal.gone and card.lead not in removal.text(source):
                change = removal.facts.setdefault(card.id, {})
                quote = change.get("quote") or card.quote or ""
                change |= {"text": f"{GAP} {quote}", "derived_from": []}
                if card.subject != SELF and not all(occurrences(word, quote) for word in (card.subject or "").split()):
                    change["subject"] = None


def _going_whole(held: Holdings, matter: Matter) -> set[str]:
    waiting = set(matter.ids)
    if matter.rewording:
        card_id, text = matter.rewording
        waiting.update(card.id for card in _unsaid(held, card_id, text) if _falls_with(held, card, card_id, ()))
    gone: set[str] = set()
    while waiting:
        gone.add(held_id := waiting.pop())
        waiting |= set(_going_with(held, held_id, gone)) - gone
    return gone - {matter.rewording[0]} if matter.rewording else gone


def _going_with(held: Holdings, held_id: str, gone: Collection[str]) -> Iterator[str]:
    """The facts that rest on a message, its corrected copy or original, and a card's repeats."""
    yield from (card.id for card in held.drawn_from(held_id) if _falls_with(held, card, held_id, gone))
    card = held.cards.get(held_id)
    if card is None:
        return
    if card.attribute == DETAIL:
        yield from (original.id for original in held.replaced_by(held_id))
    if (copy := held.cards.get(card.superseded_by or "")) and copy.attribute == DETAIL:
        yield copy.id
    if not card.is_passage or traces(card.text):  # One "ok" is no repeat of another.
        yield from held.alike(card.substance)


def _falls_with(held: Holdings, fact: HeldCard, message_id: str, gone: Collection[str]) -> bool:
    """A fact that was also said elsewhere stands, unless it is all that this message says."""
    text, elsewhere = held.text(message_id), set(fact.origins).difference(gone, [message_id])
    return not elsewhere or not says_something(cut(text, tidied(text, fact.ranges_in(message_id))))


def _unsaid(held: Holdings, message_id: str, new_text: str) -> list[HeldCard]:
    old = held.text(message_id)
    drawn = held.drawn_from(message_id)
    return [card for card in drawn if any(old[slice(*span)] not in new_text for span in card.ranges_in(message_id))]


def _unlink(removal: Removal, message_id: str, facts: list[HeldCard]) -> None:
    """They rest on their other messages from now on, and quote one of those."""
    for fact in facts:
        change = removal.facts.setdefault(fact.id, {})
        change["origins"] = [origin for origin in change.get("origins", fact.origins) if origin != message_id]
        change["spans"] = spans = [Span(*span) for span in removal.spans(fact) if span[0] != message_id]
        quotes = [removal.held.text(source)[start:end] for source, start, end in spans if source not in removal.gone]
        if any(quotes) and not set(content_words(fact.quote or "")) <= set(content_words(" ".join(quotes))):
            change["text"] = change["quote"] = next(filter(None, quotes))


def _reword(removal: Removal, message_id: str, text: str) -> None:
    """The facts that the new text still states point into it."""
    old = removal.held.text(message_id)
    removal.texts[message_id] = text
    _unlink(
        removal, message_id, [card for card in _unsaid(removal.held, message_id, text) if card.id not in removal.gone]
    )

    def followed(source: str, start: int, end: int) -> Span:
        found = text.index(old[start:end]) if source == message_id else start
        return Span(source, found, found + end - start)

    for card in removal.staying(message_id):
        removal.facts.setdefault(card.id, {})["spans"] = [followed(*span) for span in removal.spans(card)]


def _cut_message(
    removal: Removal,
    message_id: str,
    ranges: list[Range],
    copies: list[Range],
    stated: list[HeldCard],
    is_ordinary: IsOrdinary,
) -> None:
    """Where two facts share a clause, the one that stays keeps the clause, without the other's value."""
    text = removal.held.text(message_id)
    staying = removal.staying(message_id)
    spared = [span for card in staying for span in card.ranges_in(message_id)]
    valued = [card for card in staying if card.value != card.quote]  # A whole clause shelters no copy within it.
    their_values = [place for card in valued for place in occurrences(card.value or "", text)]
    values = {value for card in stated if (value := card.own_value)}
    for card in stated:
        found = occurrences(card.own_value or "", text)
        ranges = [*ranges, *found] if marks_in(card.own_value or "", is_ordinary, named=True) else ranges
        copies = copies + without(without(found, without(found, card.ranges_in(message_id))), their_values)
    taken = tidied(text, [*without(ranges, spared), *without(copies, their_values)])
    removal.take(message_id, taken)
    values |= {text[start:end] for start, end in copies}
    for card in staying if taken else ():
        left = " ".join(
            removal.text(message_id)[start:end] for source, start, end in removal.spans(card) if source == message_id
        )
        removal.facts[card.id] |= _without_values(
            card, removal.facts[card.id], {value for value in values if not occurrences(value, left)}
        )
    _cut_corrected_copy(removal, message_id, [text[start:end] for start, end in taken])


def _without_values(card: HeldCard, changed: dict[str, Any], values: set[str]) -> dict[str, str]:
    """A fact can borrow words from its neighbour, as "she lives in York" does the name."""
    names = ("text", "quote", "subject", *["value"] * (card.value == card.quote))
    fields = {name: changed.get(name) or getattr(card, name) or "" for name in names}
    found = {
        name: tidied(old, (place for value in values for place in occurrences(value, old)))
        for name, old in fields.items()
    }
    return {name: cut(fields[name], ranges) for name, ranges in found.items() if ranges}


def _cut_corrected_copy(removal: Removal, message_id: str, taken: list[str]) -> None:
    original = removal.held.cards.get(message_id)
    copy = removal.held.cards.get((original and original.superseded_by) or "")
    if copy and copy.attribute == DETAIL and copy.id not in removal.gone:
        removal.facts.setdefault(copy.id, {}).update(_without_values(copy, removal.facts.get(copy.id, {}), set(taken)))
