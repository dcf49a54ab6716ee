"""What the API shows once a fault run is over."""

import json
from collections.abc import Collection
from dataclasses import dataclass

import httpx

from benchmarks.fault_load import Json


@dataclass
class Shown:
    profiles: dict[str, Json]
    histories: dict[str, list[str]]
    """Each user's turn ids, oldest first."""
    events: list[Json]
    referrals: int
    """Since the run began."""


async def look(client: httpx.AsyncClient, users: Collection[str], referrals_before: int) -> Shown:
    return Shown(
        {user: await get(client, f"/api/users/{user}/profile") for user in users},
        {user: await _history(client, user) for user in users},
        await _events(client),
        await referrals(client) - referrals_before,
    )


async def get(client: httpx.AsyncClient, path: str, **query: str) -> Json:
    answer: Json = (await client.get(path, params=query)).raise_for_status().json()
    return answer


async def referrals(client: httpx.AsyncClient) -> int:
    return sum((await get(client, "/api/status"))["crisis_referrals"].values())


async def _history(client: httpx.AsyncClient, user: str) -> list[str]:
    pages = [await get(client, f"/api/users/{user}/history")]
    while cursor := pages[-1]["next"]:
        pages.append(await get(client, f"/api/users/{user}/history", cursor=cursor))
    return [exchange["turn_id"] for page in pages for exchange in page["items"]][::-1]


async def _events(client: httpx.AsyncClient) -> list[Json]:
    # The stream has no end, but one that is followed from now begins with the newest id.
    async with client.stream("GET", "/api/events") as response:
        newest = await anext(response.raise_for_status().aiter_lines())
    events, lines = [], []
    async with client.stream("GET", "/api/events", params={"after": "0"}) as response:
        async for line in response.raise_for_status().aiter_lines():
            if line:
                lines.append(line)
                continue
            events += [json.loads(line.removeprefix("data:")) for line in lines if line.startswith("data:")]
            if newest in lines or not any(line.startswith("id:") for line in lines):
                break
            lines = []
    return events
