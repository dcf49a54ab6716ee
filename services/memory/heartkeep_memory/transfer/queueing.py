"""The first half of an import: its texts are stored as they are, so that a forget or an erasure reaches them."""

from collections.abc import Iterator, Sequence

from heartkeep.contracts.base import checksum
from heartkeep.contracts.transfer import ImportCounts, ImportedSession, ImportedText
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.sessions import repository as sessions
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.records import ImportedTurn, SessionRecord, TextDetails, UnreadText, derived_id
from heartkeep_memory.storage.transaction import Transaction
from heartkeep_memory.transfer import repository


async def queue(transaction: Transaction, job_id: str, imported: Sequence[ImportedSession]) -> ImportCounts:
    """What is already stored, or was forgotten, is skipped before anything reads it."""
    user_id = transaction.user_id
    texts = [_unread(user_id, one, text) for one in imported for text in one.texts if text.becomes_a_card]
    if not transaction.user.settings.memory_enabled:
        return ImportCounts(skipped=len(texts))
    exchanges = [turn for one in imported for turn in _exchanges(user_id, one)]
    wordings = {(text.id, text.message) for text in texts}
    wordings |= {(turn.id, text) for turn in exchanges for text in (turn.message, turn.response)}
    forgotten = await _forgotten(transaction, wordings)
    known = await sessions.starts(transaction, [one.session_id for one in imported])
    listed = [
        turn.model_copy(update={"response": "", "reply_ids": []}) if (turn.id, turn.response) in forgotten else turn
        for turn in await repository.absent(transaction, exchanges)
        if (turn.id, turn.message) not in forgotten and (turn.message or turn.session_id not in known)
    ]
    # An answer comes only with its message, or it could bring back words that were forgotten there.
    answers = {held_id for turn in exchanges for held_id in turn.reply_ids}
    waiting = await repository.unread_among(transaction, list(answers))
    stale = answers - {held_id for turn in listed for held_id in turn.reply_ids} - {text.id for text in waiting}
    stale |= {row.id for row in await cards.rows(transaction, (text.id for text in texts))}
    fresh = {text.id: text for text in texts if text.id not in stale and (text.id, text.message) not in forgotten}
    await repository.queue(transaction, job_id, list(fresh.values()))
    await repository.add_imported(transaction, listed)
    met = [
        SessionRecord(id=one.session_id, started_at=one.at, ended_at=one.ended_at or one.at, imported=True)
        for one in imported
    ]
    return ImportCounts(sessions=await sessions.add_missing(transaction, met), skipped=len(texts) - len(fresh))


async def _forgotten(transaction: Transaction, wordings: set[tuple[str, str]]) -> set[tuple[str, str]]:
    digests = {
        (held_id, text): {tombstones.of_id(held_id), tombstones.of_wording(held_id, text), tombstones.of_text(text)}
        for held_id, text in wordings
    }
    buried = await tombstones.buried(transaction, set().union(*digests.values()))
    return {wording for wording in wordings if digests[wording] & buried}


def _id_of(user_id: str, session: ImportedSession, text: ImportedText) -> str:
    if text.part == "fact":  # By its wording alone: its source may give it a new id or time.
        return derived_id(user_id, text.part, tombstones.of_text(text.text))
    summed = checksum(text.text) if text.checksum is None else text.checksum
    return derived_id(user_id, session.session_id, text.part, text.key or text.position, summed)


def _unread(user_id: str, session: ImportedSession, text: ImportedText) -> UnreadText:
    details = TextDetails.model_validate(dict(session) | dict(text) | {"at": text.at or session.at})
    theme = session.theme if text.part == "summary" else None
    held_id = _id_of(user_id, session, text)
    return UnreadText(id=held_id, session_id=session.session_id, message=text.text, theme=theme or "", details=details)


def _exchanges(user_id: str, session: ImportedSession) -> Iterator[ImportedTurn]:
    """Each message with what the assistant answered. An opening greeting answers nothing."""
    turn = None
    for text in (text for text in session.texts if text.part in ("user", "assistant")):
        held_id = _id_of(user_id, session, text)
        if turn is None or text.part == "user":
            turn = ImportedTurn(id=held_id, session_id=session.session_id, at=text.at or session.at)
            yield turn
        if text.part == "user":
            turn.message, turn.speaker = text.text, text.name
        else:
            turn.response = "\n\n".join(filter(None, [turn.response, text.text]))
            turn.reply_ids = [*turn.reply_ids, *[held_id] * text.becomes_a_card]
