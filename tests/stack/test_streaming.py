import asyncio
import json

import httpx

from tests.stack.driving import events_of, logs_of, running
from tests.support.scripted_llm import MODEL, Say

FIRST, REST = "That sounds like a draining week. ", "Which part weighs on you most?"


async def test_a_models_words_cross_every_hop_before_it_has_finished_and_its_failure_is_survived(llm, user):
    may_finish = asyncio.Event()
    llm.say(Say([FIRST, REST[:6], may_finish, REST[6:]]))
    llm.default = Say([], status=500)
    environment = {"HEARTKEEP_MODEL": MODEL, "HEARTKEEP_API_BASE": llm.url, "HEARTKEEP_LLM_EXTRACTION": "false"}
    request = {"user_id": user, "message": "My week at Quillfeather was awful and I feel worn out."}

    with running(environment, proxy=True) as stack:
        async with httpx.AsyncClient(base_url=stack.url, timeout=60, trust_env=False) as client:
            async with client.stream("POST", "/api/chat", json=request | {"stream": True}) as response:
                events = events_of(response)
                while FIRST.strip() not in (await anext(events))[1]["text"]:
                    pass
                may_finish.set()
                name, turn = [event async for event in events][-1]
            fallback = (await client.post("/api/chat", json=request)).json()
            days = (await client.get("/api/stats")).json()["days"]
            await client.get(f"/api/users/{user}/history")
        logs = logs_of(stack)

    assert (name, turn["generator"], turn["degraded"], turn["stored"]) == ("turn", MODEL, [], True)
    assert FIRST + REST in turn["response"]
    assert (fallback["generator"], fallback["degraded"], fallback["stored"]) == ("builtin", ["llm"], True)
    counts = [(day["turns"], day["degraded_turns"], day["model_tokens"]["prompt"]) for day in days]
    assert list(map(sum, zip(*counts, strict=True))) == [2, 1, 10]
    [look] = [json.loads(line) for log in logs.values() for line in log.splitlines() if "heartkeep.looks" in line]
    assert (look["user_id"], look["via"]) == (user, "GET /api/users/{user_id}/history")
    assert [name for name, log in logs.items() if "Quillfeather" in log or "draining" in log] == []
