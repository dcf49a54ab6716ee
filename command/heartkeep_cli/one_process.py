"""All five services in this process, calling each other directly."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import heartkeep_memory.service
import heartkeep_perception.service
import heartkeep_planner.service
import heartkeep_responder.service
from heartkeep.problems import Misconfigured
from heartkeep.runtime.llm.apart import litellm_apart
from heartkeep.runtime.local_model.hosting import hosting
from heartkeep.runtime.settings import Settings
from heartkeep.runtime.web import listen
from heartkeep_gateway.access.callers import is_loopback
from heartkeep_gateway.app import serve_gateway
from heartkeep_gateway.backend import Services


@asynccontextmanager
async def open_services(settings: Settings) -> AsyncIterator[Services]:
    async with (
        heartkeep_planner.service.open_service(settings) as planner,
        heartkeep_responder.service.open_service(settings) as responder,
        heartkeep_memory.service.open_service(settings) as memory,
        heartkeep_perception.service.open_service(settings) as perception,
    ):
        yield Services(perception, memory, planner, responder)


def require_key_beyond_loopback(settings: Settings) -> None:
    if settings.api_key is None and not is_loopback(settings.host):
        raise Misconfigured(f"Listening on {settings.host} would open everyone's memories: set HEARTKEEP_API_KEY first")


async def serve_everything(settings: Settings) -> None:
    require_key_beyond_loopback(settings)
    listen(settings).close()  # A taken port is better reported before the models load than after.
    async with litellm_apart(), hosting(settings) as hosted, open_services(hosted.settings) as services:
        await serve_gateway(hosted.settings, services, hosted.stop)
