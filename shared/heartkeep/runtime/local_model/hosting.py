"""Where the host runs: in `heartkeep serve`, or as a process of its own beside the five services."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from pydantic import SecretStr

from heartkeep.contracts.local_model import LocalModel
from heartkeep.contracts.vocabulary import LOCAL
from heartkeep.problems import Misconfigured
from heartkeep.runtime.background import running
from heartkeep.runtime.rpc.server import rpc_app
from heartkeep.runtime.settings import Settings
from heartkeep.runtime.web import serve, serving_on_loopback

if TYPE_CHECKING:
    from heartkeep.runtime.local_model.host import Host


class Hosted(NamedTuple):
    settings: Settings
    """Those to give the services, so that they find the model."""
    stop: Callable[[], None] = lambda: None
    """Hands the turns that wait for the model to the composer."""


@asynccontextmanager
async def hosting(settings: Settings, *, wait: bool = False) -> AsyncIterator[Hosted]:
    """Run the local model for as long as this lasts, if the settings want it and name no other host.

    `wait` is for a measurement, in which the composer must not stand in.
    """
    if LOCAL not in settings.allowed_models or settings.local_model_url:
        yield Hosted(settings)
        return
    settings = settings.model_copy(update={"service_secret": SecretStr(secrets.token_hex())})
    async with _open_host(settings) as host, serving_on_loopback(rpc_app(LocalModel, host, settings)) as url:
        while wait and (status := await host.status()).state != "ready":
            if status.state == "failed":
                raise Misconfigured(status.detail)
            await asyncio.sleep(0.1)
        yield Hosted(settings.model_copy(update={"local_model_url": url}), host.stop)


async def serve_host(settings: Settings) -> None:
    async with _open_host(settings) as host:
        await serve(rpc_app(LocalModel, host, settings), settings, host.stop)


def require_extra() -> None:
    if missing := [name for name in ("xllamacpp", "psutil") if find_spec(name) is None]:
        raise Misconfigured(
            f"The local model needs {' and '.join(missing)}. In Heartkeep's checkout, start it with "
            "`make run MODEL=local`, or install the extra: pip install '.[local]'"
        )


@asynccontextmanager
async def _open_host(settings: Settings) -> AsyncIterator["Host"]:
    require_extra()
    from heartkeep.runtime.local_model.host import Host

    host = Host(settings)
    async with running(host.supervise()):
        yield host
