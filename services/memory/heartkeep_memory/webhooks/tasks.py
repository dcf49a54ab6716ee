"""Sending what is due. No transaction is open while the receiver is waited for."""

import asyncio
import logging
from collections.abc import Callable, Collection, Sequence
from datetime import datetime, timedelta

from prometheus_client import Counter

from heartkeep.runtime.background import stop
from heartkeep_memory.storage.database import Database
from heartkeep_memory.webhooks import repository
from heartkeep_memory.webhooks.lanes import Lane
from heartkeep_memory.webhooks.receiver import ANSWER_SECONDS, Receiver
from heartkeep_memory.webhooks.repository import Delivery

CLAIM = timedelta(seconds=ANSWER_SECONDS + 5)
"""How long the events that a dead replica was sending wait for another."""
POLL_SECONDS = 0.5

ATTEMPTS = Counter("heartkeep_webhook_attempts_total", "Webhooks that were sent, by what came of it", ["outcome"])

log = logging.getLogger(__name__)


class Sender:
    def __init__(
        self, database: Database, receiver: Receiver, types: Collection[str], clock: Callable[[], datetime]
    ) -> None:
        self._database = database
        self._receiver = receiver
        self._types = types
        self._clock = clock

    async def run(self, lane: Lane) -> None:
        """Until cancelled, or until the database fails."""
        sending: set[asyncio.Task[None]] = set()
        try:
            while True:
                if len(sending) == lane.batches_at_once:
                    await asyncio.wait(sending, return_when=asyncio.FIRST_COMPLETED)
                elif batch := await self.claim(lane):
                    sending.add(asyncio.create_task(self._send_and_rest(lane, batch)))
                else:
                    await asyncio.sleep(POLL_SECONDS)
                for task in [task for task in sending if task.done()]:
                    sending.remove(task)
                    task.result()
        finally:
            await stop(sending)

    async def claim(self, lane: Lane) -> list[Delivery]:
        now = self._clock()
        return await repository.claim(self._database, lane, self._types, now, now + CLAIM)

    async def send(self, lane: Lane, batch: Sequence[Delivery]) -> int:
        """How many were accepted."""
        causes = await asyncio.gather(*(self._receiver.post(one.event, self._clock()) for one in batch))
        failed = [one for one, cause in zip(batch, causes, strict=True) if cause]
        retries = {one.event_id: self._clock() + lane.wait_after(one.failures + 1) for one in failed}
        accepted = [one.event_id for one in batch if one.event_id not in retries]
        ATTEMPTS.labels("accepted").inc(len(accepted))
        ATTEMPTS.labels("failed").inc(len(failed))
        if failed:
            types, why = sorted({one.event["type"] for one in failed}), sorted(set(filter(None, causes)))
            log.warning("A webhook will be sent again (%s): %s", ", ".join(types), "; ".join(why))
        await repository.settle(self._database, accepted, retries)
        return len(accepted)

    async def _send_and_rest(self, lane: Lane, batch: Sequence[Delivery]) -> None:
        accepted = await self.send(lane, batch)
        if len(batch) < lane.batch:  # More will gather meanwhile, and share their transactions.
            await asyncio.sleep(POLL_SECONDS)
        elif not accepted:
            await asyncio.sleep(lane.rest_seconds)
