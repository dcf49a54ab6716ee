"""The memory service: its features wired together, started and stopped."""

from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from datetime import timedelta
from pathlib import Path

from filelock import FileLock, Timeout

from heartkeep.contracts.services import Memory
from heartkeep.problems import FolderInUse, Misconfigured
from heartkeep.runtime.background import every, running
from heartkeep.runtime.llm import Llm
from heartkeep.runtime.settings import Settings
from heartkeep.runtime.streams import Streams
from heartkeep_memory.affective.service import AffectiveService
from heartkeep_memory.cards.service import CardService
from heartkeep_memory.extraction.tasks import Extractor
from heartkeep_memory.forgetting.purge import Purger
from heartkeep_memory.forgetting.service import ForgettingService
from heartkeep_memory.installation.service import InstallationService
from heartkeep_memory.outreach.service import OutreachService
from heartkeep_memory.retrieval import RetrievalService, open_retrieval
from heartkeep_memory.sessions.service import SessionService
from heartkeep_memory.storage.database import make_folder, open_database
from heartkeep_memory.storage.migrations import upgrade
from heartkeep_memory.storage.transaction import Store
from heartkeep_memory.transfer.service import TransferService
from heartkeep_memory.turns.service import TurnService
from heartkeep_memory.turns.tasks import Consumer
from heartkeep_memory.users.service import UserService

SWEEP_SECONDS = 3.0
POPULATION_SECONDS = 15.0
RECONNECT_SECONDS = 1.0


class MemoryService:
    def __init__(self, settings: Settings, store: Store, retrieval: RetrievalService, llm: Llm) -> None:
        idle = timedelta(minutes=settings.session_idle_minutes)
        self.store = store
        self.retrieval = retrieval
        self.users = UserService(store)
        self.cards = CardService(store)
        self.affective = AffectiveService(store)
        self.sessions = SessionService(store, idle)
        self.forgetting = ForgettingService(store)
        self.extractor = Extractor(store, llm, settings)
        self.turns = TurnService(store, self.affective, self.extractor, idle)
        self.transfer = TransferService(store, retrieval, self.affective)
        self.outreach = OutreachService(store)
        self.installation = InstallationService(store.database, retrieval.index_name)
        self.consumer = Consumer(store.database, retrieval, self.affective)
        self.purger = Purger(store.database, retrieval)
        store.followers.append(self.purger.follow)

    async def ready(self) -> None:
        await self.installation.config()
        await self.retrieval.ready()


@asynccontextmanager
async def open_service(settings: Settings, streams: Streams) -> AsyncIterator[Memory]:
    async with open_memory(settings) as memory:
        workers = [
            every(RECONNECT_SECONDS, lambda: streams.consume(memory.consumer.handle)),
            every(SWEEP_SECONDS, memory.consumer.sweep),
            every(SWEEP_SECONDS, memory.purger.sweep),
            every(POPULATION_SECONDS, memory.affective.refresh_population),
            every(POPULATION_SECONDS, memory.installation.status),  # refreshes the gauges
        ]
        if memory.extractor.is_on:
            workers.append(memory.extractor.run())
        async with running(*workers):
            yield memory


@asynccontextmanager
async def open_memory(settings: Settings) -> AsyncIterator[MemoryService]:
    """The service without its background work."""
    async with AsyncExitStack() as stack:
        if settings.database_url is None or settings.qdrant_url is None:
            stack.enter_context(_only_user_of(settings.data_dir))
        database = await stack.enter_async_context(open_database(settings))
        await upgrade(database)
        llm = Llm(settings)
        await llm.warm()
        retrieval = await stack.enter_async_context(open_retrieval(settings, database, llm))
        yield MemoryService(settings, Store(database), retrieval, llm)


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
