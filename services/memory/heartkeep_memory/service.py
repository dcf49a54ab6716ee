"""The memory service: its features wired together, started and stopped."""

import asyncio
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.services import Memory
from heartkeep.network.reading import load_network
from heartkeep.problems import FolderInUse, Misconfigured, Unavailable
from heartkeep.runtime.background import every, running
from heartkeep.runtime.llm import Llm
from heartkeep.runtime.metering import SAVE_SECONDS, metering
from heartkeep.runtime.settings import Settings
from heartkeep.runtime.streams import Streams, open_streams
from heartkeep_memory.affective.service import AffectiveService
from heartkeep_memory.briefing.service import BriefingService
from heartkeep_memory.cards.comparison import Comparer
from heartkeep_memory.cards.service import CardService
from heartkeep_memory.characters.service import CharacterService
from heartkeep_memory.consolidation.tasks import Consolidator
from heartkeep_memory.events.service import EventService
from heartkeep_memory.events.tasks import Relay
from heartkeep_memory.forgetting.cataloguing import Cataloguer
from heartkeep_memory.forgetting.service import ForgettingService
from heartkeep_memory.forgetting.tasks import Purger
from heartkeep_memory.installation.service import InstallationService
from heartkeep_memory.meanings.cache import Meanings
from heartkeep_memory.outreach.service import OutreachService
from heartkeep_memory.retention.service import RetentionService
from heartkeep_memory.retrieval import RetrievalService, open_retrieval
from heartkeep_memory.reviews.service import ReviewService
from heartkeep_memory.risk.service import RiskService
from heartkeep_memory.sessions.service import SessionService
from heartkeep_memory.stats.service import StatsService
from heartkeep_memory.storage.database import database_url, make_folder, open_database
from heartkeep_memory.storage.migrations import upgrade
from heartkeep_memory.storage.sqlite_file import SqliteFile
from heartkeep_memory.storage.tables import INSTALLATION_KEY
from heartkeep_memory.storage.transaction import Store
from heartkeep_memory.transfer.service import TransferService
from heartkeep_memory.turns.service import TurnService
from heartkeep_memory.turns.tasks import Consumer
from heartkeep_memory.users.service import UserService
from heartkeep_memory.webhooks.lanes import LANES
from heartkeep_memory.webhooks.receiver import Receiver, open_receiver
from heartkeep_memory.webhooks.service import WebhookService

SWEEP_SECONDS = 3.0
POPULATION_SECONDS = 15.0
RECONNECT_SECONDS = 1.0
RELAY_SECONDS = 1.0
EXPIRY_SECONDS = 60.0


class MemoryService:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        file: SqliteFile | None,
        retrieval: RetrievalService,
        meanings: Meanings,
        streams: Streams | None,
        llm: Llm,
        receiver: Receiver | None,
    ) -> None:
        database, idle = store.database, timedelta(minutes=settings.session_idle_minutes)
        comparer = Comparer(store, meanings)
        self.store = store
        self.retrieval = retrieval
        self.users = UserService(store)
        self.retention = RetentionService(store)
        self.characters = CharacterService(database)
        self.risk = RiskService(store)
        self.reviews = ReviewService(database)
        self.stats = StatsService(database)
        self.cards = CardService(store, comparer, retrieval.relevant)
        self.affective = AffectiveService(store)
        self.sessions = SessionService(store, idle)
        self.forgetting = ForgettingService(store, retrieval, meanings, comparer)
        self.consolidator = Consolidator(store, meanings, retrieval, llm, settings)
        self.transfer = TransferService(store, retrieval, self.affective, comparer, self.consolidator)
        self.briefing = BriefingService(store, meanings)
        self.outreach = OutreachService(store, meanings)
        self.installation = InstallationService(database, retrieval.index_name, self.consolidator)
        self.consumer = Consumer(database, retrieval, self.affective)
        self.turns = TurnService(store, comparer, self.affective, self.consumer, self.consolidator.is_on, idle)
        self.relay = Relay(database, streams) if streams else None
        self.events = EventService(database, self.relay)
        self.webhooks = WebhookService(database, receiver, settings.webhook_events)
        self.purger = Purger(database, file, retrieval, self.affective)
        self.cataloguer = Cataloguer(store)
        store.followers.append(self.cataloguer.follow)
        # They finish in the opposite order, so events do not wait for a purge.
        store.followers += [self.purger.follow, self.events.follow, self.webhooks.follow, meanings.follow]
        store.followers.append(self.outreach.follow)
        self._streams = streams
        self._retention = timedelta(days=settings.event_retention_days)

    async def ready(self) -> None:
        await self.installation.config()
        await self.retrieval.ready()

    def workers(self) -> Iterator[Coroutine[Any, Any, object]]:
        if (streams := self._streams) and self.relay:
            yield every(RECONNECT_SECONDS, lambda: streams.consume(self.consumer.handle))
            yield every(RELAY_SECONDS, self.relay.drain)
        else:
            yield every(0, self.consumer.run)
        yield every(SWEEP_SECONDS, self.consumer.sweep)
        yield every(SWEEP_SECONDS, self.purger.sweep)
        yield every(SWEEP_SECONDS, self.purger.relearn)
        yield every(SWEEP_SECONDS, self.cataloguer.sweep)
        yield every(POPULATION_SECONDS, self.affective.refresh_population)
        yield every(SAVE_SECONDS, self.stats.save_own_tally)
        # These four refresh the gauges.
        yield every(SWEEP_SECONDS, self.reviews.refresh_gauges)
        yield every(SWEEP_SECONDS, self.installation.lag)
        yield every(SWEEP_SECONDS, self.installation.backlog)
        yield every(POPULATION_SECONDS, self.installation.status)
        yield every(EXPIRY_SECONDS, self.risk.drop_expired)
        yield every(EXPIRY_SECONDS, self.transfer.drop_old_jobs)
        yield every(EXPIRY_SECONDS, lambda: self.events.trim(utc_now() - self._retention))
        yield every(EXPIRY_SECONDS, lambda: self.webhooks.trim(utc_now() - self._retention))
        yield every(POPULATION_SECONDS, self.webhooks.measure)
        if sender := self.webhooks.sender:
            yield from (every(RECONNECT_SECONDS, partial(sender.run, lane)) for lane in LANES)
        if self.consolidator.is_on:
            yield self.consolidator.run()


@asynccontextmanager
async def open_service(settings: Settings) -> AsyncIterator[Memory]:
    async with open_memory(settings) as memory:
        try:
            async with AsyncExitStack() as stack:
                with metering(memory.stats.meter):
                    await stack.enter_async_context(running(*memory.workers()))
                yield memory
        finally:
            with suppress(Unavailable):
                await memory.stats.save_own_tally()


@asynccontextmanager
async def open_memory(settings: Settings) -> AsyncIterator[MemoryService]:
    """The service without its background work."""
    async with AsyncExitStack() as stack:
        if settings.database_url is None or settings.qdrant_url is None:
            stack.enter_context(_only_user_of(settings.data_dir))
        url = database_url(settings)
        is_sqlite = url.get_backend_name() == "sqlite"
        file = stack.enter_context(closing(SqliteFile(Path(str(url.database))))) if is_sqlite else None
        database = await stack.enter_async_context(open_database(settings))
        await upgrade(database)
        store = Store(database, await database.get_meta(INSTALLATION_KEY) or "")
        llm = Llm(settings)
        await llm.warm()
        streams = await stack.enter_async_context(open_streams(settings))
        meanings = Meanings(await asyncio.to_thread(load_network))
        retrieval = await stack.enter_async_context(open_retrieval(settings, database, meanings, llm))
        receiver = await stack.enter_async_context(open_receiver(settings))
        memory = MemoryService(settings, store, file, retrieval, meanings, streams, llm, receiver)
        await memory.events.resume()
        await memory.risk.open_missing_reviews()
        yield memory


async def migrate(settings: Settings) -> None:
    """Bring the schema up to date and stop, as a migration job does."""
    async with open_database(settings) as database:
        await upgrade(database)


@contextmanager
def _only_user_of(folder: Path) -> Iterator[None]:
    make_folder(folder)
    lock = FileLock(folder / "lock", timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise FolderInUse(
            f"Another Heartkeep is using the data folder {folder}. Stop it, or choose another with --data-dir."
        ) from None
    except OSError as error:
        raise Misconfigured(f"The data folder {folder} cannot be written: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()
