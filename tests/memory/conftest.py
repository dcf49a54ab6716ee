import pytest

from heartkeep_memory.service import open_memory
from tests.memory.people import Person


@pytest.fixture(params=["sqlite", "postgres"])
def stored_in(request, settings):
    """Settings for each database in turn."""
    url = request.getfixturevalue("postgres_url") if request.param == "postgres" else None
    return settings.model_copy(update={"database_url": url})


@pytest.fixture
async def memory(stored_in):
    """With no background work, so that a test decides when the consumer runs."""
    async with open_memory(stored_in) as memory:
        yield memory


@pytest.fixture
def ana(memory):
    return Person(memory, "ana")
