import asyncio
from datetime import datetime
from itertools import pairwise

from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.characters import character_of, space_of
from heartkeep.contracts.cues import SELF
from heartkeep.contracts.transfer import ImportCounts, ImportedSession, ReadText, TextToRead
from heartkeep.text.words import FUNCTION_WORDS, fold, words
from heartkeep_memory.affective.service import AffectiveService
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.cards.comparison import Comparer
from heartkeep_memory.consolidation.tasks import Consolidator
from heartkeep_memory.retrieval import RetrievalService
from heartkeep_memory.storage.activity import note_activity
from heartkeep_memory.storage.transaction import Store
from heartkeep_memory.transfer import exports, imports, queueing, repository, restoring

NAMES_READ = 100


class TransferService:
    def __init__(
        self,
        store: Store,
        retrieval: RetrievalService,
        affective: AffectiveService,
        comparer: Comparer,
        consolidator: Consolidator,
    ) -> None:
        self._comparer = comparer
        self._consolidator = consolidator
        self._store = store
        self._retrieval = retrieval
        self._affective = affective

    async def own_names(self, user_id: str) -> list[str]:
        """Any word of what they have said about who they are could be their name. Version 0.1.0 kept it apart."""
        async with self._store.read(user_id) as scope:
            named, described = [await cards.newest_facts(scope, NAMES_READ, kind) for kind in ("name", "me")]
        names = [card.value for card in named if card.subject == SELF and card.status == "current" and card.value]
        said = [words(card.quote or "") for card in described if card.by_user and card.status == "current"]
        single = [word for clause in said for word in clause if fold(word) not in FUNCTION_WORDS]
        return [*names, *single, *(" ".join(pair) for clause in said for pair in pairwise(clause))]

    async def queue(self, user_id: str, job_id: str, sessions: list[ImportedSession]) -> ImportCounts:
        async with self._store.transaction(user_id, create=True) as transaction:
            await note_activity(transaction)
            return await queueing.queue(transaction, job_id, sessions)

    async def unread(self, user_id: str, job_id: str, limit: int) -> list[TextToRead]:
        async with self._store.read(user_id) as scope:
            return await repository.unread(scope, job_id, limit)

    async def store(self, user_id: str, read: list[ReadText]) -> ImportCounts:
        async with self._store.read(user_id) as scope:
            told = await imports.to_compare(scope, read)
        comparison = await self._comparer.compare(user_id, told)
        consolidates = await self._consolidator.config() is not None
        async with self._store.transaction(user_id) as transaction:
            await note_activity(transaction)
            return await imports.store(transaction, read, comparison, consolidates)

    async def make_searchable(self, user_id: str) -> None:
        for space in await self._store.spaces(user_id):
            await self._retrieval.index_pending(space)

    async def jobs_queued_before(self, before: datetime) -> list[tuple[str, str]]:
        return await repository.jobs_queued_before(self._store.database, before)

    async def export(self, user_id: str) -> JsonObject:
        shared, *own = await self._store.spaces(user_id)
        export = await self._export(shared)
        export.characters = {str(character_of(space)): await self._export(space) for space in own}
        return await asyncio.to_thread(export.model_dump, mode="json")

    async def _export(self, space: str) -> exports.Export:
        await self._affective.learn(space)
        async with self._store.transaction(space) as transaction:
            return await exports.export(transaction)

    async def check_export(self, export: JsonObject) -> None:
        await asyncio.to_thread(exports.parse, export)

    async def restore(self, export: JsonObject) -> ImportCounts:
        source = await asyncio.to_thread(exports.parse, export)
        async with self._store.transaction(source.user_id, create=True) as transaction:
            await note_activity(transaction)
            counts = await restoring.restore(transaction, source)
        for character, own in source.characters.items():
            async with self._store.transaction(space_of(source.user_id, character), create=True) as transaction:
                more = await restoring.restore(transaction, own)
            counts.sessions += more.sessions
            counts.memories += more.memories
            counts.skipped += more.skipped
        return counts
