"""An import from its upload to its answer."""

import io
from collections.abc import AsyncIterator

from heartkeep.contracts.transfer import ImportJob
from heartkeep.problems import Conflict, Problem
from heartkeep_gateway.access.callers import Caller
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.importing.checking import check_file
from heartkeep_gateway.importing.queueing import Queueing
from heartkeep_gateway.importing.worker import find_job, work, work_through


async def run_import(
    backend: Backend, caller: Caller, upload: AsyncIterator[bytes], fallback_user: str | None, wait: bool
) -> ImportJob:
    """Returns once the texts are queued or, with `wait`, searchable."""
    queueing = Queueing(backend, await check_file(backend, caller, await _whole(upload), fallback_user))
    await queueing.run(caller)
    if not wait:
        job = await find_job(backend, queueing.job_id, None)
        backend.detach(work(backend))
        return job
    job = await work_through(backend, queueing.job_id)
    is_all_erased = job.users > 0 and len(job.erased_user_ids) == job.users
    if job.error and not (is_all_erased or job.error == queueing.refusal):
        raise Problem(job.error)  # The worker will try it again.
    await backend.memory.transfer.drop(job.job_id)
    if job.error:
        raise Conflict(job.error)
    return job


async def _whole(upload: AsyncIterator[bytes]) -> bytes:
    """Joining a list of chunks would hold the file twice."""
    content = io.BytesIO()
    async for chunk in upload:
        content.write(chunk)
    return content.getvalue()
