import asyncio
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any

from heartkeep.contracts.base import JsonObject, utc_now
from heartkeep.contracts.characters import character_of, owner_of
from heartkeep.contracts.cues import SELF
from heartkeep.contracts.transfer import ImportedSession, ImportJob, ImportStep, PackedExport, ReadText
from heartkeep.text.words import FUNCTION_WORDS, fold, words
from heartkeep_memory.affective.service import AffectiveService
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.cards.comparison import Comparer
from heartkeep_memory.consolidation.tasks import Consolidator
from heartkeep_memory.retrieval import RetrievalService
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.activity import note_activity
from heartkeep_memory.storage.transaction import Store
from heartkeep_memory.transfer import exports, imports, queueing, repository, restorer
from heartkeep_memory.transfer.export_parts import spaces_in

NAMES_READ = 100
KEPT = timedelta(days=1)
PUT_OFF = timedelta(minutes=1)
ALL_ERASED = "the user was erased during the import, so the rest of it was dropped"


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

    async def timezones(self, user_ids: list[str]) -> dict[str, str]:
        return await repository.timezones(self._store.database, user_ids)

    async def own_names(self, user_id: str) -> list[str]:
        """Any word of what they have said about who they are could be their name. Version 0.1.0 kept it apart."""
        async with self._store.read(user_id) as scope:
            named, described = [await cards.newest_facts(scope, NAMES_READ, kind) for kind in ("name", "me")]
        names = [card.value for card in named if card.subject == SELF and card.status == "current" and card.value]
        said = [words(card.quote or "") for card in described if card.by_user and card.status == "current"]
        single = [word for clause in said for word in clause if fold(word) not in FUNCTION_WORDS]
        return [*names, *single, *(" ".join(pair) for clause in said for pair in pairwise(clause))]

    async def check_export(self, export: PackedExport) -> None:
        for space in spaces_in(export):
            await space.check()

    async def begin(self, job: ImportJob, token_user: str | None, began_at: datetime) -> None:
        await repository.add_job(self._store.database, job, token_user, began_at)

    async def queue(self, user_id: str, job_id: str, step: int, sessions: list[ImportedSession]) -> None:
        async with self._store.transaction(user_id, create=True) as transaction:
            await note_activity(transaction)
            if await repository.take_step(transaction, job_id, step):
                counts = await queueing.queue(transaction, job_id, sessions)
                answers = sum(not text.becomes_a_card for session in sessions for text in session.texts)
                done = counts.skipped + answers
                await repository.count(transaction, job_id, sessions=counts.sessions, skipped=counts.skipped, done=done)

    async def stage_export(self, job_id: str, step: int, export: PackedExport) -> None:
        await restorer.stage(self._store, job_id, step, export)

    async def restore_next(self, user_id: str) -> bool:
        return await restorer.restore_next(self._store, user_id)

    async def accept(self, job_id: str, refusal: str | None) -> None:
        reopened = {"due_at": utc_now(), "ended_at": None, "error": None}
        await repository.change_job(self._store.database, job_id, refusal=refusal, **reopened)

    async def due_jobs(self) -> list[str]:
        return await repository.due_jobs(self._store.database, utc_now())

    async def next_step(self, job_id: str) -> ImportStep | None:
        if user_id := await repository.user_restoring(self._store.database, job_id):
            return ImportStep(user_id=user_id)
        while user_id := await repository.user_with_unread(self._store.database, job_id):
            async with self._store.read(user_id) as scope:
                if texts := await repository.unread(scope, job_id):
                    return ImportStep(user_id=user_id, texts=texts)
        return None

    async def store(self, user_id: str, job_id: str, read: list[ReadText]) -> None:
        async with self._store.read(user_id) as scope:
            told = await imports.to_compare(scope, read)
        comparison = await self._comparer.compare(user_id, told)
        consolidates = await self._consolidator.config() is not None
        async with self._store.transaction(user_id) as transaction:
            await note_activity(transaction)
            stored = await imports.store(transaction, read, comparison, consolidates)
            await repository.count(transaction, job_id, **stored._asdict())

    async def make_searchable(self, user_id: str) -> None:
        await self._retrieval.index_pending(user_id)

    async def finish(self, job_id: str) -> None:
        database = self._store.database
        job = await repository.find_job(database, job_id)
        if job is None or job.due_at is None or await self.next_step(job_id):
            return
        report = _report(job)
        user_ids = set(report.user_ids)
        if await self._retrieval.index_some(lambda space: owner_of(space) in user_ids):
            return
        report.erased_user_ids = await tombstones.erased_since(database, report.user_ids, job.began_at)
        is_all_erased = bool(user_ids) and len(report.erased_user_ids) == len(user_ids)
        await repository.end_job(database, job, report, ALL_ERASED if is_all_erased else job.refusal)

    async def put_off(self, job_id: str, error: str) -> None:
        await repository.put_off(self._store.database, job_id, utc_now() + PUT_OFF, error)

    async def job(self, job_id: str, token_user: str | None) -> ImportJob | None:
        job = await repository.find_job(self._store.database, job_id)
        return _report(job) if job and token_user in (None, job.token_user) else None

    async def drop(self, job_id: str) -> None:
        await repository.drop_job(self._store.database, job_id)

    async def drop_old_jobs(self) -> None:
        await repository.drop_jobs_ended_before(self._store.database, utc_now() - KEPT)

    async def export(self, user_id: str) -> JsonObject:
        shared, *own = await self._store.spaces(user_id)
        export = await self._export(shared)
        export.characters = {str(character_of(space)): await self._export(space) for space in own}
        return await asyncio.to_thread(export.model_dump, mode="json")

    async def _export(self, space: str) -> exports.Export:
        await self._affective.learn(space)
        async with self._store.transaction(space) as transaction:
            return await exports.export(transaction)


def _report(job: Any) -> ImportJob:
    report = ImportJob.model_validate(job.report or {"job_id": job.id})
    status = "failed" if job.error else "running" if job.ended_at is None else "done"
    counts = {name: getattr(job, name) for name in repository.COUNTS}
    done = report.total if status == "done" else min(job.done, report.total)
    return report.model_copy(update=counts | {"status": status, "error": job.error, "done": done})
