import pytest

from heartkeep.runtime.llm import Llm
from heartkeep_memory.database import open_database
from heartkeep_memory.migrations import upgrade
from heartkeep_memory.retrieval import open_retrieval
from tests.retrieval.shelf import Shelf


@pytest.fixture
async def database(settings):
    async with open_database(settings) as database:
        await upgrade(database)
        yield database


@pytest.fixture
def shelf(database):
    return Shelf(database)


@pytest.fixture
async def retrieval(settings, database):
    async with open_retrieval(settings, database, Llm(settings)) as retrieval:
        yield retrieval
