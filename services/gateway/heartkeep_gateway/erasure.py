"""Erase one user from every place that knows of them."""

from redis.exceptions import RedisError

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.events import Event
from heartkeep.contracts.users import Receipt
from heartkeep.problems import Unavailable
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.turn.watch import watch_key


async def erase_user(backend: Backend, user_id: str, *, announce: bool = True) -> Receipt:
    async with backend.coordination.lock(user_id):
        receipt = await backend.memory.erase(user_id)
        try:
            await backend.coordination.erase(user_id, [watch_key(user_id)])
            receipt.events = await backend.streams.purge(user_id)
        except (Unavailable, RedisError, OSError):
            raise Unavailable(
                "the user's records are erased, but Redis is down and has their events: erase again"
            ) from None
        if announce:
            await backend.publish([Event(type="user.erased", user_id=user_id, at=utc_now())])
    return receipt
