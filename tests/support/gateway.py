"""The whole product in this process, behind a real loopback port."""

import dataclasses
import json
from contextlib import asynccontextmanager

import httpx

from heartkeep.runtime.local_model.hosting import hosting
from heartkeep_cli.one_process import open_services
from heartkeep_gateway.app import gateway_app
from heartkeep_gateway.backend import open_backend
from tests.support.serving import serving


class Gateway(httpx.AsyncClient):
    def __init__(self, url, backend):
        key = backend.settings.api_key
        headers = {"Authorization": f"Bearer {key.get_secret_value()}"} if key else {}
        super().__init__(base_url=url, headers=headers, timeout=60)
        self.url = url
        self.backend = backend

    async def json(self, method, path, body=None, **query):
        response = await self.request(method, path, json=body, params=query)
        assert response.is_success, response.text
        return response.json()

    async def say(self, message, user="ana", **options):
        return await self.json("POST", "/api/chat", {"message": message, "user_id": user, **options})

    async def streamed(self, message, user="ana", **options):
        """Each server-sent event of a turn, as (name, data)."""
        body = {"message": message, "user_id": user, "stream": True, **options}
        async with self.stream("POST", "/api/chat", json=body) as response:
            async for line in response.aiter_lines():
                field, _, value = line.partition(": ")
                if field == "event":
                    name = value
                elif field == "data":
                    yield name, json.loads(value)

    async def published(self):
        entries = []
        while more := await self.backend.events.read(entries[-1][0] if entries else "0", 0.01):
            entries += more
        return [event for _, event in entries]


class Broken:
    """A service whose named methods fail, as in `turns.commit`; all of them, if none is named."""

    def __init__(self, service, methods, part=""):
        self._service = service
        self._part = part
        self.methods = methods

    def __getattr__(self, name):
        found = getattr(self._service, name)
        if not callable(found):
            return Broken(found, self.methods, part=f"{name}.")
        if self.methods and self._part + name not in self.methods:
            return found

        async def fail(*_, **__):
            raise ConnectionError

        async def fail_to_stream(*_):
            yield await fail()

        return fail_to_stream if name == "reply" else fail


@asynccontextmanager
async def running_gateway(settings, **broken):
    """`broken` maps a service's name to the methods that fail."""
    async with hosting(settings) as (settings, _), open_services(settings) as services:
        failing = {name: Broken(getattr(services, name), methods) for name, methods in broken.items()}
        async with (
            open_backend(settings, dataclasses.replace(services, **failing)) as backend,
            serving(gateway_app(backend)) as url,
            Gateway(url, backend) as gateway,
        ):
            yield gateway
            backend.stopping.set()


def changed(settings, **changes):
    return type(settings)(**{**dict(settings), **changes})
