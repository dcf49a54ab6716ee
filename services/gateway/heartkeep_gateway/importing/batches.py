"""Cut sessions into batches small enough that a live turn never waits long behind one."""

from collections.abc import Iterable, Iterator

from heartkeep.contracts.transfer import ImportedSession

BATCH_TEXTS = 128
BATCH_CHARACTERS = 100_000


def batches(sessions: Iterable[ImportedSession]) -> Iterator[list[ImportedSession]]:
    """An assistant's answer stays with the message that it answers."""
    batch: list[ImportedSession] = []
    count = characters = 0
    for session in (session for session in sessions if session.texts):
        empty = {"ended_at": max(text.at or session.at for text in session.texts)}
        batch.append(session.model_copy(update=empty | {"texts": []}))
        for text in session.texts:
            if (count >= BATCH_TEXTS or characters >= BATCH_CHARACTERS) and text.part != "assistant":
                yield [part for part in batch if part.texts]
                batch, count, characters = [session.model_copy(update=empty | {"texts": []})], 0, 0
            batch[-1].texts.append(text.model_copy())
            count, characters = count + 1, characters + len(text.text)
    if count:
        yield [part for part in batch if part.texts]
