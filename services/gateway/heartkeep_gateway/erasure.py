"""Erase one user from every place that knows of them."""

import hashlib
import uuid

from redis.exceptions import RedisError

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.events import Event
from heartkeep.contracts.users import Receipt
from heartkeep.problems import Unavailable
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.risk.watch import watch_key

ERASURE_KEPT_SECONDS = 6 * 3600


def erasure_key(user_id: str) -> str:
    """Where an import that is under way learns of an erasure. A digest, so that not even the id stays behind."""
    return f"erased:{hashlib.sha256(user_id.encode()).hexdigest()}"


async def erase_user(backend: Backend, user_id: str, *, announce: bool = True) -> Receipt:
    async with backend.coordination.lock(user_id):
        await backend.coordination.set(erasure_key(user_id), uuid.uuid4().hex, ERASURE_KEPT_SECONDS)
        receipt = await backend.memory.forgetting.erase(user_id)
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
