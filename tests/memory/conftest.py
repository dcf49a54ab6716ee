import asyncio

import asyncpg
import pytest

from heartkeep_memory.service import open_memory
from tests.memory.people import Person


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    if request.param == "sqlite":
        yield None
        return
    server, url = request.getfixturevalue("postgres"), request.getfixturevalue("postgres_url")
    yield url

    async def drop():
        # Otherwise the server flushes every test's database to disk when it stops, which is slow.
        connection = await asyncpg.connect(server.url)
        await connection.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")
        await connection.close()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(drop())


@pytest.fixture
def stored_in(settings, database_url):
    """Settings for each database in turn."""
    return settings.model_copy(update={"database_url": database_url})


@pytest.fixture
async def memory(stored_in):
    """With no background work, so that a test decides when the consumer runs."""
    async with open_memory(stored_in) as memory:
        yield memory


@pytest.fixture
def ana(memory):
    return Person(memory, "ana")
