"""A second look at a question's best matches, by a model that reads each together with the question."""

from collections.abc import Sequence

from heartkeep.contracts.cards import Card, Hit
from heartkeep.network.reranking import load_reranker

RERANKED = 15
WEIGHT = 0.02
"""For each unit of log odds. The ranking knows dates, speakers and neighbours, which the model does not see."""
LEAD = 0.01


def relevance(question: str, hits: Sequence[Hit]) -> dict[str, float]:
    """By card id. Blocking; the model is loaded when it is first needed."""
    cards = [hit.memory for hit in hits[:RERANKED] if hit.memory.kind != "session_summary"]
    texts = [f"{card.speaker}: {card.text}" if card.speaker else card.text for card in cards]
    return dict(zip((card.id for card in cards), load_reranker().relevance(question, texts), strict=True))


def reranked(hits: Sequence[Hit], odds: dict[str, float]) -> list[Hit]:
    """No score falls, so a hit that was not looked at cannot pass one that was."""
    least = min(odds.values(), default=0.0)
    gains = [WEIGHT * (odds.get(hit.memory.id, least) - least) for hit in hits]
    raised = (
        hit.model_copy(update={"score": hit.score + gain, "parts": hit.parts | {"reranker": gain}})
        for hit, gain in zip(hits, gains, strict=True)
    )
    return sorted(raised, key=lambda hit: -hit.score)


def answers_first(hits: Sequence[Hit], answers: Sequence[Card]) -> list[Hit]:
    """Each answer goes to the top, in place of the hit for its message, by a part of its own."""
    lifted: list[Hit] = []
    for card in reversed(answers):
        parts = next((hit.parts for hit in hits if _is_one_message(hit.memory, card)), {})
        score = (lifted or hits)[0].score + LEAD
        parts = parts | {"answers": score - sum(parts.values())}
        lifted.insert(0, Hit(memory=card, score=score, parts=parts, relevant=True))
    return [*lifted, *(hit for hit in hits if not any(_is_one_message(hit.memory, card) for card in answers))]


def _is_one_message(hit: Card, answer: Card) -> bool:
    has_message = bool(answer.source.message_ids) and hit.kind != "session_summary"
    return hit.id == answer.id or (has_message and hit.source == answer.source)
