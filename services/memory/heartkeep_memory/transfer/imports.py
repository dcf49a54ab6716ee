"""Cards from imported transcripts and session summaries."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from sqlalchemy import bindparam, select

from heartkeep.contracts.reading import Emotion, Perceived
from heartkeep.contracts.transfer import ImportCounts, ImportedSession, ImportedText
from heartkeep.contracts.vocabulary import CardType, Feeling
from heartkeep_memory.affective import learning
from heartkeep_memory.cards import drafts as making
from heartkeep_memory.cards.drafts import Said
from heartkeep_memory.cards.repository import batches
from heartkeep_memory.cards.writer import Intake
from heartkeep_memory.forgetting.purge import Store
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.records import SessionRecord, StoredCard, derived_id
from heartkeep_memory.storage.tables import cards, sessions
from heartkeep_memory.storage.transaction import Account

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
_STORED = select(cards.c.id).where(
    cards.c.user_id == bindparam("user"), cards.c.id.in_(bindparam("ids", expanding=True))
)
_COUNT_MESSAGES = (
    sessions.update()
    .where(sessions.c.user_id == bindparam("user"), sessions.c.id == bindparam("session"))
    .values(turns=sessions.c.turns + bindparam("added"))
)

Entry = tuple[ImportedSession, ImportedText, Perceived]


async def import_sessions(store: Store, user_id: str, imported: Sequence[ImportedSession]) -> ImportCounts:
    """Short transactions, so that other users' turns get in between. Importing again finishes a broken import."""
    counts = ImportCounts(users=1)
    for batch in batches(imported, TEXTS_PER_TRANSACTION):
        async with store.account(user_id, create=True) as account:
            counts.sessions += await _add_sessions(account, batch)
    for entries in batches(list(_entries(imported)), TEXTS_PER_TRANSACTION):
        async with store.account(user_id, create=True) as account:
            fresh = await _fresh(account, entries)
            counts.memories += await _add_cards(account, fresh)
            counts.skipped += len(entries) - len(fresh)
        await store.retrieval.index_pending(user_id)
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


async def _add_sessions(account: Account, imported: Sequence[ImportedSession]) -> int:
    if not account.user.settings.memory_enabled:
        return 0
    records = (SessionRecord(id=one.session_id, started_at=one.at, ended_at=one.at, imported=True) for one in imported)
    rows = {record.id: dict(record, user_id=account.user.id) for record in records}
    insert = account.database.insert(sessions).on_conflict_do_nothing().returning(sessions.c.id)
    return len((await account.connection.execute(insert, list(rows.values()))).all())


async def _fresh(account: Account, entries: Sequence[Entry]) -> dict[str, Entry]:
    if not account.user.settings.memory_enabled:
        return {}
    by_id = {_card_id(account.user.id, entry[0], entry[1]): entry for entry in entries}
    stored = set(await account.connection.scalars(_STORED, {"user": account.user.id, "ids": list(by_id)}))
    known = stored | await tombstones.buried(account, by_id)
    return {card_id: entry for card_id, entry in by_id.items() if card_id not in known}


async def _add_cards(account: Account, fresh: dict[str, Entry]) -> int:
    intake = Intake(account)
    for card_id, (session, text, perceived) in fresh.items():
        place = {"session_position": text.position, "message_id": text.message_id, "speaker": text.name}
        floor = flagged_sensitivity(session.risk_flags)
        said = Said.perceived(card_id, text.text, session.at, perceived, floor, session_id=session.session_id, **place)
        intake.add(_card(said, session, text, perceived), perceived.embedding)
        if text.part in ("user", "key_moment"):
            await intake.add_facts(said, perceived.cues.facts)
    if messages := Counter(session.session_id for session, text, _ in fresh.values() if text.part == "user"):
        counts = [{"user": account.user.id, "session": name, "added": count} for name, count in messages.items()]
        await account.connection.execute(_COUNT_MESSAGES, counts)
    made = await intake.write()
    learning.learn_imported(account, made)
    return len(made)


def _card(said: Said, session: ImportedSession, text: ImportedText, perceived: Perceived) -> StoredCard:
    if text.part == "user":
        return making.episode(said, perceived)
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
