from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Table, Update, func, select

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.cues import Earlier
from heartkeep.contracts.transfer import ImportJob, TextToRead
from heartkeep.contracts.users import UserSettings
from heartkeep_memory.storage import tables
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.records import (
    CheckInRecord,
    ImportedTurn,
    Record,
    SessionRecord,
    StoredCard,
    StoredTurn,
    UnreadText,
)
from heartkeep_memory.storage.scope import Scope, among, as_dicts, mine
from heartkeep_memory.storage.tables import import_files, import_jobs, unread_texts, unrestored_parts
from heartkeep_memory.storage.transaction import Transaction

LOOKED_BACK = 6
EARLIER_MESSAGES = 2
READ_AT_ONCE = 16
CHARACTERS_AT_ONCE = 4000
COUNTS = ("sessions", "memories", "skipped", "done")
SILENCE = timedelta(seconds=15)
"""After this long, what a job has queued is read, although more may yet come."""
INTERRUPTED = "the gateway stopped before it had all of the file; send it again, and only what is missing will be added"

Item = TypeVar("Item", SessionRecord, StoredTurn, ImportedTurn, StoredCard, CheckInRecord)

_TABLES: dict[type[Record], Table] = {
    SessionRecord: tables.sessions,
    StoredTurn: tables.turns,
    ImportedTurn: tables.imported_turns,
    StoredCard: tables.cards,
    CheckInRecord: tables.check_ins,
}
_UNSTAGE = unrestored_parts.delete().where(mine(unrestored_parts))


async def every(scope: Scope, shape: type[Item]) -> list[Item]:
    table = _TABLES[shape]
    found = await scope.execute(select(*table.c[tuple(shape.model_fields)]).where(mine(table)))
    return [shape.model_validate(row) for row in as_dicts(found)]


async def absent(scope: Scope, items: Sequence[Item]) -> list[Item]:
    """Those whose ids the user does not have."""
    if not items:
        return []
    table = _TABLES[type(items[0])]
    rows = await scope.among(select(table.c.id).where(mine(table), among(table.c.id)), [item.id for item in items])
    stored = {row.id for row in rows}
    return [item for item in items if item.id not in stored]


async def request_ids(scope: Scope, turns: Sequence[StoredTurn]) -> set[str]:
    """Those of theirs that the user has used."""
    column = tables.turns.c.request_id
    used = select(column).where(mine(tables.turns), column.is_not(None), among(column))
    return {row.request_id for row in await scope.among(used, [turn.request_id for turn in turns if turn.request_id])}


async def add(
    transaction: Transaction,
    sessions: Sequence[SessionRecord],
    turns: Sequence[StoredTurn],
    check_ins: Sequence[CheckInRecord],
) -> None:
    now, pools = utc_now(), not transaction.user.demo
    rows = [dict(turn, pooled_at=min(turn.at, now) if pools and turn.reward is not None else None) for turn in turns]
    await transaction.insert_missing(tables.sessions, [dict(session) for session in sessions])
    await transaction.insert_missing(tables.turns, rows)
    await transaction.insert_missing(tables.check_ins, [dict(check_in) for check_in in check_ins])


async def add_imported(scope: Scope, turns: Sequence[ImportedTurn]) -> None:
    if not turns:
        return
    first = await _last_number(scope, tables.imported_turns) + 1
    rows = [dict(turn, number=number) for number, turn in enumerate(turns, first)]
    await scope.insert_missing(tables.imported_turns, rows)


async def queue(scope: Scope, job_id: str, texts: Sequence[UnreadText]) -> None:
    """A text that another job queued becomes this one's."""
    job = {"job_id": job_id, "queued_at": utc_now()}
    insert = scope.database.insert(unread_texts).on_conflict_do_update(index_elements=["user_id", "id"], set_=job)
    first = await _last_number(scope, unread_texts) + 1
    await scope.insert(insert, [dict(text, number=number) | job for number, text in enumerate(texts, first)])


async def unread(scope: Scope, job_id: str) -> list[TextToRead]:
    """The next to be stored together: always the same ones, so that a kill changes nothing that comes of them."""
    query = select(unread_texts.c.id, unread_texts.c.message).where(mine(unread_texts), unread_texts.c.job_id == job_id)
    found, characters = [], 0
    for row in await scope.execute(query.order_by(unread_texts.c.number).limit(READ_AT_ONCE)):
        if characters < CHARACTERS_AT_ONCE:
            found.append(row)
        characters += len(row.message)
    before = await turns_before(scope, [row.id for row in found])
    return [TextToRead(id=row.id, text=row.message, before=_as_context(before.get(row.id, []))) for row in found]


async def turns_before(scope: Scope, ids: Sequence[str]) -> dict[str, list[Any]]:
    """For each imported message, its speaker's latest turns in that session, oldest first."""
    table = tables.imported_turns
    query = select(*table.c["id", "number", "session_id", "speaker", "message", "response"]).where(mine(table))
    turns = await scope.among(query.where(among(table.c.id)), ids)
    wanted = {number for turn in turns for number in range(turn.number - LOOKED_BACK, turn.number)}
    by_number = {row.number: row for row in await scope.among(query.where(among(table.c.number)), sorted(wanted))}

    def before(turn: Any) -> list[Any]:
        near = filter(None, map(by_number.get, range(turn.number - LOOKED_BACK, turn.number)))
        theirs = (row for row in near if row.session_id == turn.session_id)
        return [row for row in theirs if row.speaker == turn.speaker or not row.message][-EARLIER_MESSAGES:]

    return {turn.id: before(turn) for turn in turns}


def _as_context(turns: Sequence[Any]) -> list[Earlier]:
    answer = [Earlier(text=turn.response, from_companion=True) for turn in turns[-1:] if turn.response]
    return [*(Earlier(text=turn.message) for turn in turns if turn.message), *answer]


async def unread_among(scope: Scope, ids: Sequence[str]) -> list[UnreadText]:
    rows = await scope.among(select(unread_texts).where(mine(unread_texts), among(unread_texts.c.id)), ids)
    return [UnreadText.model_validate(row._asdict()) for row in sorted(rows, key=lambda row: row.number)]


async def mark_read(scope: Scope, ids: Sequence[str]) -> None:
    await scope.among(unread_texts.delete().where(mine(unread_texts), among(unread_texts.c.id)), ids)


async def stage_part(scope: Scope, job_id: str, number: int, part: str) -> None:
    insert = scope.database.insert(unrestored_parts)
    replacing = insert.on_conflict_do_update(index_elements=["user_id", "number"], set_={"part": insert.excluded.part})
    await scope.insert(replacing, [{"number": number, "job_id": job_id, "part": part}])


async def parts_staged(scope: Scope, job_id: str) -> int:
    staged = select(func.count()).where(mine(unrestored_parts), unrestored_parts.c.job_id == job_id)
    return int((await scope.execute(staged)).scalar_one())


async def first_parts(scope: Scope, most: int) -> list[Any]:
    query = select(unrestored_parts).where(mine(unrestored_parts)).order_by(unrestored_parts.c.number)
    return list(await scope.execute(query.limit(most)))


async def unstage_part(scope: Scope, number: int) -> bool:
    return bool((await scope.execute(_UNSTAGE.where(unrestored_parts.c.number == number))).rowcount)


async def unstage_all(scope: Scope) -> bool:
    return bool((await scope.execute(_UNSTAGE)).rowcount)


async def timezones(database: Database, user_ids: Sequence[str]) -> dict[str, str]:
    query = select(tables.users.c.id, tables.users.c.settings).where(tables.users.c.id.in_(user_ids))
    async with database.read() as connection:
        return {row.id: UserSettings.model_validate(row.settings).timezone for row in await connection.execute(query)}


async def add_job(database: Database, report: ImportJob, token_user: str | None, began_at: datetime) -> None:
    """Until it is accepted, it is due to end as one whose gateway has stopped."""
    row = {"id": report.job_id, "token_user": token_user, "began_at": began_at, "due_at": utc_now() + SILENCE}
    start = dict.fromkeys(("steps", *COUNTS), 0) | {"refusal": INTERRUPTED}
    async with database.write() as connection:
        await connection.execute(database.insert(import_jobs).on_conflict_do_nothing(), {**row, **start})
        file = {"job_id": report.job_id, "report": report}
        await connection.execute(database.insert(import_files).on_conflict_do_nothing(), file)


async def has_taken(scope: Scope, job_id: str, step: int) -> bool:
    taken = select(import_jobs.c.id).where(import_jobs.c.id == job_id, import_jobs.c.steps >= step)
    return (await scope.execute(taken)).first() is not None


async def take_step(scope: Scope, job_id: str, step: int) -> bool:
    """False if it was taken before. It is also a sign that the job's gateway is alive."""
    alive = {"steps": step, "due_at": utc_now() + SILENCE, "ended_at": None, "error": None}
    taking = _job(job_id).where(import_jobs.c.steps < step).values(alive)
    return bool((await scope.connection.execute(taking)).rowcount)


async def count(scope: Scope, job_id: str, **more: int) -> None:
    added = {name: import_jobs.c[name] + amount for name, amount in more.items()}
    await scope.connection.execute(_job(job_id).values(added))


async def change_job(database: Database, job_id: str, **values: object) -> None:
    async with database.write() as connection:
        await connection.execute(_job(job_id).values(values))


async def put_off(database: Database, job_id: str, until: datetime, error: str) -> None:
    async with database.write() as connection:
        await connection.execute(
            _job(job_id).where(import_jobs.c.due_at.is_not(None)).values(due_at=until, error=error)
        )


async def end_job(database: Database, job: Any, report: ImportJob, error: str | None) -> None:
    """Unless more has been queued since `job` was read."""
    unchanged = _job(job.id).where(import_jobs.c.due_at == job.due_at)
    async with database.write() as connection:
        if (await connection.execute(unchanged.values(due_at=None, ended_at=utc_now(), error=error))).rowcount:
            await connection.execute(import_files.update().where(import_files.c.job_id == job.id).values(report=report))


async def find_job(database: Database, job_id: str) -> Any:
    """With its `report`, as it was at the start or at the end."""
    both = import_jobs.outerjoin(import_files, import_files.c.job_id == import_jobs.c.id)
    query = select(import_jobs, import_files.c.report).select_from(both).where(import_jobs.c.id == job_id)
    async with database.read() as connection:
        return (await connection.execute(query)).first()


async def due_jobs(database: Database, now: datetime) -> list[str]:
    async with database.read() as connection:
        due = select(import_jobs.c.id).where(import_jobs.c.due_at <= now).order_by(import_jobs.c.due_at)
        return list(await connection.scalars(due))


async def user_restoring(database: Database, job_id: str) -> str | None:
    return await _first_user(database, unrestored_parts, job_id)


async def user_with_unread(database: Database, job_id: str) -> str | None:
    return await _first_user(database, unread_texts, job_id)


async def drop_job(database: Database, job_id: str) -> None:
    await _drop_jobs(database, (import_jobs.c.id == job_id) & import_jobs.c.ended_at.is_not(None))


async def drop_jobs_ended_before(database: Database, before: datetime) -> None:
    await _drop_jobs(database, import_jobs.c.ended_at < before)


async def _drop_jobs(database: Database, which: ColumnElement[bool]) -> None:
    ids = select(import_jobs.c.id).where(which)
    async with database.read() as connection:
        if await connection.scalar(ids.limit(1)) is None:
            return
    async with database.write() as connection:
        await connection.execute(import_files.delete().where(import_files.c.job_id.in_(ids)))
        await connection.execute(import_jobs.delete().where(which))


async def _first_user(database: Database, table: Table, job_id: str) -> str | None:
    async with database.read() as connection:
        first: str | None = await connection.scalar(select(func.min(table.c.user_id)).where(table.c.job_id == job_id))
    return first


def _job(job_id: str) -> Update:
    return import_jobs.update().where(import_jobs.c.id == job_id)


async def _last_number(scope: Scope, table: Table) -> int:
    return int((await scope.execute(select(func.max(table.c.number)).where(mine(table)))).scalar() or 0)
