import asyncio
from datetime import datetime

from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.cues import SELF
from heartkeep.contracts.transfer import ImportCounts, ImportedSession, ReadText, TextToRead
from heartkeep_memory.affective.service import AffectiveService
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.retrieval import RetrievalService
from heartkeep_memory.storage.transaction import Store
from heartkeep_memory.transfer import exports, imports, queueing, repository, restoring

NAMES_READ = 100


class TransferService:
    def __init__(self, store: Store, retrieval: RetrievalService, affective: AffectiveService) -> None:
        self._store = store
        self._retrieval = retrieval
        self._affective = affective

    async def own_names(self, user_id: str) -> list[str]:
        async with self._store.read(user_id) as scope:
            names = await cards.newest_facts(scope, NAMES_READ, "name")
        return [card.value for card in names if card.subject == SELF and card.status == "current" and card.value]

    async def queue(self, user_id: str, job_id: str, sessions: list[ImportedSession]) -> ImportCounts:
        async with self._store.transaction(user_id, create=True) as transaction:
            return await queueing.queue(transaction, job_id, sessions)

    async def unread(self, user_id: str, job_id: str, limit: int) -> list[TextToRead]:
        async with self._store.read(user_id) as scope:
            return await repository.unread(scope, job_id, limit)

    async def store(self, user_id: str, read: list[ReadText]) -> ImportCounts:
        async with self._store.transaction(user_id) as transaction:
            return await imports.store(transaction, read)

    async def make_searchable(self, user_id: str) -> None:
        await self._retrieval.index_pending(user_id)

    async def jobs_queued_before(self, before: datetime) -> list[tuple[str, str]]:
        return await repository.jobs_queued_before(self._store.database, before)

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
            return await restoring.restore(transaction, source)
