"""What a model's operations do to the cards. One that quotes no real words of the user's does nothing."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from heartkeep.contracts.cues import ABOUT_OTHERS, FACT_TYPES, SELF
from heartkeep.text.dates import resolve_date
from heartkeep.text.secrets import MASK
from heartkeep.text.sentences import sentences
from heartkeep.text.traces import traces, without_particles
from heartkeep.text.words import HARMFUL, SELF_JUDGEMENTS, content_words, fold, words
from heartkeep_memory.cards.boundaries import BOUNDARIES
from heartkeep_memory.cards.drafts import Said
from heartkeep_memory.consolidation.batch import Batch
from heartkeep_memory.consolidation.gathering import may_be_sent
from heartkeep_memory.consolidation.grounding import Source, as_stated, borrowed_for, denies, find, keeps
from heartkeep_memory.consolidation.prompt import Operation
from heartkeep_memory.forgetting.cutting import Range, overlaps, without
from heartkeep_memory.meanings import thresholds
from heartkeep_memory.meanings.cache import Pair, Relations
from heartkeep_memory.meanings.overlap import roots
from heartkeep_memory.storage.records import Span, StoredCard, derived_id, is_message

LONGEST_TEXT = 300
MOSTLY_NEW = 0.5
PRIVATE = 0.5
OPEN_MATTERS = ("plan", "goal", "worry")


class Quote(NamedTuple):
    message: StoredCard
    span: Range

    @property
    def text(self) -> str:
        return self.message.text[slice(*self.span)]


def quote_of(operation: Operation, batch: Batch) -> Quote | None:
    """It is searched for, newest message first, since models miscount messages."""
    for message in reversed(batch.messages):
        found = find(operation.quote, message.text)
        if span := found and as_stated(found, message.text):
            quote = Quote(message, span)
            return quote if MASK not in quote.text and len(quote.text) <= LONGEST_TEXT else None
    return None


def to_compare(operations: Sequence[Operation], batch: Batch) -> list[Pair]:
    """The endings on which the network's opinion is wanted."""
    endings = ((quote_of(one, batch), batch.cited(one.card)) for one in operations if one.op not in ("add", "merge"))
    return [(quote.text, card.text) for quote, card in endings if quote and card]


class Revision:
    """The batch's cards as the operations so far have left them."""

    def __init__(self, batch: Batch, relations: Relations) -> None:
        self.cards = {card.id: card for card in (*batch.related, *batch.unshown)}
        self.added: list[str] = []
        self.changed: dict[str, None] = {}
        self.ended: dict[str, str] = {}
        """Each card that is superseded, with its successor."""
        self._batch = batch
        self._relations = relations

    def apply(self, operation: Operation) -> None:
        if (quote := quote_of(operation, self._batch)) is None:
            return
        shown = self._batch.cited(operation.card)
        cited = self.cards[shown.id] if shown and shown.id not in self.ended else None
        earlier = cited if cited and _is_the_models_to_change(cited) and _comes_after(quote.message, cited) else None
        chance = self._relations.get((quote.text, shown.text), {}).get("ends", 0.0) if shown else 0.0
        ending = earlier if chance >= thresholds.ENDS_IF_A_MODEL_SAYS_SO else None
        if operation.op == "close":
            if earlier and earlier.attribute in OPEN_MATTERS and (ending or _may_settle(quote, earlier)):
                self._change(earlier, resolved=True, closed_at=quote.message.said_at)
            return
        if operation.op == "retract":
            held = self._denial(quote) if ending else None
        else:
            held = self._state(operation, quote, cited)
        if held and ending and held.id != ending.id:
            self.ended[ending.id] = held.id

    def _denial(self, quote: Quote) -> StoredCard:
        """The card that a retracted one gives way to, so that forgetting the denial undoes it."""
        return next(iter(self._resting_on(quote)), None) or self._add(quote, quote.text, [], attribute="off")

    def _state(self, operation: Operation, quote: Quote, cited: StoredCard | None) -> StoredCard | None:
        """The card that holds the fact afterwards. Where the model's wording is not borne out, the user's stands."""
        borrowed = borrowed_for(operation.text, quote.text, list(self._sources(quote, cited)))
        is_one_fact = len(sentences(operation.text)) == 1 and len(operation.text) <= LONGEST_TEXT
        is_borne_out = borrowed is not None and is_one_fact
        text = operation.text if is_borne_out else quote.text
        slot, rivals = _slot(operation, text, quote, self._batch.zone), self._resting_on(quote)
        merged = [cited] if cited and operation.op == "merge" and cited.status == "current" and not rivals else []
        for card in (*rivals, *merged) if is_borne_out else ():
            if _is_the_models_to_change(card) and keeps(text, card.text) and _names_its_subject(text, card):
                return self._reword(card, text, quote, borrowed or [], slot)
        free, said = self._free(quote), roots(" ".join(card.text for card in rivals))
        if not free or (rivals and not is_one_fact) or len(roots(text) - said) < MOSTLY_NEW * len(roots(text)):
            return next(iter(rivals), None)
        if repeated := next((card for card in self.cards.values() if _repeats(text, quote.message, card)), None):
            is_free = _is_the_models_to_change(repeated)
            return self._change(repeated, **_links(repeated, free, [])) if is_free else repeated
        if quote.message.status == "superseded" or not _is_worth_keeping(text, slot["attribute"], quote.message):
            return None
        shares_words = [_as_source(card) for card in rivals]
        return self._add(free, text, [*(borrowed or []), *shares_words], **slot)

    def _sources(self, quote: Quote, cited: StoredCard | None) -> Iterator[Source]:
        """What the quote can be read with, nearest first."""
        message, batch = quote.message, self._batch
        around = [message, *[one for one in batch.messages if one.position < message.position][-1:]]
        yield from map(_as_source, around)
        if question := batch.questions.get(message.id):
            yield question
        yield from map(_as_source, filter(may_be_sent, self._resting_on(quote)))
        in_view = roots(" ".join(one.text for one in around))
        for card in batch.related:
            if card.subject not in (None, SELF) and in_view & roots(card.subject or ""):
                yield Source(card.id, card.subject or "", card.sensitivity)
        if cited and in_view & roots(cited.text):
            yield _as_source(cited)

    def _resting_on(self, quote: Quote) -> list[StoredCard]:
        return [card for card in self.cards.values() if overlaps(quote.span, _spans_in(quote.message, card))]

    def _free(self, quote: Quote) -> Quote | None:
        """Its longest stretch that no card rests on: two cards on the same words could not be forgotten apart."""
        taken = [span for card in self._resting_on(quote) for span in _spans_in(quote.message, card)]
        pieces = [Quote(quote.message, span) for span in without([quote.span], taken)]
        return max((one for one in pieces if roots(one.text)), key=lambda one: len(one.text), default=None)

    def _add(self, quote: Quote, text: str, borrowed: Sequence[Source], **slot: Any) -> StoredCard:
        said, kind = Said.of_card(quote.message), slot["attribute"]
        card = said.card(
            "follow_up" if kind == "plan" else "fact",
            FACT_TYPES.get(kind, "personal_fact"),
            **{"id": derived_id(said.id, "consolidated", quote.text), "subject": SELF} | slot,
            text=text,
            quote=quote.text,
            value=quote.text,
            consolidated=True,
        )
        if card.id not in self.cards:
            self.cards[card.id] = card.model_copy(update=_links(card, quote, borrowed))
            self.added.append(card.id)
        return self.cards[card.id]

    def _reword(
        self, card: StoredCard, text: str, quote: Quote, borrowed: Sequence[Source], slot: dict[str, Any]
    ) -> StoredCard:
        """Under its id, so that whatever lists it still does. What the network read stands; the model fills gaps."""
        if roots(text) == roots(card.text) and not card.derived_from:
            return card
        filled: dict[str, Any] = {"event_date": card.event_date or slot["event_date"]}
        if card.attribute in (*ABOUT_OTHERS, "me") and slot["subject"] != SELF:
            attribute = "person" if card.attribute == "me" else str(card.attribute)
            filled |= {"subject": slot["subject"], "attribute": attribute, "type": FACT_TYPES[attribute]}
        links = _links(card, self._free(quote) or Quote(quote.message, (0, 0)), borrowed)
        return self._change(card, text=text, consolidated=True, **filled, **links)

    def _change(self, card: StoredCard, **fields: Any) -> StoredCard:
        self.cards[card.id] = card.model_copy(update=fields)
        if card.id not in self.added:
            self.changed[card.id] = None
        return self.cards[card.id]


def _is_the_models_to_change(card: StoredCard) -> bool:
    is_by_hand = card.session_id is None or is_message(card)
    return may_be_sent(card) and not is_by_hand and card.attribute not in (*BOUNDARIES, "keep")


def _comes_after(message: StoredCard, card: StoredCard) -> bool:
    is_later = (message.said_at, message.position) > (card.said_at, card.position)
    return is_later and card.status == "current" and message.id not in card.origins


def _may_settle(quote: Quote, card: StoredCard) -> bool:
    """An event that is still to come is closed only by being called off."""
    is_due = card.event_date is None or card.event_date <= quote.message.said_at.date()
    return is_due and bool(traces(quote.text) & traces(card.text)) and not denies(quote.text)


def _as_source(card: StoredCard) -> Source:
    return Source(card.id, card.text, card.sensitivity)


def _spans_in(message: StoredCard, card: StoredCard) -> list[Range]:
    return [(start, end) for source, start, end in card.spans if source == message.id]


def _links(card: StoredCard, quote: Quote, borrowed: Sequence[Source]) -> dict[str, Any]:
    message = quote.message
    sources = [source.id for source in borrowed if source.id not in (card.id, message.id)]
    return {
        "origins": list(dict.fromkeys([*card.origins, message.id])),
        "message_ids": list(dict.fromkeys([*card.message_ids, *message.message_ids])),
        "spans": [*card.spans, *([Span(message.id, *quote.span)] if quote.text else [])],
        "derived_from": list(dict.fromkeys([*card.derived_from, *sources])),
        "said_at": max(card.said_at, message.said_at),
        "sensitivity": max(card.sensitivity, message.sensitivity, *(source.sensitivity for source in borrowed)),
    }


def _names_its_subject(text: str, card: StoredCard) -> bool:
    return card.subject == SELF or roots(card.subject or "") <= roots(text)


def _repeats(text: str, message: StoredCard, card: StoredCard) -> bool:
    """What was ended and is now said again is news."""
    stands = card.status != "superseded" or (card.closed_at or card.said_at) > message.said_at
    is_a_plan_gone_by = card.event_date is not None and card.event_date < message.said_at.date()
    return stands and not is_a_plan_gone_by and keeps(text, card.text) and roots(text) <= roots(card.text)


def _slot(operation: Operation, text: str, quote: Quote, zone: str) -> dict[str, Any]:
    kind: str = operation.kind
    named = set(content_words(without_particles(operation.who or "")))
    who = " ".join(word for word in words(without_particles(operation.who or "")) if fold(word) in named)
    is_named = bool(who) and roots(who) <= roots(text)
    kind = "person" if is_named and kind == "me" else kind
    found = find(operation.when or "", quote.text) if kind in ("plan", "past", "loss") else None
    day = resolve_date(quote.text[slice(*found)], quote.message.said_at, zone, past=kind != "plan") if found else None
    return {"attribute": kind, "subject": who if is_named and kind in ABOUT_OTHERS else SELF, "event_date": day}


def _is_worth_keeping(text: str, kind: str, message: StoredCard) -> bool:
    """Not a passing mood, a verdict on themselves, or a harm that could be suggested back to them."""
    said = set(words(fold(text)))
    is_unsafe = kind in ("helps", "goal") and (message.sensitivity >= PRIVATE or not HARMFUL.isdisjoint(said))
    return bool(traces(text)) and not is_unsafe and (kind in ABOUT_OTHERS or SELF_JUDGEMENTS.isdisjoint(said))
