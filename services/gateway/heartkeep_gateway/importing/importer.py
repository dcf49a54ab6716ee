"""Check a whole file, and only then store it."""

import asyncio
import uuid
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

from heartkeep.contracts.base import JsonObject, utc_now
from heartkeep.contracts.transfer import ImportCounts, ImportedSession, ImportJob
from heartkeep.contracts.users import UserSettings
from heartkeep.problems import Conflict, Forbidden, Invalid
from heartkeep_gateway.access.callers import LATEST_AT, Caller
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.erasure import erasure_key
from heartkeep_gateway.importing.batches import batches
from heartkeep_gateway.importing.records import ExportRecord, Record, SessionRecord, parse_file

RECORDS_AT_A_STRETCH = 1000


@dataclass
class UserImport:
    user_id: str
    zone: ZoneInfo
    last_erasure: str | None
    exports: list[JsonObject] = field(default_factory=list)
    sessions: list[ImportedSession] = field(default_factory=list)

    @property
    def size(self) -> int:
        return len(self.exports) + sum(len(session.texts) for session in self.sessions)


async def check_file(backend: Backend, caller: Caller, content: bytes) -> list[UserImport]:
    """Whatever takes time for each record runs in a thread, so that a large file holds up no one's turn."""
    records = await asyncio.to_thread(parse_file, content)
    imports: dict[str, UserImport] = {}
    for number, record in enumerate(records, 1):
        with _naming_record(number):
            user_id = caller.user(record.user_id)
            if user_id not in imports:
                imports[user_id] = await _begin(backend, user_id)
            if isinstance(record, ExportRecord):
                await backend.memory.check_export(record.content)
                imports[user_id].exports.append(record.content)
        if number % RECORDS_AT_A_STRETCH == 0:
            await asyncio.sleep(0)
    await asyncio.to_thread(_add_sessions, imports, records, caller)
    return list(imports.values())


async def _begin(backend: Backend, user_id: str) -> UserImport:
    last_erasure = await backend.coordination.get(erasure_key(user_id))
    settings = await backend.memory.settings(user_id) or UserSettings()
    return UserImport(user_id, ZoneInfo(settings.timezone), last_erasure)


def _add_sessions(imports: dict[str, UserImport], records: list[Record], caller: Caller) -> None:
    for number, record in enumerate(records, 1):
        if isinstance(record, SessionRecord):
            theirs = imports[caller.user(record.user_id)]
            with _naming_record(number):
                theirs.sessions.append(_dated(record, theirs.zone))


@contextmanager
def _naming_record(number: int) -> Iterator[None]:
    try:
        yield
    except (Invalid, Forbidden) as problem:
        raise type(problem)(f"record {number}: {problem.detail}") from None


def new_job(imports: list[UserImport]) -> ImportJob:
    return ImportJob(job_id=uuid.uuid4().hex, users=len(imports), total=sum(theirs.size for theirs in imports))


async def store(backend: Backend, imports: list[UserImport], job: ImportJob) -> None:
    """Adds to `job` as it goes."""
    for theirs in imports:
        for export in theirs.exports:
            async with _unless_erased(backend, theirs):
                _count(job, await backend.memory.restore(export), 1)
        for batch in batches(sorted(theirs.sessions, key=lambda session: session.at)):
            await _read(backend, batch)
            async with _unless_erased(backend, theirs):
                counts = await backend.memory.import_sessions(theirs.user_id, batch)
            _count(job, counts, sum(len(session.texts) for session in batch))


def _dated(record: SessionRecord, zone: ZoneInfo) -> ImportedSession:
    at = record.timestamp if record.timestamp.tzinfo else record.timestamp.replace(tzinfo=zone)
    if at > utc_now() + LATEST_AT:
        raise Invalid(f"timestamp: {at.isoformat()} is more than a day ahead")
    return record.session(at.astimezone(ZoneInfo("UTC")))


async def _read(backend: Backend, batch: list[ImportedSession]) -> None:
    texts = [text for session in batch for text in session.texts if text.part != "assistant"]
    for text, perceived in zip(texts, await backend.perception.read([text.text for text in texts]), strict=True):
        text.perceived = perceived


@asynccontextmanager
async def _unless_erased(backend: Backend, theirs: UserImport) -> AsyncIterator[None]:
    async with backend.coordination.lock(theirs.user_id):
        if await backend.coordination.get(erasure_key(theirs.user_id)) not in (None, theirs.last_erasure):
            raise Conflict("the user was erased during the import, so the rest of it was dropped")
        yield


def _count(job: ImportJob, counts: ImportCounts, done: int) -> None:
    job.sessions += counts.sessions
    job.memories += counts.memories
    job.skipped += counts.skipped
    job.done += done
