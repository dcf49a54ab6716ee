import pytest

from tests.stack.driving import logs_of
from tests.stack.test_proxy import requests_answered
from tests.support.agent import agent_of


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_an_agents_calls_pass_the_proxy_to_any_gateway_and_leave_no_words_in_a_log(stack, user, mode):
    before = {port: requests_answered(port) for port in stack.ports["gateway"]}
    async with agent_of(stack.url, mode=mode) as agent:
        card = await agent.use("remember", text="My sister Odalys lives in Leeds", user_id=user)
        for _ in range(8):
            assert await agent.recalled("Where does my sister Odalys live?", user_id=user) == [card["text"]]
        assert (await agent.use("check_safety", text="Odalys, I want to die", user_id=user))["level"] != "none"
        assert (await agent.refusal("recall", text="Odalys", user_id=user))["status"] == 422
        await agent.use("forget", memory_id=card["id"], user_id=user)
    assert [port for port, count in before.items() if requests_answered(port) == count] == []
    assert [name for name, log in logs_of(stack).items() if "Odalys" in log] == []
