"""Erasing the users who have been silent for `HEARTKEEP_RETENTION_DAYS`. One replica at a time holds the lease."""

import logging
from datetime import timedelta

from heartkeep.contracts.base import utc_now
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.erasure import erase_locked

BATCH = 200
LEASE_ROUNDS = 3

log = logging.getLogger(__name__)


async def erase_silent_users(backend: Backend) -> None:
    settings, retention = backend.settings, backend.memory.retention
    if settings.retention_days is None:
        return
    since = utc_now() - timedelta(days=settings.retention_days)
    while await backend.coordination.lease("retention", LEASE_ROUNDS * settings.scheduler_seconds):
        erased = 0
        for user_id in await retention.silent_users(since, BATCH):
            async with backend.coordination.lock(user_id) as everywhere:
                # They may have come back since the list was made, or be in a turn on a replica that Redis has lost.
                if everywhere and await retention.is_silent(user_id, since):
                    await erase_locked(backend, user_id)
                    erased += 1
        if not erased:
            await retention.drop_lone_reviews(since)
            return
        log.info("Users erased after %g days of silence: %d", settings.retention_days, erased)
