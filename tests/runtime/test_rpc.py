from collections.abc import AsyncIterator
from typing import Protocol

import httpx
import pytest

from heartkeep.contracts.reading import Embedding
from heartkeep.contracts.stats import Tally
from heartkeep.problems import NotFound, Unavailable
from heartkeep.runtime.metering import Meter, count, metering
from heartkeep.runtime.rpc.client import remote
from heartkeep.runtime.rpc.server import rpc_app
from heartkeep.runtime.settings import Settings
from tests.support.serving import serving

SETTINGS = Settings(service_secret="shared")


class Echo(Protocol):
    async def ready(self) -> None: ...
    async def echo(self, embedding: Embedding, times: int = 1) -> list[Embedding]: ...
    async def refuse(self) -> None: ...
    def spell(self, word: str) -> AsyncIterator[str]: ...


class Echoing:
    async def ready(self):
        pass

    async def echo(self, embedding, times=1):
        count(Tally(prompt_tokens=1))
        return [embedding] * times

    async def refuse(self):
        count(Tally(prompt_tokens=10))
        raise NotFound("turn_id: no such turn")

    async def spell(self, word):
        for letter in word:
            yield letter
        count(Tally(prompt_tokens=100))


@pytest.fixture
async def url():
    async with serving(rpc_app(Echo, Echoing(), SETTINGS)) as address:
        yield address


async def test_arguments_results_streams_and_problems_cross_unchanged(url):
    embedding = Embedding(encoder="e", vector=bytes(range(256)))
    async with remote(Echo, url, SETTINGS) as echo:
        assert await echo.echo(embedding, times=2) == [embedding, embedding]
        assert [letter async for letter in echo.spell("a\u2028\né")] == list("a\u2028\né")
        with pytest.raises(NotFound, match="no such turn"):
            await echo.refuse()


async def test_a_caller_without_the_secret_is_refused(url):
    async with remote(Echo, url, Settings(service_secret="other")) as echo:
        with pytest.raises(Unavailable, match="HEARTKEEP_SERVICE_SECRET"):
            await echo.refuse()
    async with httpx.AsyncClient(base_url=url) as http:
        assert (await http.post("/rpc/ready", json={})).status_code == 401
        assert (await http.get("/healthz")).status_code == 200


async def test_what_a_call_counts_is_counted_by_its_caller_even_if_it_streams_or_fails(url):
    async with remote(Echo, url, SETTINGS) as echo:
        with metering(meter := Meter()):
            await echo.echo(Embedding(encoder="e", vector=b""))
            assert [letter async for letter in echo.spell("#a")] == ["#", "a"]
            with pytest.raises(NotFound):
                await echo.refuse()
    assert meter.take() == Tally(prompt_tokens=111)
