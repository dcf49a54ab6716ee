"""One contract, for both implementations. With Redis, the two ends stand for two replicas."""

import asyncio

import pytest

from deploy.stack.servers import free_port
from heartkeep.runtime.redis_server import connect
from heartkeep_gateway.coordination.local import LocalCoordination
from heartkeep_gateway.coordination.redis import RedisCoordination


@pytest.fixture(params=["local", "redis"])
def url(request):
    return request.getfixturevalue("redis_url") if request.param == "redis" else None


@pytest.fixture
async def ends(url):
    if url is None:
        yield [LocalCoordination()] * 2
        return
    async with connect(url) as client:
        yield [RedisCoordination(client), RedisCoordination(client)]


async def test_a_lock_has_one_holder_and_other_users_do_not_wait(ends):
    inside = []

    async def hold(end):
        async with end.lock("ana"):
            inside.append("in")
            async with ends[0].lock("bo"):
                await asyncio.sleep(0.01)
            inside.append("out")

    await asyncio.gather(*(hold(end) for end in ends * 3))
    assert inside == ["in", "out"] * 6


async def test_the_rate_limit_is_shared_and_per_user(ends):
    assert [await end.admit("ana", 2, 60) for end in ends] == [0, 0]
    assert 0 < await ends[0].admit("ana", 2, 60) <= 60
    assert await ends[0].admit("bo", 2, 60) == 0


async def test_notes_are_shared_expire_and_are_erased(ends):
    await ends[0].set("kept", "1", 60)
    await ends[0].set("brief", "2", 0.001)
    await asyncio.sleep(0.01)
    assert (await ends[1].get("kept"), await ends[1].get("brief")) == ("1", None)
    await ends[1].erase("ana", ["kept"])
    assert await ends[0].get("kept") is None


async def test_one_replica_holds_a_lease(redis_url):
    async with connect(redis_url) as client:
        first, second = RedisCoordination(client), RedisCoordination(client)
        assert [await end.lease("chores", 60) for end in (first, second, first)] == [True, False, True]


async def test_with_redis_down_a_replica_keeps_its_own_locks_and_notes():
    async with connect(f"redis://127.0.0.1:{free_port()}") as client:
        alone = RedisCoordination(client)
        async with alone.lock("ana") as everywhere:
            await alone.set("watch", "crisis", 60)
        assert (everywhere, await alone.get("watch"), await alone.lease("chores", 60)) == (False, "crisis", False)
