"""Which session a turn belongs to, and what happens when one starts or ends."""

from datetime import datetime, timedelta

from heartkeep.contracts.base import microseconds, utc_now
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.sessions import repository, summaries
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.records import SessionRecord, User, derived_id, is_digest, summary_id
from heartkeep_memory.storage.transaction import Transaction


def next_id(user: User, installation_id: str, erased_at: datetime | None) -> str:
    """It stays the same until the session is opened, and differs from any that an export of theirs can hold."""
    return derived_id("session", installation_id, erased_at and microseconds(erased_at), user.id, user.sessions + 1)


def open_id(user: User, at: datetime, idle: timedelta) -> str | None:
    return user.session_id if user.active_at and at - user.active_at < idle else None


async def start(transaction: Transaction, session_id: str, at: datetime) -> None:
    await end(transaction)
    await repository.open_one(transaction, SessionRecord(id=session_id, started_at=at))
    transaction.user.session_id = session_id
    transaction.user.sessions += 1
    _touch(transaction.user, at)


async def add_turn(transaction: Transaction, session_id: str, at: datetime) -> None:
    if session_id != transaction.user.session_id:
        await start(transaction, session_id, at)
    await repository.count_turns(transaction, {session_id: 1})
    _touch(transaction.user, at)


async def end(transaction: Transaction, at: datetime | None = None) -> str | None:
    """With no `at`, the session is taken to have ended with its last message."""
    user, session_id = transaction.user, transaction.user.session_id
    if session_id is None:
        return None
    await repository.mark_ended(transaction, session_id, max(filter(None, [at, user.active_at]), default=utc_now()))
    user.session_id = user.touched_at = user.opener = None
    await _drop_unkept_turns(transaction, session_id)
    if user.settings.memory_enabled:
        await summarise(transaction, session_id)
    return session_id


async def summarise(transaction: Transaction, session_id: str, account: summaries.Account | None = None) -> None:
    """Write the session's summary card from its episodes. It keeps a model's account, and all of a user's edit."""
    for old in await cards.by_ids(transaction, [summary_id(transaction.user_id, session_id)]):
        if not is_digest(old):
            return
        if old.consolidated and account is None:
            account = summaries.Account(old.text, old.derived_from, old.sensitivity)
        await cards.delete(transaction, [old.id])
    if episodes := await repository.episodes(transaction, session_id):
        digest = summaries.summary(transaction.user_id, session_id, episodes)
        await cards.add(transaction, [summaries.with_account(digest, account) if account else digest])


def _touch(user: User, at: datetime) -> None:
    # By the wall clock too, or a replay of old messages would have its session ended under it.
    user.active_at, user.touched_at = at, max(at, utc_now())


async def _drop_unkept_turns(transaction: Transaction, session_id: str) -> None:
    dropped = await repository.delete_unkept_turns(transaction, session_id)
    if not dropped:
        return
    transaction.delete_words()
    requests = (tombstones.of_request(row.request_id, row.checksum) for row in dropped if row.request_id)
    await tombstones.bury(transaction, requests)
    user = transaction.user
    if user.last_turn and user.last_turn.turn_id in {row.id for row in dropped}:
        user.last_turn = user.state = None
