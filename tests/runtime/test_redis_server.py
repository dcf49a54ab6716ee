"""A Redis that Heartkeep cannot use is refused at the start, and by the doctor."""

import pytest
from redis import Redis as Client

from deploy.stack.servers import Redis, free_port
from heartkeep.problems import Misconfigured
from heartkeep.runtime.streams import open_streams
from heartkeep_cli.checkups import check_redis
from tests.support.serving import eventually


async def assert_refused(settings, url, cause):
    settings = settings.model_copy(update={"redis_url": url})
    with pytest.raises(Misconfigured, match=cause):
        async with open_streams(settings):
            pass
    with pytest.raises(Misconfigured, match=cause):
        await check_redis(settings)


async def test_a_cluster_is_refused(settings, redis):
    async def is_formed():
        return client.execute_command("CLUSTER INFO")["cluster_state"] == "ok"

    with Redis("--cluster-enabled", "yes") as cluster, Client.from_url(cluster.url) as client:
        await assert_refused(settings, cluster.url, "Redis Cluster")
        client.execute_command("CLUSTER ADDSLOTS", *range(16384))
        await eventually(is_formed)
        for database in "01":
            await assert_refused(settings, cluster.url[:-1] + database, "Redis Cluster")


@pytest.mark.parametrize("command", ["XAUTOCLAIM", "EVAL"])
async def test_a_server_that_lacks_a_command_is_refused(settings, redis, command):
    with Redis("--rename-command", command, "") as old:
        await assert_refused(settings, old.url, r"Redis 6\.2 or later")


async def test_a_suitable_server_is_left_as_it_was(settings, redis_url):
    assert await check_redis(settings.model_copy(update={"redis_url": redis_url})) == "Redis answers"
    with Client.from_url(redis_url) as client:
        assert client.keys() == []


async def test_a_server_that_is_down_does_not_stop_a_start(settings):
    async with open_streams(settings.model_copy(update={"redis_url": f"redis://127.0.0.1:{free_port()}"})) as streams:
        assert streams is not None
