"""Check a whole file, and sort its records by user. Nothing is stored here."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

from heartkeep.contracts.base import JsonObject, utc_now
from heartkeep.contracts.transfer import ImportedSession
from heartkeep.contracts.users import UserSettings
from heartkeep.problems import Forbidden, Invalid
from heartkeep_gateway.access.callers import LATEST_AT, Caller
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.importing.files import parse_file
from heartkeep_gateway.importing.records import ConvertedRecord, ExportRecord, Record, SessionRecord
from heartkeep_gateway.importing.sessions import imported_session
from heartkeep_gateway.importing.speakers import UserNames, find_user

RECORDS_AT_A_STRETCH = 1000
SPEAKERS_NAMED = 5


@dataclass
class UserImport:
    user_id: str
    zone: ZoneInfo
    began_at: datetime
    exports: list[JsonObject] = field(default_factory=list)
    sessions: list[ImportedSession] = field(default_factory=list)
    known_names: Collection[str] = ()
    """What memory knows the user to be called."""
    overtaken: bool = False
    """They forgot something while the file was being checked, which may have been in it."""
    left_out: int = 0
    split: int = 0

    @property
    def size(self) -> int:
        return len(self.exports) + sum(len(session.texts) for session in self.sessions)


async def check_file(
    backend: Backend, caller: Caller, content: bytes, fallback_user: str | None = None
) -> list[UserImport]:
    """`fallback_user` gets the records that name no user.

    Whatever takes time for each record runs in a thread, so that a large file holds up no one's turn.
    """
    began_at = utc_now()
    if fallback_user is not None:
        caller.user(fallback_user)
    records = await asyncio.to_thread(parse_file, content, fallback_user)
    if fallback_user is None and caller.token_user is None:
        await asyncio.to_thread(_refuse_strays, records)
    imports: dict[str, UserImport] = {}
    sessions: defaultdict[str, dict[int, SessionRecord]] = defaultdict(dict)
    for number, record in enumerate(records, 1):
        with _naming_record(number, record):
            user_id = caller.user(record.user_id or fallback_user)
            if user_id not in imports:
                imports[user_id] = await _begin(backend, user_id, began_at)
            if isinstance(record, ExportRecord):
                await backend.memory.transfer.check_export(record.content)
                imports[user_id].exports.append(record.content)
            else:
                sessions[user_id][number] = record
        if number % RECORDS_AT_A_STRETCH == 0:
            await asyncio.sleep(0)
    await asyncio.to_thread(_add_sessions, imports, sessions)
    return list(imports.values())


async def _begin(backend: Backend, user_id: str, began_at: datetime) -> UserImport:
    settings = await backend.memory.users.settings(user_id) or UserSettings()
    return UserImport(
        user_id, ZoneInfo(settings.timezone), began_at, known_names=await backend.memory.transfer.own_names(user_id)
    )


def _add_sessions(imports: dict[str, UserImport], sessions: dict[str, dict[int, SessionRecord]]) -> None:
    latest = utc_now() + LATEST_AT
    for user_id, records in sessions.items():
        theirs = imports[user_id]
        _refuse_merging(records)
        names = _user_names(theirs, records.values())
        for number, record in records.items():
            if isinstance(record, ConvertedRecord):
                theirs.left_out, theirs.split = theirs.left_out + record.left_out, theirs.split + record.split
                if not record.messages:
                    continue
            with _naming_record(number, record):
                theirs.sessions.append(imported_session(record, names, theirs.zone, latest))


def _refuse_strays(records: Sequence[Record]) -> None:
    """Beside other people's, a row that has lost its user is not the default user's."""
    converted = [record for record in records if isinstance(record, ConvertedRecord)]
    stray = next((record for record in converted if record.user_id is None), None)
    if stray and any(record.user_id for record in converted):
        raise Invalid(f"{stray.place}: names no user, though others do; fill it in, or give a user_id for such ones")


def _refuse_merging(records: dict[int, SessionRecord]) -> None:
    """A file that tells its people apart by name alone would put them all into one memory."""
    names: set[str] = set()
    for number, record in records.items():
        if record.user_id is None and record.user_name:
            names.add(record.user_name.casefold())
        if len(names) > 1:
            raise Invalid(f"record {number}: user_name: differs from an earlier record's; give each a user_id")


def _user_names(theirs: UserImport, records: Collection[SessionRecord]) -> UserNames:
    speakers = [[message.name for message in record.messages or [] if message.role == "user"] for record in records]
    if any(isinstance(record, ConvertedRecord) for record in records):
        return _user_among(theirs, list(dict.fromkeys(name for names in speakers for name in names)))
    stated = {record.user_name for record in records if record.user_name}
    return find_user(speakers, theirs.user_id, stated, theirs.known_names)


def _user_among(theirs: UserImport, speakers: list[str | None]) -> UserNames:
    """Another product's file has no `user_name`, and importing it again could not mend whose its words are."""
    names = find_user([speakers], theirs.user_id, (), theirs.known_names)
    if speakers and not any(map(names.include, speakers)):
        listed = ", ".join(map(repr, speakers[:SPEAKERS_NAMED]))
        raise Invalid(
            f"none of the speakers ({listed}) is known to be the user {theirs.user_id!r}; "
            "replace the user's name in the file with 'me'"
        )
    return names


@contextmanager
def _naming_record(number: int, record: Record) -> Iterator[None]:
    place = record.place if isinstance(record, ConvertedRecord) else f"record {number}"
    try:
        yield
    except (Invalid, Forbidden) as problem:
        raise type(problem)(f"{place}: {problem.detail}") from None
