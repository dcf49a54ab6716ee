"""Cut sessions into batches small enough that a live turn never waits long behind one."""

from collections.abc import Iterable, Iterator

from heartkeep.contracts.transfer import ImportedSession, ImportedText
from heartkeep_gateway.importing.sessions import Session

BATCH_TEXTS = 64
BATCH_CHARACTERS = 50_000


def batches(sessions: Iterable[Session]) -> Iterator[list[ImportedSession]]:
    """An assistant's answer stays with the message that it answers."""
    batch: list[ImportedSession] = []
    count = characters = 0
    for head, texts in sessions:
        batch.append(head.model_copy(update={"texts": []}))
        for text in map(ImportedText.model_validate, texts):
            if (count >= BATCH_TEXTS or characters >= BATCH_CHARACTERS) and (
                text.part != "assistant" or not batch[-1].texts
            ):
                yield [part for part in batch if part.texts]
                batch, count, characters = [head.model_copy(update={"texts": []})], 0, 0
            batch[-1].texts.append(text)
            count, characters = count + 1, characters + len(text.text)
    if count:
        yield [part for part in batch if part.texts]
