"""Finding the right memory: the vector index, ranking, the relevance gate and direct questions."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from heartkeep.runtime.background import every, running
from heartkeep.runtime.encoder import load_encoder
from heartkeep.runtime.llm import Llm
from heartkeep.runtime.settings import Settings
from heartkeep_memory.meanings.cache import Meanings
from heartkeep_memory.retrieval.cache import CorpusCache
from heartkeep_memory.retrieval.index import VectorIndex
from heartkeep_memory.retrieval.indexer import Indexer
from heartkeep_memory.retrieval.service import RetrievalService
from heartkeep_memory.storage.database import Database, make_folder

__all__ = ["RetrievalService", "open_retrieval"]

INDEX_FOLDER = "index"
REPAIR_SECONDS = 3
STALE_CACHE_SECONDS = 60


@asynccontextmanager
async def open_retrieval(
    settings: Settings, database: Database, meanings: Meanings, llm: Llm
) -> AsyncIterator[RetrievalService]:
    """The database must already have its tables."""
    encoder = await asyncio.to_thread(load_encoder, settings.encoder)
    index = await asyncio.to_thread(_open_index, settings, encoder.dimensions)
    try:
        indexer, cache = Indexer(database, index, encoder), CorpusCache(database, encoder)
        await indexer.repair()
        async with running(_keep_repaired(indexer), every(STALE_CACHE_SECONDS, cache.drop_stale)):
            yield RetrievalService(database, indexer, cache, encoder, meanings, llm)
    finally:
        await index.close()


async def _keep_repaired(indexer: Indexer) -> None:
    await asyncio.sleep(REPAIR_SECONDS)
    await every(REPAIR_SECONDS, indexer.repair)


def _open_index(settings: Settings, dimensions: int) -> VectorIndex:
    # Only the one in use is imported: qdrant-client alone takes seconds.
    if settings.qdrant_url:
        from heartkeep_memory.retrieval.qdrant_server import ServerIndex, connect

        return ServerIndex(connect(settings.qdrant_url, settings.qdrant_api_key), dimensions)
    from heartkeep_memory.retrieval.qdrant_edge import EdgeIndex

    make_folder(settings.data_dir)
    return EdgeIndex(settings.data_dir / INDEX_FOLDER, dimensions)
