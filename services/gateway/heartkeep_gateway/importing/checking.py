"""Check a whole file, and sort its records by user. Nothing is stored here."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

from heartkeep.contracts.base import JsonObject, utc_now
from heartkeep.contracts.transfer import ImportedSession
from heartkeep.contracts.users import UserSettings
from heartkeep.problems import Forbidden, Invalid
from heartkeep_gateway.access.callers import LATEST_AT, Caller
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.erasure import erasure_key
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


def _dated(record: SessionRecord, zone: ZoneInfo) -> ImportedSession:
    at = record.timestamp if record.timestamp.tzinfo else record.timestamp.replace(tzinfo=zone)
    if at > utc_now() + LATEST_AT:
        raise Invalid(f"timestamp: {at.isoformat()} is more than a day ahead")
    return record.session(at.astimezone(ZoneInfo("UTC")))
