import asyncio

from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.transfer import ImportCounts, ImportedSession
from heartkeep_memory.affective.service import AffectiveService
from heartkeep_memory.retrieval import RetrievalService
from heartkeep_memory.storage.transaction import Store
from heartkeep_memory.transfer import exports, imports


class TransferService:
    def __init__(self, store: Store, retrieval: RetrievalService, affective: AffectiveService) -> None:
        self._store = store
        self._retrieval = retrieval
        self._affective = affective

    async def import_sessions(self, user_id: str, sessions: list[ImportedSession]) -> ImportCounts:
        counts = await imports.import_sessions(self._store, user_id, sessions)
        await self._retrieval.index_pending(user_id)
        return counts

    async def export(self, user_id: str) -> JsonObject:
        await self._affective.learn(user_id)
        async with self._store.transaction(user_id) as transaction:
            export = await exports.export(transaction)
        return await asyncio.to_thread(export.model_dump, mode="json")

    async def check_export(self, export: JsonObject) -> None:
        await asyncio.to_thread(exports.parse, export)

    async def restore(self, export: JsonObject) -> ImportCounts:
        source = await asyncio.to_thread(exports.parse, export)
        async with self._store.transaction(source.user_id, create=True) as transaction:
            counts = await exports.restore(transaction, source)
        await self._retrieval.index_pending(source.user_id)
        return counts
