"""Answering a question from the private talk that it is part of. Its cards last only for the call."""

from collections.abc import Iterator

from heartkeep.contracts.cards import Candidate, Recalled
from heartkeep.contracts.requests import RecallRequest
from heartkeep.contracts.vocabulary import HIGH_SENSITIVITY
from heartkeep_memory.cards import drafts
from heartkeep_memory.cards.views import to_candidate
from heartkeep_memory.meanings import thresholds
from heartkeep_memory.meanings.cache import Meanings
from heartkeep_memory.retrieval import answers, recaps
from heartkeep_memory.retrieval.terms import terms
from heartkeep_memory.storage.records import StoredCard

READ_CARDS = 15


async def recall(meanings: Meanings, request: RecallRequest, stored: Recalled) -> Recalled:
    """The best of the talk's answers and those that were found among the stored cards."""
    cues, is_asked = request.perceived.cues, stored.answer is not None
    if not (is_asked or cues.possible_request):
        return stored
    told = [card for card in _cards(request) if not card.unreal]
    plain = [card for card in told if card.sensitivity < HIGH_SENSITIVITY]
    if cues.question in ("about_me", "last_talk"):
        facts = recaps.about_them([card for card in plain if card.attribute])[: answers.MOST_ANSWERS]
        return stored if stored.candidates or not facts else _answered(list(map(to_candidate, facts)), stored)
    asked = set(terms(request.message))
    read = sorted(told if is_asked else plain, key=lambda card: asked.isdisjoint(terms(card.text)))[:READ_CARDS]
    rivals = stored.candidates if is_asked else []
    question = answers.question_alone(request.message) or request.message
    texts = [*(card.text for card in read), *(rival.card.text for rival in rivals)]
    chances = await meanings.score(request.user_id, "answers", question, texts)
    found, is_guess = answers.choose(read, chances, thresholds.ANSWERS if is_asked else thresholds.ANSWERS_UNASKED)
    if not found or (is_guess and rivals and not stored.is_guess):
        return stored
    candidates = {one.card.id: one for one in (*(to_candidate(card, not is_guess) for card in found), *rivals)}
    cards = [one.card for one in candidates.values()]
    standing = answers.newest_where_they_differ(cards, await meanings.relate(request.user_id, answers.rivalries(cards)))
    standing.sort(key=lambda card: chances[card.text], reverse=True)
    best = [card for card in standing if chances[card.text] >= chances[standing[0].text] - thresholds.ANSWERS_AS_WELL]
    most = 1 if is_guess else answers.MOST_ANSWERS
    return _answered([candidates[card.id] for card in best[:most]], stored, is_guess)


def _cards(request: RecallRequest) -> Iterator[StoredCard]:
    """Newest first, and a message's facts before it."""
    for message in reversed(request.private_talk):
        if drafts.is_substantive(message.text, perceived := message.perceived):
            turn_id, session_id = message.turn_id, request.session_id
            said = drafts.Said.perceived(
                turn_id, message.text, message.at, perceived, session_id=session_id, message_id=turn_id
            )
            yield from (drafts.fact(said, fact, request.timezone) for fact in drafts.stated(perceived))
            yield drafts.episode(said, perceived)


def _answered(candidates: list[Candidate], stored: Recalled, is_guess: bool = False) -> Recalled:
    """A stored card is evidence for a model only by the stricter rule that it has already been held to."""
    evidence = [*(one for one in candidates if one not in stored.candidates), *stored.evidence]
    return Recalled(
        candidates=candidates, evidence=evidence, answer="found", is_guess=is_guess, degraded=stored.degraded
    )
