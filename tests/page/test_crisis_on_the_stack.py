"""From the user's page to the operator's, through the five services as `make stack` runs them."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.gateway.test_crisis_holds import WISH
from tests.page.conftest import visiting
from tests.stack.driving import running, until
from tests.support.webhook_receiver import webhook_receiver

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture(scope="module")
def receiver():
    with webhook_receiver() as receiver:
        yield receiver


@pytest.fixture(scope="module")
def stack(browser, receiver):
    with running(receiver.environment) as stack:
        yield stack


@pytest.mark.parametrize("memory_is_down", [False, True])
async def test_a_crisis_reaches_the_receiver_and_the_review_page_though_the_gateway_is_killed(
    browser, stack, receiver, memory_is_down
):
    """The receiver refuses everything until the gateway is dead. With memory down, only the gateway had heard it."""
    gateway, memory = stack.process("gateway"), stack.process("memory")
    receiver.answer = lambda _: 503
    async with visiting(browser, stack) as visitor:
        await visitor.arrive()
        if memory_is_down:
            visitor.expect_failure("503")
            await asyncio.to_thread(memory.crash)
        await visitor.say(WISH)
        await visitor.sees("findahelpline.com")
        await visitor.page.close()

    await asyncio.to_thread(gateway.crash)
    assert receiver.types(visitor.user) == []
    receiver.answer = lambda _: 204
    for process in (memory, gateway):
        if not process.running:
            await asyncio.to_thread(process.start)
    await asyncio.to_thread(until, lambda: {"crisis.detected", "review.opened"} <= set(receiver.types(visitor.user)))
    assert (receiver.types(visitor.user).count("crisis.detected"), receiver.forged) == (1, [])

    async with visiting(browser, stack) as operator:
        await operator.page.goto(f"{stack.url}/operator")
        await operator.press(f"Read the review of {visitor.user}")
        if memory_is_down:
            await operator.sees("No words are stored.")
        else:
            await expect(operator.page.locator(".in-spell .theirs")).to_contain_text([WISH])
