"""Choosing what the model is shown, and telling afterwards whether all of that still stands."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any

from heartkeep.contracts.vocabulary import HIGH_SENSITIVITY
from heartkeep.text.sentences import sentences
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.cards import volunteering
from heartkeep_memory.cards.boundaries import BOUNDARIES
from heartkeep_memory.consolidation import repository
from heartkeep_memory.consolidation.batch import MESSAGES, MOST_CHARACTERS, MOST_MESSAGES, Batch
from heartkeep_memory.consolidation.grounding import Source
from heartkeep_memory.meanings.cache import Meanings
from heartkeep_memory.meanings.overlap import overlaps, roots
from heartkeep_memory.sessions import repository as sessions
from heartkeep_memory.storage.records import StoredCard, User, summary_id
from heartkeep_memory.storage.scope import Scope
from heartkeep_memory.storage.transaction import Store

LOOKED_AT = 200
COMPARED = 40
RELATED = 8
NOTE_CHARACTERS = 240


def may_be_sent(card: StoredCard) -> bool:
    """An exact value is shown only as the policy allows, which a paraphrase would get around."""
    return card.by_user and not (card.unreal or card.exact_value) and card.sensitivity < HIGH_SENSITIVITY


async def gather(store: Store, meanings: Meanings, user: User, session_id: str, waiting: Sequence[str]) -> Batch:
    async with store.read(user.id) as scope:
        episodes = await cards.by_ids(scope, waiting) if user.settings.memory_enabled else []
        read = _within_limits(episodes)
        left = {card.id for card in episodes[len(read) :]}
        batch = Batch(session_id, [one for one in waiting if one not in left], user.settings.timezone)
        if not read:
            return batch
        own = await repository.facts_from(scope, [card.id for card in read])
        others = await repository.facts_around(scope, read[-1].said_at, LOOKED_AT)
        summaries = [card for card in await cards.by_ids(scope, [summary_id(user.id, session_id)]) if card.consolidated]
        questions = await _questions(scope, session_id, batch.ids)

    guarded = {origin for card in own if card.exact_value for origin in card.origins}
    sendable = [card for card in read if may_be_sent(card) and card.id not in guarded]
    near = _nearest(sendable, own, others)
    current = (card for card in near if card.status == "current" and card.said_at <= read[-1].said_at)
    notes = [card for card in current if may_be_sent(card) and len(card.text) <= NOTE_CHARACTERS][: 2 * RELATED]
    asked = {
        card.id: card.model_copy(update={"id": f"{card.id}?", "text": questions[card.id].text, "origins": []})
        for card in sendable
        if card.id in questions
    }
    candidates = [*sendable, *own, *notes, *summaries, *asked.values()]
    allowed = {card.id for card in await volunteering.allowed(store.database, meanings, user.id, candidates)}
    messages = [card for card in sendable if card.id in allowed]
    related = [card for card in notes if card.id in allowed][:RELATED]
    return replace(
        batch,
        messages=messages,
        # A reply can echo any message before it.
        questions={one: questions[one] for one in asked if asked[one].id in allowed and len(messages) == len(read)},
        related=related,
        summary=next((card for card in summaries if card.id in allowed), None),
        unshown=[*own, *(card for card in near if card not in related)],
    )


async def as_it_stands(scope: Scope, batch: Batch) -> Batch | None:
    """With its cards as they are now. None if any of its words have been forgotten or corrected meanwhile."""
    held = [*batch.messages, *batch.related, *batch.unshown, *filter(None, [batch.summary])]
    now = {card.id: card for card in await cards.by_ids(scope, (card.id for card in held))}
    if any(card.id not in now or now[card.id].text != card.text for card in held):
        return None
    replies = {turn.id: turn.response for turn in await repository.exchanges(scope, batch.session_id)}
    if any(question.text not in replies.get(question.id, "") for question in batch.questions.values()):
        return None
    messages, related, unshown = (
        [now[card.id] for card in part] for part in (batch.messages, batch.related, batch.unshown)
    )
    return replace(batch, messages=messages, related=related, unshown=unshown)


def _within_limits(episodes: Sequence[StoredCard]) -> Sequence[StoredCard]:
    fitting = sum(size <= MOST_CHARACTERS for size in accumulate(len(card.text) for card in episodes))
    return episodes[: max(1, fitting if len(episodes) <= MOST_MESSAGES else min(fitting, MESSAGES))]


def _nearest(
    messages: Sequence[StoredCard], own: Sequence[StoredCard], facts: Sequence[StoredCard]
) -> list[StoredCard]:
    """Likeliest first: by shared words, kind, and how lately it was told."""
    own_ids, kinds = {card.id for card in own}, {card.attribute for card in own}
    others = [card for card in facts if card.id not in own_ids and card.by_user and card.attribute not in BOUNDARIES]
    shared = overlaps(roots(" ".join(card.text for card in messages)), [roots(card.text) for card in others])
    promise = [shared[place] + (card.attribute in kinds) + 1 / (1 + place) for place, card in enumerate(others)]
    return [others[place] for place in sorted(range(len(others)), key=promise.__getitem__, reverse=True)[:COMPARED]]


async def _questions(scope: Scope, session_id: str, message_ids: Sequence[str]) -> Mapping[str, Source]:
    """None from a session in which the companion may have heard or been told what the model must not see."""
    turns: Sequence[Any] = await repository.exchanges(scope, session_id)
    heard = await sessions.episodes(scope, session_id)
    heard += await cards.by_ids(scope, (one for turn in turns for one in turn.used_ids))
    sensitivity = max((one.sensitivity for one in (*turns, *heard)), default=0.0)
    if sensitivity >= HIGH_SENSITIVITY or not all(map(may_be_sent, heard)):
        return {}
    return {
        turn.id: Source(before.id, sentence, sensitivity, by_user=False)
        for before, turn in pairwise(turns)
        if turn.id in message_ids
        for sentence in sentences(before.response)
        if sentence.endswith(("?", "？")) and len(sentence) <= NOTE_CHARACTERS
    }
