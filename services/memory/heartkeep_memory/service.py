"""Starting and stopping the memory service."""

from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from heartkeep.contracts.services import Memory
from heartkeep.problems import FolderInUse, Misconfigured
from heartkeep.runtime.background import every, running
from heartkeep.runtime.llm import Llm
from heartkeep.runtime.settings import Settings
from heartkeep.runtime.streams import Streams
from heartkeep_memory.forgetting.purge import Store
from heartkeep_memory.memory import SqlMemory
from heartkeep_memory.retrieval import open_retrieval
from heartkeep_memory.storage.database import make_folder, open_database
from heartkeep_memory.storage.migrations import upgrade

SWEEP_SECONDS = 3.0
POPULATION_SECONDS = 15.0
RECONNECT_SECONDS = 1.0


@asynccontextmanager
async def open_service(settings: Settings, streams: Streams) -> AsyncIterator[Memory]:
    async with open_memory(settings) as memory:
        workers = [
            every(RECONNECT_SECONDS, lambda: streams.consume(memory.consumer.handle)),
            every(SWEEP_SECONDS, memory.consumer.sweep),
            every(POPULATION_SECONDS, memory.refresh_population),
            every(POPULATION_SECONDS, memory.status),  # refreshes the gauges
        ]
        if settings.llm_extraction and settings.allowed_models:
            workers.append(memory.extractor.run())
        async with running(*workers):
            yield memory


@asynccontextmanager
async def open_memory(settings: Settings) -> AsyncIterator[SqlMemory]:
    """The service without its background work."""
    async with AsyncExitStack() as stack:
        if settings.database_url is None or settings.qdrant_url is None:
            stack.enter_context(_only_user_of(settings.data_dir))
        database = await stack.enter_async_context(open_database(settings))
        await upgrade(database)
        llm = Llm(settings)
        await llm.warm()
        retrieval = await stack.enter_async_context(open_retrieval(settings, database, llm))
        yield SqlMemory(settings, Store(database, retrieval), llm)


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
