"""The second half of an import: cards from the texts that perception has read."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from heartkeep.contracts.cues import FactCandidate
from heartkeep.contracts.reading import Emotion, Perceived
from heartkeep.contracts.transfer import ReadText
from heartkeep.contracts.vocabulary import CardType, Feeling
from heartkeep_memory.affective import learning
from heartkeep_memory.cards import drafts
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.cards.comparison import Comparison, Told
from heartkeep_memory.cards.drafts import Previous, Said
from heartkeep_memory.cards.writer import CardWriter
from heartkeep_memory.consolidation import queueing
from heartkeep_memory.sessions import repository as sessions
from heartkeep_memory.storage.records import StoredCard, UnreadText
from heartkeep_memory.storage.scope import Scope
from heartkeep_memory.storage.transaction import Transaction
from heartkeep_memory.transfer import repository, statements

MILD_SENSITIVITY = 0.45
FLAGGED_SENSITIVITY = 0.85

_STATE_FACTS = ("user", "key_moment")
_NO_FLAG = {"", "none", "no_risk", "n_a"}
_MILD_FLAGS = {"stress", "high_stress", "work_stress", "sleep_disruption", "poor_sleep", "fatigue", "low_energy"}
_TONES: dict[Feeling, tuple[str, ...]] = {
    "anxiety": ("anxi", "worr", "nervous", "fear", "scared", "afraid", "panic", "tense"),
    "sadness": ("sad", "grie", "low", "down", "depress", "hopeless", "hurt", "disappoint"),
    "overwhelm": ("overwhelm", "stress", "exhaust", "burn", "drained"),
    "anger": ("ang", "frustrat", "irritat", "resent"),
    "shame": ("sham", "asham", "guilt", "embarrass"),
    "loneliness": ("lonel", "isolat"),
    "uncertainty": ("uncertain", "unsure", "confus", "torn", "conflicted"),
    "hopefulness": ("hope", "optimis", "motivat", "proud", "confident"),
    "relief": ("relie", "calm", "lighter", "grounded"),
}


class Stored(NamedTuple):
    done: int
    memories: int
    skipped: int


async def to_compare(scope: Scope, read: Sequence[ReadText]) -> list[Told]:
    readings = {one.id: one.perceived for one in read}
    return [
        Told(
            facts,
            text.details.at,
            readings[text.id].embedding,
            None if text.details.by_user else text.details.name,
        )
        for text in await repository.unread_among(scope, list(readings))
        if (facts := _facts(text, readings[text.id]))
    ]


async def store(
    transaction: Transaction, read: Sequence[ReadText], comparison: Comparison, consolidates: bool
) -> Stored:
    readings = {(one.id, one.text): one.perceived for one in read}
    waiting = await repository.unread_among(transaction, [one.id for one in read])
    texts = [text for text in waiting if (text.id, text.message) in readings]
    await repository.mark_read(transaction, [text.id for text in texts])
    if not transaction.user.settings.memory_enabled:
        return Stored(len(texts), memories=0, skipped=len(texts))
    stored = {row.id for row in await cards.rows(transaction, (text.id for text in texts))}
    fresh = [text for text in texts if text.id not in stored]
    writer = CardWriter(transaction, comparison)
    previous = await _previous(transaction, [text.id for text in fresh])
    sensitivities = {
        row.id: row.sensitivity for row in await cards.rows(transaction, (one.id for one in previous.values()))
    }
    for text in fresh:
        perceived = readings[text.id, text.message]
        said = _said(text, perceived)
        sensitivities[said.id] = said.sensitivity
        if text.details.part == "fact":
            await statements.add(writer, said, perceived, transaction.user.settings.timezone)
            continue
        writer.add(_card(said, text, perceived), perceived.embedding)
        if text.details.part in _STATE_FACTS:
            turn = previous.get(text.id)
            before = Previous(turn.id, turn.message, sensitivities.get(turn.id, 0.0)) if turn else None
            await writer.add_facts(said, drafts.stated(perceived), before, [before.id] if before else [])
    await sessions.count_turns(transaction, Counter(text.session_id for text in fresh if text.details.part == "user"))
    made = await writer.write()
    learning.learn_imported(transaction, made)
    if consolidates:
        await queueing.queue(transaction, made)
    return Stored(len(texts), memories=len(made), skipped=len(texts) - len(fresh))


def flagged_sensitivity(flags: Iterable[str]) -> float:
    """A flag that is not known to be mild is taken to be grave."""
    named = {re.sub(r"[\W_]+", "_", flag.lower()).strip("_") for flag in flags} - _NO_FLAG
    return FLAGGED_SENSITIVITY if named - _MILD_FLAGS else MILD_SENSITIVITY if named else 0.0


def _facts(text: UnreadText, perceived: Perceived) -> list[FactCandidate]:
    if text.details.part == "fact":
        return [statements.as_fact(text.message, perceived)]
    return drafts.stated(perceived) if text.details.part in _STATE_FACTS else []


async def _previous(scope: Scope, ids: Sequence[str]) -> dict[str, Any]:
    found = await repository.turns_before(scope, ids)
    return {held_id: turn for held_id, turns in found.items() for turn in turns if turn.message}


def _said(text: UnreadText, perceived: Perceived) -> Said:
    details = text.details
    place = {"session_id": text.session_id, "session_position": details.position, "message_id": details.message_id}
    speaker = {"speaker": details.name, "by_user": details.by_user}
    floor = flagged_sensitivity(details.risk_flags)
    return Said.perceived(text.id, text.message, details.at, perceived, floor, **place, **speaker)


def _card(said: Said, text: UnreadText, perceived: Perceived) -> StoredCard:
    part, tones = text.details.part, text.details.emotional_tone
    if part in ("user", "assistant"):
        return drafts.episode(said, perceived)
    if part == "summary":
        closing = replace(said, emotion=_in_tone(said.emotion, tones[::-1]))
        return closing.card("session_summary", "session_summary", subject=text.theme or None)
    if said.emotion.feeling == "neutral":
        said = replace(said, emotion=_in_tone(said.emotion, tones))
    if part == "follow_up":
        return said.card("follow_up", "follow_up_intent")
    by_feeling: CardType = "emotional_pattern" if said.emotion.valence < 0 else "recurring_theme"
    stated = next((fact.type for fact in perceived.cues.facts if fact.kind == "fact"), by_feeling)
    return said.card("key_moment", stated, resolved=perceived.cues.resolves)


def _in_tone(emotion: Emotion, tones: Sequence[str]) -> Emotion:
    """With the feeling of the first tone that names one: the summary's writer knew better than a model can."""
    named = (feeling for tone in tones for feeling, stems in _TONES.items() if tone.strip().lower().startswith(stems))
    return emotion.model_copy(update={"feeling": next(named, emotion.feeling)})
