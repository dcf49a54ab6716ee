import pytest

from heartkeep_memory.service import open_memory
from tests.memory.driving import Person
from tests.memory.taught import TAUGHT


@pytest.fixture(autouse=True)
def network(monkeypatch):
    monkeypatch.setattr("heartkeep_memory.service.load_network", lambda: TAUGHT)
    yield TAUGHT
    TAUGHT.unlearn()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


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
