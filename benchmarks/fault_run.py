"""One run: people talk while something strikes, and then the evidence is gathered."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import httpx

from benchmarks.fault_api import get, look, referrals
from benchmarks.fault_checks import Evidence, gather
from benchmarks.fault_load import Json, Ledger, Person
from benchmarks.fault_targets import Target
from heartkeep_memory.retrieval import REPAIR_SECONDS
from tests.support.webhook_receiver import WebhookReceiver

PEOPLE = 6
LEAVERS = 2
SETTLE_SECONDS = 60

MakePerson = Callable[[httpx.AsyncClient, Ledger, str, Random, bool], Person]


@dataclass
class Progress:
    ledger: Ledger
    people: list[asyncio.Task[None]]

    async def made(self) -> None:
        """Wait for some turns to be stored, so that the next fault hits a working system."""
        wanted = self.ledger.counts["turns"] + PEOPLE
        while self.ledger.counts["turns"] < wanted and not all(person.done() for person in self.people):
            await asyncio.wait(self.people, timeout=0.05)


async def under_load(
    target: Target, ledger: Ledger, seed: int, person: MakePerson, strike: Callable[[Progress], Awaitable[None]]
) -> Evidence:
    """This leaves `target.memory` stopped."""
    names, ending = [f"faults-{seed}-{number}" for number in range(PEOPLE)], asyncio.Event()
    async with httpx.AsyncClient(base_url=target.url, timeout=60, trust_env=False) as client:
        referrals_before = await referrals(client)
        people = [person(client, ledger, name, Random(name), name in names[:LEAVERS]) for name in names]
        async with asyncio.TaskGroup() as group:
            progress = Progress(ledger, [group.create_task(each.live(ending)) for each in people])
            await progress.made()
            await strike(progress)
            ending.set()
        await _settle(client)
        shown = await look(client, ledger.said, referrals_before)
    if target.receiver:
        await _await_webhooks(target.receiver, [event for event in shown.events if event["user_id"] in ledger.users])
    await asyncio.to_thread(target.memory.stop)
    evidence = await gather(target.stores, shown, target.files)
    if target.receiver:
        evidence.webhooks, evidence.forged = list(target.receiver.accepted), list(target.receiver.forged)
    return evidence


async def _await_webhooks(receiver: WebhookReceiver, events: list[Json]) -> None:
    """Those that a killed process had claimed come late. If any never does, the checks say so."""
    due = {event["event_id"] for event in events}
    with suppress(TimeoutError):
        async with asyncio.timeout(SETTLE_SECONDS):
            while due - {event["event_id"] for event in receiver.accepted}:  # noqa: ASYNC110
                await asyncio.sleep(0.2)


async def _settle(client: httpx.AsyncClient) -> None:
    """Let the consumer and one repair of the index finish. If they do not, the checks say so."""
    with suppress(TimeoutError):
        async with asyncio.timeout(SETTLE_SECONDS):
            while (await get(client, "/api/status"))["consumer_lag"]:  # noqa: ASYNC110
                await asyncio.sleep(0.2)
    await asyncio.sleep(REPAIR_SECONDS + 1)
