"""Chores that span services. One replica at a time holds the lease and does them."""

from datetime import datetime, timedelta

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.events import Event
from heartkeep_gateway.backend import Backend

BATCH = 200
LEASE_ROUNDS = 3


async def do_chores(backend: Backend) -> None:
    if await backend.coordination.lease("scheduler", LEASE_ROUNDS * backend.settings.scheduler_seconds):
        now = utc_now()
        await end_idle_sessions(backend, now)
        await send_check_ins(backend, now)
        await backend.streams.trim(now - timedelta(days=backend.settings.event_retention_days))


async def end_idle_sessions(backend: Backend, now: datetime) -> None:
    for user_id in await backend.memory.sessions.idle_users(now, BATCH):
        async with backend.coordination.lock(user_id):
            await backend.memory.sessions.end_if_idle(user_id, now)


async def send_check_ins(backend: Backend, now: datetime) -> None:
    after = None
    while user_ids := await backend.memory.outreach.check_in_users(after, BATCH):
        for user_id in user_ids:
            await _decide_check_in(backend, user_id, now)
        after = user_ids[-1]
    # Saved first and announced second, so that a crash in between neither loses a check-in nor repeats one.
    for due in await backend.memory.outreach.unannounced_check_ins(BATCH):
        event = Event(type="checkin.due", user_id=due.user_id, at=due.at, checkin_id=due.checkin_id)
        async with backend.coordination.lock(due.user_id):
            if await backend.memory.users.settings(due.user_id):
                await backend.streams.publish_once(due.checkin_id, event)
                await backend.memory.outreach.mark_announced(due.user_id, due.checkin_id)


async def _decide_check_in(backend: Backend, user_id: str, now: datetime) -> None:
    async with backend.coordination.lock(user_id):
        decision = await backend.responder.check_in(await backend.memory.outreach.threads(user_id, now))
        if decision.should_send:
            await backend.memory.outreach.save_check_in(user_id, decision, now)
