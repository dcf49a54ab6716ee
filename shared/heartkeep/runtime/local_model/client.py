"""How a service reaches the local model's host."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from heartkeep.contracts.local_model import LocalModel, LocalModelStatus
from heartkeep.contracts.vocabulary import LOCAL
from heartkeep.problems import Unavailable, Unreachable
from heartkeep.runtime.rpc.client import remote
from heartkeep.runtime.settings import Settings

ANSWER_SECONDS = 5


@asynccontextmanager
async def host_of(settings: Settings) -> AsyncIterator[LocalModel]:
    if settings.local_model_url is None:
        raise Unreachable("HEARTKEEP_LOCAL_MODEL_URL is not set")
    async with remote(LocalModel, settings.local_model_url, settings) as host:
        yield host


async def local_model_status(settings: Settings) -> LocalModelStatus | None:
    if LOCAL not in settings.allowed_models:
        return None
    try:
        async with asyncio.timeout(ANSWER_SECONDS), host_of(settings) as host:
            return await host.status()
    except (Unavailable, TimeoutError) as error:
        cause = str(error) or "it is too slow"
        detail = f"The model's host does not answer: {cause}. Under Compose, start it with `--profile local`."
        return LocalModelStatus(state="failed", detail=detail)
