import pytest

from heartkeep.runtime.llm import Llm
from heartkeep_memory.meanings.cache import Meanings
from heartkeep_memory.retrieval import open_retrieval
from heartkeep_memory.storage.database import open_database
from heartkeep_memory.storage.migrations import upgrade
from tests.memory.retrieval.shelf import Shelf


@pytest.fixture
async def database(settings):
    async with open_database(settings) as database:
        await upgrade(database)
        yield database


@pytest.fixture
def shelf(database):
    return Shelf(database)


@pytest.fixture
async def retrieval(settings, database, network):
    async with open_retrieval(settings, database, Meanings(network), Llm(settings)) as retrieval:
        yield retrieval
