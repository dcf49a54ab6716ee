"""Read what imports have queued. All that is left to do is in SQL, so whichever replica holds the lease goes on."""

import asyncio
import logging
import time

from heartkeep.contracts.transfer import ImportJob, ReadText
from heartkeep.problems import NotFound, Unavailable, Unreachable
from heartkeep.runtime.pacing import giving_way
from heartkeep.runtime.web import as_problem
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.importing.queueing import PATIENCE_SECONDS, RETRY_SECONDS

LEASE = "imports"
LEASE_SECONDS = 6
"""A step that outlasts it is only done twice: memory stores a text once."""
RESUME_SECONDS = 3
WATCH_SECONDS = 0.2
REST_FACTOR = 1

log = logging.getLogger(__name__)


async def work(backend: Backend) -> None:
    """Until no job is due, or another replica has them. Each also calls it every `RESUME_SECONDS`."""
    try:
        while not backend.stopping.is_set() and (job_ids := await backend.memory.transfer.due_jobs()):
            if (failures := await _round(backend, job_ids)) is None:
                return
            for failure in failures.values():
                if isinstance(failure, Unavailable):
                    raise failure
    except Unavailable as problem:
        log.warning("Imports must wait: %s", problem.detail)


async def work_through(backend: Backend, job_id: str) -> ImportJob:
    """Until this job has ended, here or on another replica."""
    transfer, deadline = backend.memory.transfer, time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            if job_id not in (job_ids := await transfer.due_jobs()):
                if (job := await find_job(backend, job_id, None)).status != "running":
                    return job
                await asyncio.sleep(WATCH_SECONDS)
            elif (failures := await _round(backend, job_ids)) is None:
                await asyncio.sleep(WATCH_SECONDS)
            elif job_id in failures:
                raise failures[job_id]
            deadline = time.monotonic() + PATIENCE_SECONDS
        except Unreachable:
            if time.monotonic() > deadline:
                raise
            await asyncio.sleep(RETRY_SECONDS)


async def find_job(backend: Backend, job_id: str, token_user: str | None) -> ImportJob:
    if job := await backend.memory.transfer.job(job_id, token_user):
        return job
    raise NotFound("job_id: there is no such import; a job is kept for a day")


async def _round(backend: Backend, job_ids: list[str]) -> dict[str, Exception] | None:
    """A step of each job, so that a small import does not wait for a large one. Gives those that failed.

    None if another replica holds the lease.
    """
    failures: dict[str, Exception] = {}
    async with backend.import_worker:
        for job_id in job_ids:
            if not await backend.coordination.lease(LEASE, LEASE_SECONDS, if_alone=True):
                return None
            try:
                async with giving_way(REST_FACTOR):
                    await _step(backend, job_id)
            except Unavailable as problem:
                failures[job_id] = problem
            except Exception as error:
                failures[job_id] = failure = as_problem(error)
                await backend.memory.transfer.put_off(job_id, failure.detail)
        if not await backend.memory.transfer.due_jobs():
            await backend.coordination.lease(LEASE, 0)
    return failures


async def _step(backend: Backend, job_id: str) -> None:
    transfer = backend.memory.transfer
    if (step := await transfer.next_step(job_id)) is None:
        await transfer.finish(job_id)
    elif texts := step.texts:
        said, before = [text.text for text in texts], [text.before for text in texts]
        readings = await backend.perception.read(said, before, can_wait=True)
        read = [ReadText(**dict(text), perceived=perceived) for text, perceived in zip(texts, readings, strict=True)]
        async with backend.coordination.lock(step.user_id):
            await transfer.store(step.user_id, job_id, read)
        await transfer.make_searchable(step.user_id)
    else:
        async with backend.coordination.lock(step.user_id):
            await transfer.restore_next(step.user_id)
