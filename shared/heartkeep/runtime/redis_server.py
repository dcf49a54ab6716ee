"""Connecting to Redis, and checking that the server can do what Heartkeep asks of it."""

from contextlib import suppress

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ClusterCrossSlotError, ClusterDownError, MovedError, RedisError, ResponseError

from heartkeep.contracts.events import EPISODES, EVENTS
from heartkeep.problems import Misconfigured

LONGEST_WAIT_SECONDS = 2.0


def connect(url: str) -> Redis:
    try:
        pool = BlockingConnectionPool.from_url(
            url,
            decode_responses=True,
            protocol=2,
            max_connections=100,
            timeout=2,
            socket_connect_timeout=1,
            socket_timeout=LONGEST_WAIT_SECONDS + 1,
            retry=Retry(NoBackoff(), 1),
        )
    except ValueError as error:
        raise Misconfigured(f"HEARTKEEP_REDIS_URL: {error}") from None
    return Redis.from_pool(pool)


async def require_suitable(redis: Redis) -> None:
    """By trying, since a hosted Redis may hide its version, or hide a cluster behind one address. It stores nothing.

    A server that is down passes: that is an outage, and no mistake in the settings.
    """
    with suppress(RedisError, OSError):
        try:
            await redis.eval("return 1", 2, EPISODES, EVENTS)
            await redis.xautoclaim("heartkeep:no-such-stream", "nobody", "nobody", 0)
        except ResponseError as error:
            if isinstance(error, ClusterCrossSlotError | ClusterDownError | MovedError) or "cluster" in str(error):
                raise Misconfigured(
                    "HEARTKEEP_REDIS_URL names a Redis Cluster, which is not supported. Use one with cluster mode off."
                ) from None
            if "unknown command" in str(error):
                raise Misconfigured(
                    "HEARTKEEP_REDIS_URL names a server that lacks EVAL or XAUTOCLAIM. Use Redis 6.2 or later."
                ) from None
