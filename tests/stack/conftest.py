import uuid

import pytest

from tests.stack.driving import client_of, running
from tests.support.webhook_receiver import webhook_receiver


@pytest.fixture(scope="package")
def stacks_receiver():
    with webhook_receiver() as receiver:
        yield receiver


@pytest.fixture(scope="package")
def stack(stacks_receiver):
    """The deployment as Compose lays it out, with two of each service that needs no shared index."""
    with running(
        stacks_receiver.environment, replicas={"gateway": 2, "perception": 2, "planner": 2, "responder": 2}
    ) as stack:
        yield stack


@pytest.fixture
def client(stack):
    with client_of(stack.url) as client:
        yield client


@pytest.fixture
def user():
    return f"user-{uuid.uuid4().hex[:8]}"
