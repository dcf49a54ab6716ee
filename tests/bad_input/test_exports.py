"""An export that was tampered with is refused, or else leaves a user who can still talk."""

import copy
import json
import os
from random import Random

SAMPLE = None if os.environ.get("HEARTKEEP_TEST_EXAMPLES") else 25
TIMES = ("0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59Z", "2026-01-01T00:00:00")


def places(value, path=()):
    """The path to each value. One of a list's items, or of a table's like entries, stands for the others."""
    yield path, value
    if isinstance(value, dict):
        alike = len(value) > 3 and all(isinstance(item, float) for item in value.values())
        for key in list(value)[: 1 if alike else None]:
            yield from places(value[key], (*path, key))
    elif isinstance(value, list) and value:
        yield from places(value[-1], (*path, len(value) - 1))


def spoilt(value):
    if isinstance(value, bool):
        return []
    if isinstance(value, int):
        return [10**30, -1]
    if isinstance(value, float):
        return [1e308, -1e308, float("nan")]
    if isinstance(value, str):
        return TIMES if value[:2] == "20" and "T" in value else [f"{value}\x00\ud83d"]
    if isinstance(value, dict):
        return [{}, value | {"\x00": json.loads("[" * 100 + "]" * 100)}]
    return [[]] if value else ["0001-01-01", "9999-12-31"]


def replaced(document, path, value):
    parent = changed = copy.deepcopy(document)
    for step in path[:-1]:
        parent = parent[step]
    parent[path[-1]] = value
    return changed


async def an_export(gateway):
    await gateway.json("PUT", "/api/users/ana/safety-plan", {"people": ["Noor"]})
    for message in ("I feel awful about work", "My interview is on Friday", "My sister is called Noor. I am so sad"):
        turn = await gateway.say(message)
        await gateway.json("POST", "/api/feedback", {"user_id": "ana", "turn_id": turn["turn_id"], "helpful": True})
    return await gateway.json("GET", "/api/users/ana/export")


async def fault(gateway, document):
    user_id = document["user_id"]
    imported = await gateway.post("/api/import", content=json.dumps(document))
    if imported.status_code != 200:
        return None if imported.status_code == 422 else "import"
    for route in ("profile", "history", "memories", "memories/search?q=work", "check-in", "export"):
        if not (await gateway.get(f"/api/users/{user_id}/{route}")).is_success:
            return route
    turn = await gateway.post("/api/chat", json={"user_id": user_id, "message": "I am sad about my sister and work"})
    if not turn.is_success or turn.json()["degraded"] or not turn.json()["stored"]:
        return f"chat {turn.json().get('degraded')}"
    return None if (await gateway.post(f"/api/users/{user_id}/sessions")).is_success else "sessions"


async def test_one_spoilt_value_anywhere(gateway):
    export = await an_export(gateway)
    cases = [(path, bad) for path, value in places(export) if path[1:] for bad in spoilt(value)]
    faults = []
    for number, (path, bad) in enumerate(Random(1).sample(cases, SAMPLE) if SAMPLE else cases):
        if found := await fault(gateway, replaced(export, path, bad) | {"user_id": f"copy-{number}"}):
            faults.append(f"{'.'.join(map(str, path))} = {bad!r:.40}: {found}")
            print(f"{number} of {len(cases)}: {faults[-1]}", flush=True)
    assert not faults, "\n".join(faults)


async def test_numbers_that_would_poison_the_ranking_or_the_database(gateway):
    export = await an_export(gateway)
    for path, bad in (
        (("user", "planner_state", "depth"), float("nan")),
        (("cards", 0, "emotion", "valence"), 1e308),
    ):
        assert (await gateway.post("/api/import", content=json.dumps(replaced(export, path, bad)))).status_code == 422
