from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from heartkeep.contracts.base import Identifier, UserId
from heartkeep.contracts.transfer import ImportCounts, ImportJob
from heartkeep_gateway.importing.jobs import run_import
from heartkeep_gateway.importing.worker import find_job
from heartkeep_gateway.routes.parameters import TheBackend, TheCaller

EXAMPLE = {
    "user_id": "demo",
    "session_id": "week-1",
    "timestamp": "2026-03-01T19:00:00Z",
    "messages": [{"role": "user", "content": "Swimming before work really helped me this week"}],
}
FILE = {
    "required": True,
    "content": {
        "application/json": {"schema": {"type": ["object", "array"]}, "example": EXAMPLE},
        "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
    },
}
FallbackUser = Annotated[UserId | None, Query(description="Who gets the records that name no user")]

router = APIRouter(prefix="/api/import", tags=["Memories"])


@router.post(
    "", response_model=ImportCounts, responses={202: {"model": ImportJob}}, openapi_extra={"requestBody": FILE}
)
async def import_file(
    request: Request, backend: TheBackend, caller: TheCaller, wait: bool = True, user_id: FallbackUser = None
) -> ImportCounts | Response:
    """Import a file: Heartkeep's own JSON, a ChatGPT export or its zip, a SillyTavern chat, a mem0 list or a CSV.

    The format is told by the content.
    A bad record rejects the whole file. Importing the same thing twice adds nothing. `user_ids` says whose it became.
    """
    job = await run_import(backend, caller, request.stream(), user_id, wait)
    return job if wait else Response(job.model_dump_json(), 202, media_type="application/json")


@router.get("/{job_id}")
async def import_job(job_id: Identifier, backend: TheBackend, caller: TheCaller) -> ImportJob:
    """How far an import with `wait=false` has got."""
    return await find_job(backend, job_id, caller.token_user)
