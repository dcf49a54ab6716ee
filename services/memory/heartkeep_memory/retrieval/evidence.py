"""What a chat model is shown for a question about the past. It judges for itself, so a miss costs more than a dud."""

from collections.abc import Collection, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from heartkeep.contracts.cards import MOST_EVIDENCE
from heartkeep_memory.retrieval.answers import as_read
from heartkeep_memory.retrieval.relevance_gate import EVERYDAY_TERMS
from heartkeep_memory.retrieval.terms import proper_names, terms
from heartkeep_memory.retrieval.vague_words import PEOPLE_TERMS

WEIGHED = 3 * MOST_EVIDENCE
SHORT_MESSAGE = 300


def likeliest(
    found: Sequence[Any], ranked: Sequence[Any], read: Sequence[Any], chances: Mapping[str, float]
) -> list[Any]:
    """The network's answers; then its next best and the ranking's in turn, since they miss different things."""
    by_chance = sorted(read, key=lambda card: chances.get(as_read(card), 0.0), reverse=True)
    in_turn = (card for pair in zip_longest(by_chance, ranked) for card in pair if card is not None)
    return list({card.id: card for card in (*found, *in_turn)}.values())[:WEIGHED]


def asks_about(question: str, text: str) -> bool:
    """To name a person is not to raise something sensitive that involves them."""
    return bool((set(terms(question)) & set(terms(text))) - EVERYDAY_TERMS - PEOPLE_TERMS - proper_names(text))


def linked_ids(cards: Sequence[Any]) -> list[str]:
    return [one for card in cards for one in (*card.origins, card.superseded_by) if one]


def chosen(cards: Sequence[Any], usable: Mapping[str, Any], not_whole: Collection[str]) -> list[Any]:
    """A clause comes as its whole message, if that is short and `usable`. What has changed comes with its successor."""
    shown: dict[str, Any] = {}
    for card in cards:
        for one in (card, usable.get(card.superseded_by)):
            if one is None or one.id not in usable or one.id in not_whole or not shown.keys().isdisjoint(one.origins):
                continue
            message = usable.get(one.origins[-1]) if one.origins else None
            whole = message and message.id not in not_whole and len(message.text) <= SHORT_MESSAGE
            best: Any = message if whole and one.status != "superseded" and not one.derived_from else one
            shown = {held_id: held for held_id, held in shown.items() if best.id not in held.origins} | {best.id: best}
    return list(shown.values())[:MOST_EVIDENCE]
