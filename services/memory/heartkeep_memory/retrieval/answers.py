"""Which cards answer a direct question. A `card` is a `StoredCard`, or a row with the same attributes."""

from collections.abc import Mapping, Sequence
from typing import Any

from heartkeep.contracts.vocabulary import HIGH_SENSITIVITY
from heartkeep.text.sentences import sentences
from heartkeep.text.words import fold, words
from heartkeep_memory.meanings import thresholds
from heartkeep_memory.meanings.cache import Pair, Relations
from heartkeep_memory.storage.records import is_digest

MOST_ANSWERS = 3
LEADING_FACTS = 9
MESSAGES = 8
COMPARED = 120


def shortlist(ranked: Sequence[Any], newest_facts: Sequence[Any]) -> list[Any]:
    """In the order in which they deserve a pass of the network."""
    unique = {card.id: card for card in (*ranked, *newest_facts)}.values()
    usable = [card for card in unique if not card.unreal and not is_digest(card)]
    facts = [card for card in usable if card.attribute]
    messages = [card for card in usable if not card.attribute][:MESSAGES]
    return [*facts[:LEADING_FACTS], *messages, *facts[LEADING_FACTS:]][:COMPARED]


def as_read(card: Any) -> str:
    """With someone else's name in front, since their "I" is not the user."""
    return card.text if card.by_user or not card.speaker else f"{card.speaker}: {card.text}"


def as_asked_by(speaker: str, question: str) -> str:
    """The network learned from people's questions about themselves, so it reads one about a speaker as theirs."""
    name = set(words(fold(speaker)))
    return " ".join("I" if name.intersection(words(fold(piece))) else piece for piece in question.split())


def question_alone(message: str) -> str | None:
    """Where it comes with other news, which may or may not say what it is about."""
    said = sentences(message)
    asked = [sentence for sentence in said if sentence.endswith(("?", "？"))]
    return " ".join(asked) if 0 < len(asked) < len(said) else None


def choose(cards: Sequence[Any], by_text: Mapping[str, float], needed: float) -> tuple[list[Any], bool]:
    """The answers, best first, and whether they are only a guess."""
    chances = {card.id: by_text.get(as_read(card), 0.0) for card in cards}
    amending = {card.id for card in cards if card.attribute == "off" or card.kind == "follow_up"}
    for card in sorted(cards, key=lambda card: card.said_at):
        if card.superseded_by in amending or chances.get(card.superseded_by, -1) >= thresholds.ANSWERS_AS_SUCCESSOR:
            chances[card.superseded_by] = max(chances[card.superseded_by], chances[card.id])
    answering = [card for card in cards if chances[card.id] >= needed]
    said_by_a_fact = {origin for card in answering for origin in card.origins if origin != card.id}
    answering = [card for card in answering if card.id not in said_by_a_fact]
    standing = [card for card in answering if card.status != "superseded"] or answering
    standing.sort(key=lambda card: chances[card.id], reverse=True)
    clear = [card for card in standing if chances[card.id] >= thresholds.ANSWERS_SURELY]
    if not clear:
        return standing[:1], bool(standing)
    best = [card for card in clear if chances[card.id] >= chances[clear[0].id] - thresholds.ANSWERS_AS_WELL]
    newest_first = sorted(best, key=lambda card: card.said_at, reverse=True)
    beside = [card for card in cards if _adds_detail(card, newest_first[0], chances) and card not in clear]
    # A whole message says much else, often painful, so it is never a runner-up.
    runners_up = [card for card in clear[len(best) :] if card.attribute]
    return [*newest_first, *runners_up, *beside][:MOST_ANSWERS], False


def _adds_detail(card: Any, answer: Any, chances: Mapping[str, float]) -> bool:
    """Another clause of the message that answers may be the rest of the answer, as it mostly is of a story."""
    told_whole = (chances.get(origin, 0.0) for origin in answer.origins if answer.attribute == "past")
    chance = max([chances[card.id], *told_whole])
    is_beside = bool(card.attribute and answer.attribute) and not set(card.origins).isdisjoint(answer.origins)
    may_be_added = card.status != "superseded" and card.sensitivity < HIGH_SENSITIVITY
    return is_beside and may_be_added and chance >= thresholds.ANSWERS_IN_PART


def rivalries(answers: Sequence[Any]) -> list[Pair]:
    return [(later.text, earlier.text) for later in answers for earlier in answers if later.said_at > earlier.said_at]


def newest_where_they_differ(answers: Sequence[Any], relations: Relations) -> list[Any]:
    outdated = {
        earlier
        for (later, earlier), shares in relations.items()
        if later != earlier
        and (shares["ends"] >= thresholds.OUTDATES_ANSWER or shares["repeats"] >= thresholds.REPEATS)
    }
    left = [card for card in answers if card.text not in outdated] or answers[:1]
    return [card for place, card in enumerate(left) if all(card.text != other.text for other in left[:place])]
