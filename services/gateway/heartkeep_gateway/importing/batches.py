"""Cut sessions into batches small enough that a live turn never waits long behind one."""

from collections.abc import Iterable, Iterator

from heartkeep.contracts.transfer import ImportedSession

BATCH_TEXTS = 128
BATCH_CHARACTERS = 100_000


def batches(sessions: Iterable[ImportedSession]) -> Iterator[list[ImportedSession]]:
    batch: list[ImportedSession] = []
    count = characters = 0
    for session in (session for session in sessions if session.texts):
        batch.append(session.model_copy(update={"texts": []}))
        for text in session.texts:
            if count >= BATCH_TEXTS or characters >= BATCH_CHARACTERS:
                yield [part for part in batch if part.texts]
                batch, count, characters = [session.model_copy(update={"texts": []})], 0, 0
            batch[-1].texts.append(text.model_copy())
            count, characters = count + 1, characters + len(text.text)
    if count:
        yield [part for part in batch if part.texts]
