"""Chores that span services. One replica at a time holds the lease and does them."""

from datetime import datetime

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.characters import owner_of
from heartkeep.runtime.metering import metering
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.importing.jobs import finish_abandoned
from heartkeep_gateway.outreach import send_check_in

BATCH = 200
LEASE_ROUNDS = 3


async def do_chores(backend: Backend) -> None:
    if await backend.coordination.lease("scheduler", LEASE_ROUNDS * backend.settings.scheduler_seconds):
        now = utc_now()
        await end_idle_sessions(backend, now)
        with metering(backend.meter):
            await send_check_ins(backend, now)


async def resume_imports(backend: Backend) -> None:
    """Apart from the other chores, since it can take long."""
    if await backend.coordination.lease("imports", LEASE_ROUNDS * backend.settings.scheduler_seconds):
        await finish_abandoned(backend)


async def end_idle_sessions(backend: Backend, now: datetime) -> None:
    for space in await backend.memory.sessions.idle_users(now, BATCH):
        async with backend.coordination.lock(owner_of(space)):
            await backend.memory.sessions.end_if_idle(space, now)


async def send_check_ins(backend: Backend, now: datetime) -> None:
    after = None
    while user_ids := await backend.memory.outreach.check_in_users(after, BATCH):
        for user_id in user_ids:
            await send_check_in(backend, user_id, now)
        after = user_ids[-1]
