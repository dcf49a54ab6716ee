import pytest

from heartkeep.contracts.cues import Earlier
from heartkeep.network.reading import load_network
from heartkeep.runtime.encoder import load_encoder
from heartkeep.runtime.settings import Settings
from heartkeep_perception.reader import Reader


@pytest.fixture(scope="session")
def encoder():
    return load_encoder(Settings().encoder)


@pytest.fixture(scope="session")
def read(encoder):
    """The last of some messages, after the others."""
    reader = Reader(load_network(), encoder)
    return lambda *messages: reader.read(messages[-1], [Earlier(text=text) for text in messages[:-1]])
