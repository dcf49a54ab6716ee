import asyncio
import json
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Header, Query, Response
from redis.exceptions import RedisError

from heartkeep import __version__
from heartkeep.contracts.api import Config, ConfigChange, Demo, DemoRequest, Reasoning, Reindexed, Requeued
from heartkeep.contracts.status import Status
from heartkeep.contracts.vocabulary import BUILTIN
from heartkeep.problems import Invalid, Unavailable
from heartkeep.runtime.local_model.client import local_model_status
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.demos import run_demo
from heartkeep_gateway.routes import sse
from heartkeep_gateway.routes.parameters import OPERATOR_ONLY, TheBackend

ENTRY_ID = r"^[0-9]{1,18}(-[0-9]{1,18})?$"

router = APIRouter(prefix="/api", tags=["Operator"], dependencies=OPERATOR_ONLY)


@router.get("/status")
async def status(backend: TheBackend) -> Status:
    """The installation's version, generator, stores and counters."""
    memory, llm, local_model = await asyncio.gather(
        backend.memory.installation.status(), backend.llm_config(), local_model_status(backend.settings)
    )
    memory.stores["events"] = "redis" if backend.streams else "in-process"
    return Status(**dict(memory), version=__version__, generator=llm.model or BUILTIN, local_model=local_model)


@router.get("/config")
async def config(backend: TheBackend) -> Config:
    """The model in use, its optional jobs, and the models to choose from."""
    return Config(**dict(await backend.llm_config()), models=backend.settings.allowed_models)


@router.post("/config")
async def change_config(body: ConfigChange, backend: TheBackend) -> Config:
    """Change the configuration on every replica. Keys and endpoints can only be set in the settings."""
    changes = body.model_dump(exclude_none=True)
    if "model" in body.model_fields_set:
        changes["model"] = None if body.model == BUILTIN else body.model
        if changes["model"] not in (None, *backend.settings.allowed_models):
            choices = ", ".join([BUILTIN, *backend.settings.allowed_models])
            raise Invalid(f"model: must be one of {choices}; list others in HEARTKEEP_MODELS")
    models = backend.settings.allowed_models
    changed = await backend.memory.installation.change_config(changes, backend.settings.llm_config(), models)
    return Config(**dict(changed), models=models)


@router.get("/reasoning")
async def reasoning(backend: TheBackend) -> Reasoning:
    """The reasoning effort asked of the model."""
    return Reasoning(effort=(await backend.llm_config()).effort)


@router.post("/reasoning")
async def change_reasoning(body: Reasoning, backend: TheBackend) -> Reasoning:
    """Change the reasoning effort on every replica."""
    await change_config(ConfigChange(effort=body.effort), backend)
    return body


@router.post("/demo")
async def demo(body: DemoRequest, backend: TheBackend) -> Demo:
    """Run a scenario for a throwaway user. It publishes no events, counts no referral and teaches no one."""
    return await asyncio.shield(backend.detach(run_demo(backend, body.scenario)))


@router.post("/reindex")
async def reindex(backend: TheBackend) -> Reindexed:
    """Rebuild the vector index from the database."""
    return Reindexed(memories=await backend.memory.retrieval.reindex())


@router.post("/extractions/retry")
async def retry_extractions(backend: TheBackend) -> Requeued:
    """Queue the messages that the model failed to read again."""
    return Requeued(queued=await backend.memory.installation.retry_extractions())


@router.get("/events", response_class=Response, responses={200: {"content": {sse.MEDIA_TYPE: {}}}})
async def events(
    backend: TheBackend,
    after: Annotated[
        str | None, Query(pattern=ENTRY_ID, description="An event's id, or 0 for all that are kept")
    ] = None,
    last_event_id: Annotated[str | None, Header(pattern=ENTRY_ID)] = None,
) -> Response:
    """Follow the event stream, from now unless `after` is given."""
    try:
        newest = await backend.events.last_id()
    except (RedisError, OSError):
        raise Unavailable("Redis cannot be reached") from None
    return sse.response(_follow(backend, last_event_id or after or newest))


async def _follow(backend: Backend, after: str) -> AsyncIterator[str]:
    clock = asyncio.get_running_loop().time
    # An id with no data tells a client where to resume, even if no event comes before it is cut off.
    yield f"id: {after}\n\n"
    written = clock()
    while not backend.stopping.is_set():
        entries = await backend.events.read(after, wait_seconds=1)
        for after, event in entries:
            yield sse.event(json.dumps(event.model_dump(mode="json", exclude_none=True)), event.type, after)
        if clock() - written > sse.KEEP_ALIVE_SECONDS:
            yield sse.KEEP_ALIVE
            written = clock()
