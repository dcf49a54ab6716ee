"""Chores that span services. One replica at a time holds the lease and does them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta
from functools import partial

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.characters import owner_of
from heartkeep.problems import Unavailable
from heartkeep.runtime.metering import metering
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.coordination import lock_for_a_chore
from heartkeep_gateway.outreach import send_or_put_off_check_in

BATCH = 200
AT_ONCE = 8
LEASE_ROUNDS = 3

log = logging.getLogger(__name__)


async def do_chores(backend: Backend) -> None:
    if await backend.coordination.lease("scheduler", LEASE_ROUNDS * backend.settings.scheduler_seconds):
        await end_idle_sessions(backend, utc_now())
        with metering(backend.meter):
            await send_check_ins(backend, utc_now())


async def end_idle_sessions(backend: Backend, now: datetime) -> None:
    async def end(space: str) -> None:
        async with lock_for_a_chore(backend.coordination, owner_of(space)):
            await backend.memory.sessions.end_if_idle(space, now)

    tried: set[str] = set()
    while spaces := [space for space in await backend.memory.sessions.idle_users(now, BATCH) if space not in tried]:
        tried.update(spaces)
        await _for_each(spaces, end)


async def send_check_ins(backend: Backend, start: datetime) -> None:
    """A user who is taken and not seen to, through a failure or a crash, is due again a few rounds later."""
    began, terms = utc_now(), await backend.responder.check_in_terms()
    now, held = start, timedelta(seconds=LEASE_ROUNDS * backend.settings.scheduler_seconds)
    while True:
        until = now + held
        user_ids = await backend.memory.outreach.take_due(now, until, terms, BATCH)
        await _for_each(user_ids, partial(send_or_put_off_check_in, backend, now=now, taken_until=until))
        if len(user_ids) < BATCH:
            return
        now = start + (utc_now() - began)  # A long round can run into someone's quiet hours.


async def _for_each(user_ids: Sequence[str], chore: Callable[[str], Awaitable[None]]) -> None:
    """A few at a time. One user's failure, or held lock, does not keep the others waiting."""
    waiting = iter(user_ids)

    async def work() -> None:
        for user_id in waiting:
            try:
                await chore(user_id)
            except (Unavailable, TimeoutError) as error:
                log.warning("A user's chore must wait: %s", type(error).__name__)
            except Exception:
                log.exception("A user's chore failed")

    await asyncio.gather(*(work() for _ in range(AT_ONCE)))
