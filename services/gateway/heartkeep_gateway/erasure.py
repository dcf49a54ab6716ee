"""Erase one user from every place that knows of them."""

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.users import Receipt
from heartkeep.problems import Unavailable
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.risk.watch_keeper import watch_key


async def erase_user(backend: Backend, user_id: str, *, lasting: bool = True) -> Receipt:
    async with backend.coordination.lock(user_id):
        return await erase_locked(backend, user_id, lasting=lasting)


async def erase_locked(backend: Backend, user_id: str, *, lasting: bool = True) -> Receipt:
    """The caller holds the user's lock."""
    async with backend.queueing_lock(user_id):
        receipt = await backend.memory.forgetting.erase(user_id, utc_now(), lasting)
    backend.watches.drop(user_id)
    backend.private_talks.end(user_id)
    try:
        await backend.coordination.erase(user_id, [watch_key(user_id)])
    except Unavailable:
        raise Unavailable(
            "the user's records are erased, but Redis is down and has their events: erase again"
        ) from None
    return receipt
