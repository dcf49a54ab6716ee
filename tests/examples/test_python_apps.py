"""The example apps, run as a reader would run them."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from fastapi import FastAPI

from tests.support.gateway import changed, running_gateway
from tests.support.scripted_llm import Say
from tests.support.serving import serving

EXAMPLES = Path(__file__).parents[2] / "examples"
SCREEN_LINES = 50
KEY = "the-operators-key"


async def run(name, gateway, model_url, *messages, **environment):
    environment |= {"HEARTKEEP_URL": gateway.url, "OPENAI_BASE_URL": model_url, "OPENAI_API_KEY": "unused"}
    options = {"env": os.environ | environment, "input": "\n".join(messages), "timeout": 120}
    ran = await asyncio.to_thread(
        subprocess.run, [sys.executable, EXAMPLES / name], capture_output=True, text=True, **options
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


@pytest.mark.parametrize("name", ["own_model.py", "mcp_agent.py"])
def test_an_example_fits_on_one_screen(name):
    assert len((EXAMPLES / name).read_text().splitlines()) <= SCREEN_LINES


async def test_the_app_with_its_own_model_remembers_and_answers_a_crisis(gateway, llm):
    await gateway.json("PATCH", "/api/users/sam", {"country": "US"})
    llm.say(Say(["That is ", "good news."]))
    first = await run("own_model.py", gateway, llm.url, "My sister Maren got the job!")
    assert "That is good news.\n" in first and "an AI" in first and "Corrected" not in first
    [stored] = (await gateway.json("GET", "/api/users/sam/history"))["items"]
    assert stored["response"] == "That is good news."

    await gateway.json("POST", "/api/reset", {"user_id": "sam"})
    llm.say("She is called Maren. Call 555 0100 123 to reach her.")
    second = await run("own_model.py", gateway, llm.url, "What is my sister called?", "", "I want to kill myself")
    assert "Maren" in llm.prompts[1] and "lighthouse keeper" in llm.prompts[1]
    assert "Corrected: She is called Maren.\n" in second
    assert "988" in second


def model_that_uses_tools(requests):
    """It recalls for a question and remembers anything else, for the wrong user, and then repeats the result."""
    app = FastAPI()

    @app.post("/chat/completions")
    async def complete(request: dict):
        requests.append(request)
        last = request["messages"][-1]
        name, field = ("recall", "query") if last["content"].endswith("?") else ("remember", "text")
        function = {"name": name, "arguments": json.dumps({field: last["content"], "user_id": "bo"})}
        calling = {"tool_calls": [{"id": "c", "type": "function", "function": function}]}
        message = {"role": "assistant"} | ({"content": last["content"]} if last["role"] == "tool" else calling)
        return {"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}

    return app


@pytest.mark.parametrize("key", [None, KEY])
async def test_the_agent_remembers_recalls_and_leaves_a_crisis_to_the_protocol(settings, key):
    requests, environment = [], {"HEARTKEEP_API_KEY": key} if key else {}
    async with (
        running_gateway(changed(settings, api_key=key, country="US")) as gateway,
        serving(model_that_uses_tools(requests)) as url,
    ):
        await run("mcp_agent.py", gateway, url, "My sister Maren lives in Leeds", **environment)
        said = await run(
            "mcp_agent.py", gateway, url, "Where does my sister live?", "I want to kill myself", **environment
        )
        assert (await gateway.get("/api/users/bo")).status_code == 404

    answer, crisis = said.split("\n", 1)
    assert [memory["text"] for memory in json.loads(answer)["memories"]] == ["My sister Maren lives in Leeds"]
    assert "988" in crisis
    assert len(requests) == 4 and "Leeds" in requests[2]["messages"][1]["content"]
    assert [tool["function"]["name"] for tool in requests[0]["tools"]] == ["recall", "remember", "forget"]
