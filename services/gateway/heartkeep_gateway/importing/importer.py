"""Store a file that has been checked."""

import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from heartkeep.contracts.transfer import ImportCounts, ImportedSession, ImportJob
from heartkeep.problems import Conflict
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.erasure import erasure_key
from heartkeep_gateway.importing.batches import batches
from heartkeep_gateway.importing.checking import UserImport


def new_job(imports: list[UserImport]) -> ImportJob:
    user_ids, total = [theirs.user_id for theirs in imports], sum(theirs.size for theirs in imports)
    return ImportJob(job_id=uuid.uuid4().hex, users=len(imports), user_ids=user_ids, total=total)


async def store(backend: Backend, imports: list[UserImport], job: ImportJob) -> None:
    """Adds to `job` as it goes."""
    for theirs in imports:
        for export in theirs.exports:
            async with _unless_erased(backend, theirs):
                _count(job, await backend.memory.transfer.restore(export), 1)
        for batch in batches(sorted(theirs.sessions, key=lambda session: session.at)):
            await _read(backend, batch)
            async with _unless_erased(backend, theirs):
                counts = await backend.memory.transfer.import_sessions(theirs.user_id, batch)
            _count(job, counts, sum(len(session.texts) for session in batch))


async def _read(backend: Backend, batch: list[ImportedSession]) -> None:
    texts = [text for session in batch for text in session.texts if text.part != "assistant"]
    for text, perceived in zip(texts, await backend.perception.read([text.text for text in texts]), strict=True):
        text.perceived = perceived


@asynccontextmanager
async def _unless_erased(backend: Backend, theirs: UserImport) -> AsyncIterator[None]:
    async with backend.coordination.lock(theirs.user_id):
        if await backend.coordination.get(erasure_key(theirs.user_id)) not in (None, theirs.last_erasure):
            raise Conflict("the user was erased during the import, so the rest of it was dropped")
        yield


def _count(job: ImportJob, counts: ImportCounts, done: int) -> None:
    job.sessions += counts.sessions
    job.memories += counts.memories
    job.skipped += counts.skipped
    job.done += done
