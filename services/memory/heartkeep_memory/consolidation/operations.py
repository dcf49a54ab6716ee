"""What a model's operations do to the cards. One that the user's words do not bear out does nothing."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from heartkeep.contracts.cues import ABOUT_OTHERS, FACT_TYPES, SELF
from heartkeep.text.dates import resolve_date
from heartkeep.text.secrets import MASK
from heartkeep.text.words import EVERYDAY_WORDS, SELF_JUDGEMENTS, fold, is_cjk, words
from heartkeep_memory.cards.boundaries import BOUNDARIES
from heartkeep_memory.cards.drafts import Said
from heartkeep_memory.consolidation import endings
from heartkeep_memory.consolidation import vocabulary as known
from heartkeep_memory.consolidation.batch import Batch
from heartkeep_memory.consolidation.gathering import may_be_sent
from heartkeep_memory.consolidation.grounding import Source, grounds
from heartkeep_memory.consolidation.prompt import Operation
from heartkeep_memory.consolidation.wording import Wording, find
from heartkeep_memory.forgetting.cutting import Range, overlaps, without
from heartkeep_memory.meanings.cache import Pair, Relations
from heartkeep_memory.storage.records import Span, StoredCard, derived_id, is_message

LONGEST_TEXT = 300
MOSTLY_NEW = 0.5


class Quote(NamedTuple):
    message: StoredCard
    span: Range

    @property
    def text(self) -> str:
        return self.message.text[slice(*self.span)]


def quotes(operation: Operation, batch: Batch) -> Iterator[Quote]:
    """Where it stands, newest first, widened to whole clauses so that it cannot leave out a "not"."""
    for message in reversed(batch.messages):
        found = find(operation.quote, message.text)
        spans = [one.span for one in Wording(message.text).clauses if overlaps(one.span, [found])] if found else []
        if spans:
            yield Quote(message, (spans[0][0], spans[-1][1]))


def to_compare(operations: Sequence[Operation], batch: Batch) -> list[Pair]:
    """The endings on which the network's opinion is wanted."""
    cited = ((one, batch.cited(one.card)) for one in operations if one.op not in ("add", "merge"))
    return [(quote.text, card.text) for one, card in cited if card for quote in quotes(one, batch)]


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
        shown = self._batch.cited(operation.card)
        cited = self.cards[shown.id] if shown and shown.id not in self.ended else None
        for quote in quotes(operation, self._batch):
            if MASK not in quote.text and self._applies(operation, quote, cited):
                return

    def _applies(self, operation: Operation, quote: Quote, cited: StoredCard | None) -> bool:
        may_end = cited if cited and _is_the_models_to_change(cited) else None
        chance = self._relations.get((quote.text, may_end.text), {}).get("ends", 0.0) if may_end else 0.0
        if operation.op == "close":
            if not (may_end and endings.closes(Wording(quote.text), quote.message, may_end, chance)):
                return False
            self._change(may_end, resolved=True, closed_at=quote.message.said_at)
            return True
        kind = "off" if operation.op == "retract" else operation.kind
        if operation.op in ("add", "merge") or (
            may_end and not endings.ends(Wording(quote.text), kind, quote.message, may_end, chance)
        ):
            may_end = None
        if operation.op == "retract":
            held = self._denial(quote) if may_end else None
        else:
            held = self._state(operation, quote, cited)
        if held and may_end and held.id != may_end.id:
            self.ended[may_end.id] = held.id
        return held is not None

    def _denial(self, quote: Quote) -> StoredCard:
        """The card that a retracted one gives way to, so that forgetting the denial undoes it."""
        return next(iter(self._resting_on(quote)), None) or self._add(quote, quote.text, [], attribute="off")

    def _state(self, operation: Operation, quote: Quote, cited: StoredCard | None) -> StoredCard | None:
        """The card that holds the fact afterwards."""
        claim, message = Wording(operation.text[:LONGEST_TEXT]), quote.message
        found = grounds(claim, Wording(message.text), quote.span, list(self._sources(quote, cited)))
        if found is None or len(operation.text) > LONGEST_TEXT:
            return None
        quote, borrowed = Quote(message, found.span), found.borrowed
        slot = _slot(operation, claim, quote, self._batch.zone)
        rivals = self._resting_on(quote)
        merged = [cited] if cited and operation.op == "merge" and cited.status == "current" and not rivals else []
        for card in (*rivals, *merged):
            if _is_the_models_to_change(card) and claim.covers(Wording(card.text)) and _keeps_whom(claim, card):
                return self._reword(card, claim, quote, borrowed, slot)
        free = self._free(quote)
        said = {stem for card in rivals for stem in Wording(card.text).stems}
        if not free or len(claim.gist - said) < MOSTLY_NEW * len(claim.gist):
            return next(iter(rivals), None)
        if repeated := next((card for card in self.cards.values() if _repeats(claim, message, card)), None):
            return (
                self._change(repeated, **_links(repeated, free, [])) if _is_the_models_to_change(repeated) else repeated
            )
        if message.status == "superseded" or not _is_worth_keeping(claim, slot["attribute"]):
            return None
        return self._add(free, claim.text, borrowed, **slot)

    def _sources(self, quote: Quote, cited: StoredCard | None) -> Iterator[Source]:
        """What the quote can be read with, nearest first."""
        message, wording, batch = quote.message, Wording(quote.text), self._batch
        before, leans = message.text[: quote.span[0]], wording.has(known.POINTERS) or wording.owner is None
        earlier = [one for one in batch.messages if one.position < message.position][-1:]
        around = [Source(message.id, before, message.sensitivity), *map(_as_source, earlier)] if leans else []
        if question := batch.questions.get(message.id):
            around.append(question)
        yield from around
        yield from map(_as_source, filter(may_be_sent, self._resting_on(quote)))
        in_view = set(wording.stems).union(*(Wording(source.text).stems for source in around))
        for card in batch.related:
            if card.subject not in (None, SELF) and in_view & set(Wording(card.subject or "").stems):
                yield Source(card.id, card.subject or "", card.sensitivity)
        if cited and in_view & Wording(cited.text).gist:
            yield _as_source(cited)

    def _resting_on(self, quote: Quote) -> list[StoredCard]:
        return [card for card in self.cards.values() if overlaps(quote.span, _spans_in(quote.message, card))]

    def _free(self, quote: Quote) -> Quote | None:
        """Its longest stretch that no card rests on: two cards on the same words could not be forgotten apart."""
        taken = [span for card in self._resting_on(quote) for span in _spans_in(quote.message, card)]
        pieces = [Quote(quote.message, span) for span in without([quote.span], taken)]
        return max((one for one in pieces if Wording(one.text).gist), key=lambda one: len(one.text), default=None)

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
        self, card: StoredCard, claim: Wording, quote: Quote, borrowed: Sequence[Source], slot: dict[str, Any]
    ) -> StoredCard:
        """Under its id, so that whatever lists it still does. What the network read stands; the model fills gaps."""
        if claim.stems == Wording(card.text).stems:
            return card
        filled: dict[str, Any] = {"event_date": card.event_date or slot["event_date"]}
        if card.attribute in (*ABOUT_OTHERS, "me") and slot["subject"] != SELF:
            attribute = "person" if card.attribute == "me" else str(card.attribute)
            filled |= {"subject": slot["subject"], "attribute": attribute, "type": FACT_TYPES[attribute]}
        links = _links(card, self._free(quote) or Quote(quote.message, (0, 0)), borrowed)
        return self._change(card, text=claim.text, consolidated=True, **filled, **links)

    def _change(self, card: StoredCard, **fields: Any) -> StoredCard:
        self.cards[card.id] = card.model_copy(update=fields)
        if card.id not in self.added:
            self.changed[card.id] = None
        return self.cards[card.id]


def _is_the_models_to_change(card: StoredCard) -> bool:
    is_by_hand = card.session_id is None or is_message(card)
    return may_be_sent(card) and not is_by_hand and card.attribute not in (*BOUNDARIES, "keep")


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


def _keeps_whom(claim: Wording, card: StoredCard) -> bool:
    return card.subject == SELF or set(Wording(card.subject or "").stems) <= set(claim.stems)


def _repeats(claim: Wording, message: StoredCard, card: StoredCard) -> bool:
    """What was ended and is now said again is news."""
    held = Wording(card.text)
    stands = card.status != "superseded" or (card.closed_at or card.said_at) > message.said_at
    is_alike = (held.owner == "speaker") == (claim.owner == "speaker") and held.covers(claim, 1)
    is_a_plan_gone_by = card.event_date is not None and card.event_date < message.said_at.date()
    return stands and is_alike and not is_a_plan_gone_by and claim.stances <= held.stances


def _slot(operation: Operation, claim: Wording, quote: Quote, zone: str) -> dict[str, Any]:
    kind: str = "person" if operation.kind == "loss" and not claim.has(known.LOSSES) else operation.kind
    named = [word for word in words(operation.who or "") if fold(word) not in known.GRAMMAR]
    who = " ".join(word.lstrip("我的") if is_cjk(word) else word for word in named)
    is_named = bool(who) and set(Wording(who).stems) <= set(claim.stems)
    if is_named and claim.owner != "speaker" and kind not in ("loss", "plan", "past", "worry", "helps"):
        kind = "person"
    subject = who if is_named and kind in ABOUT_OTHERS else SELF
    return {"attribute": kind, "subject": subject, "event_date": _event_date(operation.when, kind, quote, zone)}


def _event_date(when: str | None, kind: str, quote: Quote, zone: str) -> date | None:
    found = find(when, quote.text) if when and kind in ("plan", "past", "loss") else None
    return resolve_date(quote.text[slice(*found)], quote.message.said_at, zone, past=kind != "plan") if found else None


def _is_worth_keeping(claim: Wording, kind: str) -> bool:
    """Not a passing mood, a verdict on themselves, or a harm that could be suggested back to them."""
    is_harmful = kind in ("helps", "goal", "like") and claim.has(known.UNSAFE)
    is_a_verdict = claim.owner == "speaker" and kind != "health" and claim.has(SELF_JUDGEMENTS)
    says_something = any(word.stem in claim.gist and word.folded not in EVERYDAY_WORDS for word in claim.words)
    return says_something and not (is_harmful or is_a_verdict)
