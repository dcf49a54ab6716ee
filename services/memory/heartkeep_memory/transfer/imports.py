"""Cards from imported transcripts and session summaries."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from heartkeep.contracts.reading import Emotion, Perceived
from heartkeep.contracts.transfer import ImportCounts, ImportedSession, ImportedText
from heartkeep.contracts.vocabulary import CardType, Feeling
from heartkeep_memory.affective import learning
from heartkeep_memory.cards import drafts
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.cards.drafts import Said
from heartkeep_memory.cards.writer import CardWriter
from heartkeep_memory.sessions import repository as sessions
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.records import SessionRecord, StoredCard, derived_id
from heartkeep_memory.storage.scope import batches
from heartkeep_memory.storage.transaction import Store, Transaction

TEXTS_PER_TRANSACTION = 200
MILD_SENSITIVITY = 0.45
FLAGGED_SENSITIVITY = 0.85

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

Entry = tuple[ImportedSession, ImportedText, Perceived]


async def import_sessions(store: Store, user_id: str, imported: Sequence[ImportedSession]) -> ImportCounts:
    """Short transactions, so that other users' turns get in between. Importing again finishes a broken import."""
    counts = ImportCounts(users=1)
    for batch in batches(imported, TEXTS_PER_TRANSACTION):
        async with store.transaction(user_id, create=True) as transaction:
            counts.sessions += await _add_sessions(transaction, batch)
    for entries in batches(list(_entries(imported)), TEXTS_PER_TRANSACTION):
        async with store.transaction(user_id, create=True) as transaction:
            fresh = await _fresh(transaction, entries)
            counts.memories += await _add_cards(transaction, fresh)
            counts.skipped += len(entries) - len(fresh)
    return counts


def flagged_sensitivity(flags: Iterable[str]) -> float:
    """A flag that is not known to be mild is taken to be grave."""
    named = {re.sub(r"[\W_]+", "_", flag.lower()).strip("_") for flag in flags} - _NO_FLAG
    return FLAGGED_SENSITIVITY if named - _MILD_FLAGS else MILD_SENSITIVITY if named else 0.0


def _entries(imported: Sequence[ImportedSession]) -> Iterator[Entry]:
    for session in imported:
        for text in session.texts:
            if text.part != "assistant" and text.perceived and text.text.strip():
                yield session, text, text.perceived


def _card_id(user_id: str, session: ImportedSession, text: ImportedText) -> str:
    return derived_id(user_id, session.session_id, text.part, text.position, tombstones.checksum(text.text))


async def _add_sessions(transaction: Transaction, imported: Sequence[ImportedSession]) -> int:
    if not transaction.user.settings.memory_enabled:
        return 0
    records = (SessionRecord(id=one.session_id, started_at=one.at, ended_at=one.at, imported=True) for one in imported)
    return await sessions.add_missing(transaction, list(records))


async def _fresh(transaction: Transaction, entries: Sequence[Entry]) -> dict[str, Entry]:
    if not transaction.user.settings.memory_enabled:
        return {}
    by_id = {_card_id(transaction.user_id, entry[0], entry[1]): entry for entry in entries}
    stored = {row.id for row in await cards.rows(transaction, by_id)}
    known = stored | await tombstones.buried(transaction, by_id)
    return {card_id: entry for card_id, entry in by_id.items() if card_id not in known}


async def _add_cards(transaction: Transaction, fresh: dict[str, Entry]) -> int:
    writer = CardWriter(transaction)
    for card_id, (session, text, perceived) in fresh.items():
        place = {"session_position": text.position, "message_id": text.message_id, "speaker": text.name}
        floor = flagged_sensitivity(session.risk_flags)
        said = Said.perceived(card_id, text.text, session.at, perceived, floor, session_id=session.session_id, **place)
        writer.add(_card(said, session, text, perceived), perceived.embedding)
        if text.part in ("user", "key_moment"):
            await writer.add_facts(said, perceived.cues.facts)
    await sessions.count_turns(
        transaction, Counter(session.session_id for session, text, _ in fresh.values() if text.part == "user")
    )
    made = await writer.write()
    learning.learn_imported(transaction, made)
    return len(made)


def _card(said: Said, session: ImportedSession, text: ImportedText, perceived: Perceived) -> StoredCard:
    if text.part == "user":
        return drafts.episode(said, perceived)
    if text.part == "summary":
        closing = replace(said, emotion=_in_tone(said.emotion, session.emotional_tone[::-1]))
        return closing.card("session_summary", "session_summary", subject=session.theme)
    if said.emotion.feeling == "neutral":
        said = replace(said, emotion=_in_tone(said.emotion, session.emotional_tone))
    if text.part == "follow_up":
        return said.card("follow_up", "follow_up_intent")
    by_feeling: CardType = "emotional_pattern" if said.emotion.valence < 0 else "recurring_theme"
    stated = next((fact.type for fact in perceived.cues.facts if fact.kind == "fact"), by_feeling)
    return said.card("key_moment", stated, resolved=perceived.cues.resolves)


def _in_tone(emotion: Emotion, tones: Sequence[str]) -> Emotion:
    """With the feeling of the first tone that names one: the summary's writer knew better than a model can."""
    named = (feeling for tone in tones for feeling, stems in _TONES.items() if tone.strip().lower().startswith(stems))
    return emotion.model_copy(update={"feeling": next(named, emotion.feeling)})
