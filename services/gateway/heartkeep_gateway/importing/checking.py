"""Check a whole file, and sort its records by user. Nothing is stored here."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import NamedTuple
from zoneinfo import ZoneInfo

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.transfer import PackedExport
from heartkeep.contracts.users import UserSettings
from heartkeep.problems import Forbidden, Invalid
from heartkeep.runtime.pacing import off_the_loop
from heartkeep_gateway.access.callers import LATEST_AT, Caller
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.importing.files import parse_file
from heartkeep_gateway.importing.records import ConvertedRecord, ExportRecord, Record, SessionRecord
from heartkeep_gateway.importing.sessions import Session, imported_session
from heartkeep_gateway.importing.speakers import UserNames, find_user
from heartkeep_gateway.importing.spool import Spool, sorted_by

USERS_AT_ONCE = 500
SPEAKERS_NAMED = 5


class UserImport(NamedTuple):
    user_id: str
    sessions: Spool[Session]
    """Oldest first."""


@dataclass
class CheckedFile:
    began_at: datetime
    user_ids: list[str] = field(default_factory=list)
    imports: Spool[UserImport] = field(default_factory=Spool)
    """One for each user."""
    exports: dict[str, list[PackedExport]] = field(default_factory=lambda: defaultdict(list))
    total: int = 0
    left_out: int = 0
    split: int = 0


class _Known(NamedTuple):
    """What memory knows of a user."""

    timezone: str = UserSettings().timezone
    names: Collection[str] = ()


class _Numbered(NamedTuple):
    user: int
    """Their place among the file's users."""
    number: int
    record: Record


async def check_file(backend: Backend, caller: Caller, content: bytes, fallback_user: str | None = None) -> CheckedFile:
    """`fallback_user` gets the records that name no user."""
    file = CheckedFile(utc_now())
    if fallback_user is not None:
        caller.user(fallback_user)
    records = await off_the_loop(parse_file, content, fallback_user)
    del content
    if fallback_user is None and caller.token_user is None:
        await off_the_loop(_refuse_strays, records)
    exports: list[tuple[str, int, ExportRecord]] = []
    by_user = await off_the_loop(_by_user, file, records, exports, caller, fallback_user)
    for user_id, number, record in exports:
        with _naming_record(number, record):
            await backend.memory.transfer.check_export(record.content)
        file.exports[user_id].append(record.content)
    file.total = len(exports)
    for start in range(0, len(file.user_ids), USERS_AT_ONCE):
        user_ids = file.user_ids[start : start + USERS_AT_ONCE]
        known = {
            user_id: _Known(timezone, await backend.memory.transfer.own_names(user_id))
            for user_id, timezone in (await backend.memory.transfer.timezones(user_ids)).items()
        }
        await off_the_loop(file.imports.extend, _imports(file, user_ids, by_user, known))
    return file


def _by_user(
    file: CheckedFile,
    records: Spool[Record],
    exports: list[tuple[str, int, ExportRecord]],
    caller: Caller,
    fallback_user: str | None,
) -> Iterator[Iterator[_Numbered]]:
    """Each user's records, in the order of `file.user_ids`, which it fills in, as it does `exports`."""
    places: dict[str, int] = {}

    def numbered() -> Iterator[_Numbered]:
        for number, record in enumerate(records.drained(), 1):
            with _naming_record(number, record):
                user_id = caller.user(record.user_id or fallback_user)
            if isinstance(record, ExportRecord):
                exports.append((user_id, number, record))
            yield _Numbered(places.setdefault(user_id, len(places)), number, record)

    in_order = sorted_by(numbered(), lambda one: one.user)
    file.user_ids = list(places)
    return (theirs for _, theirs in groupby(in_order, lambda one: one.user))


def _imports(
    file: CheckedFile, user_ids: list[str], by_user: Iterator[Iterator[_Numbered]], known: Mapping[str, _Known]
) -> Iterator[UserImport]:
    for user_id, theirs in zip(user_ids, by_user, strict=False):
        records = Spool((number, record) for _, number, record in theirs if isinstance(record, SessionRecord))
        sessions = _sessions(file, user_id, records, known.get(user_id, _Known()))
        yield UserImport(user_id, Spool(sorted_by(sessions, lambda session: session.head.at)))


def _sessions(
    file: CheckedFile, user_id: str, records: Spool[tuple[int, SessionRecord]], known: _Known
) -> Iterator[Session]:
    names = _user_names(user_id, _unmerged(records), known.names)
    zone, latest = ZoneInfo(known.timezone), utc_now() + LATEST_AT
    for number, record in records.drained():
        if isinstance(record, ConvertedRecord):
            file.left_out, file.split = file.left_out + record.left_out, file.split + record.split
            if not record.messages:
                continue
        with _naming_record(number, record):
            session = imported_session(record, names, zone, latest)
        file.total += len(session.texts)
        if session.texts:
            yield session


def _refuse_strays(records: Iterable[Record]) -> None:
    """Beside other people's, a row that has lost its user is not the default user's."""
    stray, names_a_user = None, False
    for record in records:
        if not isinstance(record, ConvertedRecord):
            return
        stray = stray or (None if record.user_id else record.place)
        names_a_user = names_a_user or bool(record.user_id)
        if stray and names_a_user:
            raise Invalid(f"{stray}: names no user, though others do; fill it in, or give a user_id for such ones")


def _unmerged(records: Iterable[tuple[int, SessionRecord]]) -> Iterator[SessionRecord]:
    """A file that tells its people apart by name alone would put them all into one memory."""
    names: set[str] = set()
    for number, record in records:
        if record.user_id is None and record.user_name:
            names.add(record.user_name.casefold())
        if len(names) > 1:
            raise Invalid(f"record {number}: user_name: differs from an earlier record's; give each a user_id")
        yield record


def _user_names(user_id: str, records: Iterable[SessionRecord], known_names: Collection[str]) -> UserNames:
    casts: dict[tuple[str | None, ...], None] = {}
    stated, is_converted = set(), False
    for record in records:
        casts[tuple(dict.fromkeys(message.name for message in record.messages or () if message.role == "user"))] = None
        stated |= {record.user_name} if record.user_name else set()
        is_converted = isinstance(record, ConvertedRecord)
    if is_converted:
        return _user_among(user_id, list(dict.fromkeys(name for cast in casts for name in cast)), known_names)
    return find_user(casts, user_id, stated, known_names)


def _user_among(user_id: str, speakers: list[str | None], known_names: Collection[str]) -> UserNames:
    """Another product's file has no `user_name`, and importing it again could not mend whose its words are."""
    names = find_user([speakers], user_id, (), known_names)
    if speakers and not any(map(names.include, speakers)):
        listed = ", ".join(map(repr, speakers[:SPEAKERS_NAMED]))
        raise Invalid(
            f"none of the speakers ({listed}) is known to be the user {user_id!r}; "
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
