"""An import that runs in the background. The file stays in the replica that took it; any replica can report on it."""

from datetime import datetime, timedelta
from functools import partial

from heartkeep.contracts.base import Contract, utc_now
from heartkeep.contracts.transfer import ImportJob
from heartkeep.problems import NotFound
from heartkeep.runtime.background import every, running
from heartkeep.runtime.web import as_problem
from heartkeep_gateway.access.callers import Caller
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.importing.checking import UserImport
from heartkeep_gateway.importing.importer import store

KEPT_SECONDS = 24 * 3600
REPORT_SECONDS = 0.5
SILENCE = timedelta(minutes=1)
INTERRUPTED = "the gateway stopped during the import; send the file again, and only what is missing will be added"


class _Report(Contract):
    job: ImportJob
    token_user: str | None
    at: datetime


async def start_job(backend: Backend, caller: Caller, imports: list[UserImport], job: ImportJob) -> None:
    await _report(backend, caller, job)
    backend.detach(_run(backend, caller, imports, job))


async def find_job(backend: Backend, caller: Caller, job_id: str) -> ImportJob:
    kept = await backend.coordination.get(f"import:{job_id}")
    report = _Report.model_validate_json(kept) if kept else None
    if report is None or caller.token_user not in (None, report.token_user):
        raise NotFound("job_id: there is no such import; a job is kept for a day")
    if report.job.status == "running" and utc_now() - report.at > SILENCE:
        return report.job.model_copy(update={"status": "failed", "error": INTERRUPTED})
    return report.job


async def _run(backend: Backend, caller: Caller, imports: list[UserImport], job: ImportJob) -> None:
    try:
        async with running(every(REPORT_SECONDS, partial(_report, backend, caller, job))):
            await store(backend, imports, job)
        job.status = "done"
    except Exception as error:
        job.status, job.error = "failed", as_problem(error).detail
    await _report(backend, caller, job)


async def _report(backend: Backend, caller: Caller, job: ImportJob) -> None:
    report = _Report(job=job, token_user=caller.token_user, at=utc_now())
    await backend.coordination.set(f"import:{job.job_id}", report.model_dump_json(), KEPT_SECONDS)
