"""The gateway's app, and its life from start to stop."""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware

from heartkeep.contracts.vocabulary import LOCAL
from heartkeep.crisis.countries import describe_country
from heartkeep.problems import Misconfigured, Unavailable
from heartkeep.runtime.background import every, running
from heartkeep.runtime.metering import Metered
from heartkeep.runtime.settings import Settings
from heartkeep.runtime.web import REQUEST_ID_HEADER, Observed, serve, service_app
from heartkeep_gateway.access.request_checks import Gate
from heartkeep_gateway.backend import Backend, Services, open_backend
from heartkeep_gateway.importing import worker
from heartkeep_gateway.retention import erase_silent_users
from heartkeep_gateway.routes import (
    characters,
    chat,
    completions,
    imports,
    memories,
    operator,
    own_replies,
    reviews,
    sessions,
    stats,
    users,
)
from heartkeep_gateway.routes.api_reference import add_reference
from heartkeep_gateway.routes.mcp import add_mcp
from heartkeep_gateway.routes.page import add_page
from heartkeep_gateway.routes.refusals import explain
from heartkeep_gateway.scheduler import do_chores

PROVIDER_KEYS = ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY", "MISTRAL_API_KEY", "OPENROUTER_API_KEY")

log = logging.getLogger(__name__)


def gateway_app(backend: Backend) -> FastAPI:
    app = service_app("Heartkeep", backend.ready, redirect_slashes=False)
    app.state.backend = backend
    for routes in (
        chat,
        own_replies,
        sessions,
        memories,
        imports,
        users,
        characters,
        operator,
        reviews,
        stats,
        completions,
    ):
        app.include_router(routes.router)
    add_mcp(app, backend)
    add_reference(app)
    add_page(app)
    app.add_middleware(Metered, meter=backend.meter)
    app.add_middleware(Gate, settings=backend.settings, tokens_ended_at=backend.memory.users.tokens_ended_at)
    app.add_middleware(Observed, explain=partial(explain, backend))
    if origins := backend.settings.cors_origins:
        exposed = [REQUEST_ID_HEADER, "Retry-After", "ETag"]
        app.add_middleware(
            CORSMiddleware, allow_origins=origins, allow_methods=["*"], allow_headers=["*"], expose_headers=exposed
        )
    return app


async def serve_gateway(settings: Settings, services: Services, stopping: Callable[[], None] = lambda: None) -> None:
    async with (
        open_backend(settings, services) as backend,
        running(every(settings.scheduler_seconds, partial(erase_silent_users, backend))),
        running(every(settings.scheduler_seconds, partial(do_chores, backend))),
        running(every(worker.RESUME_SECONDS, partial(worker.work, backend))),
    ):
        log.info("%s", describe_generator(settings))
        _warn_of_unknown_country(backend)
        backend.detach(warn_of_a_saved_model(backend))

        def stop() -> None:
            backend.stopping.set()
            stopping()

        await serve(gateway_app(backend), settings, stop)


async def warn_of_a_saved_model(backend: Backend) -> None:
    with suppress(Unavailable):
        if (model := (await backend.llm_config()).model) != backend.settings.model:
            chosen = model or "the built-in composer"
            log.warning("The saved configuration outranks HEARTKEEP_MODEL: %s writes. Change that in the Lab", chosen)


def _warn_of_unknown_country(backend: Backend) -> None:
    """Only a warning: the general directory serves people better than a gateway that will not start."""
    try:
        describe_country(backend.settings.country, backend.lines)
    except Misconfigured as mistake:
        log.warning("%s", mistake)


def describe_generator(settings: Settings) -> str:
    if settings.model == LOCAL:
        return (
            f"Replies are written by {settings.local_model} once it is ready, and by the built-in composer until then"
        )
    if settings.model:
        return f"Replies are written by {settings.model}"
    if found := next((name for name in PROVIDER_KEYS if os.environ.get(name)), None):
        hosted = f"{found} is not used until HEARTKEEP_MODEL names a model"
    else:
        hosted = "Set HEARTKEEP_MODEL to have an LLM write them"
    return f"Replies come from the built-in composer. {hosted}. For a model on this machine: make run MODEL=local"
