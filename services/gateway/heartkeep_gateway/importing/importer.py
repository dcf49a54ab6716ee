"""Store a file that has been checked: queue all of its texts in memory, and then have them read."""

import uuid

from heartkeep.contracts.base import checksum
from heartkeep.contracts.transfer import ImportCounts, ImportedSession, ImportJob, ReadText
from heartkeep.problems import Conflict
from heartkeep.runtime.pacing import Pace
from heartkeep.text.secrets import find_secrets
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.importing.batches import batches
from heartkeep_gateway.importing.checking import UserImport
from heartkeep_gateway.masking import without_secrets

READ_AT_ONCE = 64


def new_job(imports: list[UserImport]) -> ImportJob:
    user_ids, total = [theirs.user_id for theirs in imports], sum(theirs.size for theirs in imports)
    job = ImportJob(job_id=uuid.uuid4().hex, users=len(imports), user_ids=user_ids, total=total)
    job.left_out, job.split = sum(theirs.left_out for theirs in imports), sum(theirs.split for theirs in imports)
    return job


async def queue(backend: Backend, imports: list[UserImport], job: ImportJob) -> None:
    """Under each user's lock, so that a forget which comes meanwhile finds all of their texts."""
    for theirs in imports:
        async with backend.coordination.lock(theirs.user_id):
            forgot_at = await backend.memory.forgetting.last_forgot_at(theirs.user_id)
            theirs.overtaken = forgot_at is not None and forgot_at > theirs.began_at
            if theirs.overtaken or await _was_erased(backend, theirs):
                continue
            for export in theirs.exports:
                _count(job, await backend.memory.transfer.restore(export), 1)
            async for batch in Pace().over(batches(sorted(theirs.sessions, key=lambda session: session.at))):
                await _mask(backend, batch)
                counts = await backend.memory.transfer.queue(theirs.user_id, job.job_id, batch)
                answers = sum(not text.becomes_a_card for session in batch for text in session.texts)
                _count(job, counts, counts.skipped + answers)


async def finish(backend: Backend, imports: list[UserImport], job: ImportJob) -> None:
    """Adds to `job` as it goes. The erasure of one user leaves the others' imports alone."""
    for theirs in imports:
        await read_queued(backend, theirs.user_id, job)
    job.erased_user_ids = [theirs.user_id for theirs in imports if await _was_erased(backend, theirs)]
    if imports and len(job.erased_user_ids) == len(imports):
        raise Conflict("the user was erased during the import, so the rest of it was dropped")
    if overtaken := [theirs.user_id for theirs in imports if theirs.overtaken]:
        raise Conflict(
            f"{', '.join(overtaken)} asked to forget something while the file was being checked, so nothing of theirs "
            "was imported; take it out of the file, and send that again"
        )
    job.done = job.total


async def read_queued(backend: Backend, user_id: str, job: ImportJob) -> None:
    transfer = backend.memory.transfer
    while texts := await transfer.unread(user_id, job.job_id, READ_AT_ONCE):
        readings = await backend.perception.read([text.text for text in texts], [text.before for text in texts])
        read = [ReadText(**dict(text), perceived=perceived) for text, perceived in zip(texts, readings, strict=True)]
        async with backend.coordination.lock(user_id):
            _count(job, await transfer.store(user_id, read), len(read))
        await transfer.make_searchable(user_id)
    await transfer.make_searchable(user_id)


async def _mask(backend: Backend, batch: list[ImportedSession]) -> None:
    async for session in Pace().over(batch):
        session.theme = session.theme and without_secrets(session.theme, None)
        for text in (text for text in session.texts if find_secrets(text.text)):
            [perceived] = await backend.perception.read([text.text]) if text.by_user else [None]
            text.checksum, text.text = checksum(text.text), without_secrets(text.text, perceived)


async def _was_erased(backend: Backend, theirs: UserImport) -> bool:
    erased_at = await backend.memory.users.erased_at(theirs.user_id)
    return erased_at is not None and erased_at > theirs.began_at


def _count(job: ImportJob, counts: ImportCounts, done: int) -> None:
    job.sessions += counts.sessions
    job.memories += counts.memories
    job.skipped += counts.skipped
    job.done = min(job.total, job.done + done)
