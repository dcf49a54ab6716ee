import pytest

from heartkeep_responder.service import open_service


@pytest.fixture
async def responder(settings):
    async with open_service(settings) as service:
        yield service


@pytest.fixture
async def with_model(llm_settings):
    async with open_service(llm_settings) as service:
        yield service
