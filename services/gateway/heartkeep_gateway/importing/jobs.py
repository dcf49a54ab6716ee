"""An import as a job that any replica can report on, and take over if the one that began it stops."""

from datetime import datetime, timedelta
from functools import partial

from heartkeep.contracts.base import Contract, utc_now
from heartkeep.contracts.transfer import ImportJob
from heartkeep.problems import NotFound
from heartkeep.runtime.background import every, running
from heartkeep.runtime.web import as_problem
from heartkeep_gateway.access.callers import Caller
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.importing import importer
from heartkeep_gateway.importing.checking import UserImport

KEPT_SECONDS = 24 * 3600
REPORT_SECONDS = 0.5
SILENCE = timedelta(minutes=1)
INTERRUPTED = "the gateway stopped during the import; send the file again, and only what is missing will be added"


class _Report(Contract):
    job: ImportJob
    token_user: str | None
    at: datetime


async def run_job(backend: Backend, caller: Caller, imports: list[UserImport], job: ImportJob, wait: bool) -> None:
    """Returns once the texts are queued or, with `wait`, searchable."""
    # Nobody can ask after this job yet, so its report is only a sign of life, and names no user.
    alive = partial(_report, backend, Caller(), ImportJob(job_id=job.job_id))
    async with running(every(REPORT_SECONDS, alive)):
        await importer.queue(backend, imports, job)
        if wait:
            await importer.finish(backend, imports, job)
            return
    await _report(backend, caller, job)
    backend.detach(_finish(backend, caller, imports, job))


async def find_job(backend: Backend, caller: Caller, job_id: str) -> ImportJob:
    report = await _latest(backend, job_id)
    if report is None or caller.token_user not in (None, report.token_user):
        raise NotFound("job_id: there is no such import; a job is kept for a day")
    if report.job.status == "running" and utc_now() - report.at > SILENCE:
        return report.job.model_copy(update={"status": "failed", "error": INTERRUPTED})
    return report.job


async def finish_abandoned(backend: Backend) -> None:
    """Texts that a stopped or failed job had queued."""
    for user_id, job_id in await backend.memory.transfer.jobs_queued_before(utc_now() - SILENCE):
        report = await _latest(backend, job_id)
        if report is None or utc_now() - report.at > SILENCE:
            await importer.read_queued(backend, user_id, ImportJob(job_id=job_id))


async def _finish(backend: Backend, caller: Caller, imports: list[UserImport], job: ImportJob) -> None:
    try:
        async with running(every(REPORT_SECONDS, partial(_report, backend, caller, job))):
            await importer.finish(backend, imports, job)
        job.status = "done"
    except Exception as error:
        job.status, job.error = "failed", as_problem(error).detail
    await _report(backend, caller, job)


async def _latest(backend: Backend, job_id: str) -> _Report | None:
    kept = await backend.coordination.get(_key(job_id))
    return _Report.model_validate_json(kept) if kept else None


async def _report(backend: Backend, caller: Caller, job: ImportJob) -> None:
    report = _Report(job=job, token_user=caller.token_user, at=utc_now())
    await backend.coordination.set(_key(job.job_id), report.model_dump_json(), KEPT_SECONDS)


def _key(job_id: str) -> str:
    return f"import:{job_id}"
