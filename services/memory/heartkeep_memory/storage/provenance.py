"""Finding the words that a card rests on, for cards stored or exported before they pointed to them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from heartkeep.text.sentences import sentence_spans
from heartkeep_memory.storage.records import Span, is_digest, is_message


def missing_links(cards: Sequence[Any]) -> dict[str, tuple[list[Span], list[str]]]:
    """By card id: its spans, and the cards that it was derived from."""
    messages = {card.id: card.text for card in cards if is_message(card)}
    spoken = defaultdict(list)
    for card in cards:
        if card.kind == "episode" and card.session_position is None:
            spoken[card.session_id].append(card.id)
    links: dict[str, tuple[list[Span], list[str]]] = {}
    for card in cards:
        sources = [origin for origin in card.origins if origin != card.id and origin in messages]
        spans = [span for source in sources for span in located(source, messages[source], card.quote, card.value)]
        derived_from = spoken[card.session_id] if is_digest(card) else []
        if spans or derived_from:
            links[card.id] = spans, derived_from
    return links


def located(message_id: str, message: str, quote: str | None, value: str | None) -> list[Span]:
    """The quote; in a message that put the fact another way, the sentences with its value; failing that, all of it."""
    if quote and (found := re.search(re.escape(quote), message, re.IGNORECASE)):
        return [Span(message_id, *found.span())]
    sentences = [Span(message_id, *span) for span in sentence_spans(message)]
    with_value = [span for span in sentences if value and value.lower() in message[span.start : span.end].lower()]
    return with_value or [Span(message_id, 0, len(message))]
