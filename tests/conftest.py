import os
import uuid

import asyncpg
import pytest
from hypothesis import settings as hypothesis_settings
from redis import Redis as RedisClient

from deploy.stack.servers import MissingProgram, Postgres, Redis
from heartkeep.runtime.settings import Settings
from tests.support.scripted_llm import MODEL, scripted_llm
from tests.support.webhook_receiver import webhook_receiver

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
hypothesis_settings.load_profile("seeded")

# The developer's own settings must not reach the tests, least of all a real model or database.
for name in [name for name in os.environ if name.startswith("HEARTKEEP_") and not name.startswith("HEARTKEEP_TEST_")]:
    if name != "HEARTKEEP_ENCODER":
        del os.environ[name]


def _server(kind):
    try:
        return kind()
    except MissingProgram as missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(missing))


@pytest.fixture(scope="session")
def postgres():
    with _server(Postgres) as server:
        yield server


@pytest.fixture(scope="session")
def redis():
    with _server(Redis) as server:
        yield server


@pytest.fixture
async def postgres_url(postgres):
    """An empty database on a real server."""
    name = f"test_{uuid.uuid4().hex}"
    connection = await asyncpg.connect(postgres.url)
    await connection.execute(f"CREATE DATABASE {name}")
    yield f"{postgres.url.removesuffix('postgres')}{name}"
    await connection.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
    await connection.close()


@pytest.fixture
def redis_url(redis):
    """An empty real server."""
    with RedisClient.from_url(redis.url) as client:
        client.flushall()
    return redis.url


@pytest.fixture
def settings(tmp_path):
    return Settings(data_dir=tmp_path / "data", rate_limit=0)


@pytest.fixture
def catalogued(monkeypatch):
    """Each forget goes through the catalogue, as in a long history, and must decide as if it had read every row."""
    from tests.support.checked_reader import CheckedReader

    monkeypatch.setattr("heartkeep_memory.forgetting.service.Reader", CheckedReader)


@pytest.fixture
async def llm():
    async with scripted_llm() as server:
        yield server


@pytest.fixture
def llm_settings(settings, llm):
    return settings.model_copy(update={"model": MODEL, "api_base": llm.url})


@pytest.fixture
def receiver():
    with webhook_receiver() as server:
        yield server


@pytest.fixture
async def gateway(settings):
    from tests.support.gateway import running_gateway

    async with running_gateway(settings) as running:
        yield running
