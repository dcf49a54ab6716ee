"""Opening and ending sessions."""

from datetime import datetime, timedelta

from sqlalchemy import and_, bindparam, select

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.reading import Emotion
from heartkeep.contracts.turn import State
from heartkeep_memory.cards import drafts as making
from heartkeep_memory.cards.repository import CARD_COLUMNS, card_rows
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.records import SessionRecord, StoredCard, derived_id
from heartkeep_memory.storage.tables import cards, sessions, turns
from heartkeep_memory.storage.transaction import Account, User

_COUNT_TURN = (
    sessions.update()
    .where(sessions.c.user_id == bindparam("user"), sessions.c.id == bindparam("session"))
    .values(turns=sessions.c.turns + 1)
)


def next_id(user: User) -> str:
    return derived_id("session", user.id, user.sessions + 1)


def current_id(user: User, at: datetime, idle: timedelta) -> str:
    if user.session_id and user.active_at and at - user.active_at < idle:
        return user.session_id
    return next_id(user)


async def start(account: Account, session_id: str, at: datetime) -> None:
    await end(account)
    row = dict(SessionRecord(id=session_id, started_at=at), user_id=account.user.id)
    insert = account.database.insert(sessions).values(row)
    await account.connection.execute(
        insert.on_conflict_do_update(index_elements=["user_id", "id"], set_={"ended_at": None})
    )
    account.user.session_id = session_id
    account.user.sessions += 1
    _touch(account.user, at)


async def add_turn(account: Account, session_id: str, at: datetime) -> None:
    if session_id != account.user.session_id:
        await start(account, session_id, at)
    await account.connection.execute(_COUNT_TURN, {"user": account.user.id, "session": session_id})
    _touch(account.user, at)


async def end(account: Account, at: datetime | None = None) -> str | None:
    """With no `at`, the session is taken to have ended with its last message."""
    user, session_id = account.user, account.user.session_id
    if session_id is None:
        return None
    ended_at = max(filter(None, [at, user.active_at]), default=utc_now())
    this_session = and_(account.owns(sessions), sessions.c.id == session_id)
    await account.connection.execute(sessions.update().where(this_session).values(ended_at=ended_at))
    user.session_id = user.touched_at = None
    await _drop_unkept_turns(account, session_id)
    if user.settings.memory_enabled:
        await summarise(account, session_id)
    return session_id


async def summarise(account: Account, session_id: str) -> None:
    """Write the session's summary card from its episodes, in place of any that it has."""
    old = await card_rows(account.connection, account.user.id, [making.summary_id(account.user.id, session_id)])
    await account.delete_cards([StoredCard.model_validate(row) for row in old])
    said = select(turns.c.id).where(account.owns(turns), turns.c.session_id == session_id)
    query = select(*CARD_COLUMNS).where(account.owns(cards), cards.c.id.in_(said))
    episodes = [StoredCard.model_validate(row) for row in await account.connection.execute(query)]
    if episodes:
        episodes.sort(key=lambda card: card.position)
        await account.add_cards([making.summary(account.user.id, session_id, episodes)])


def unread(state: State) -> State:
    """The state without what was read from its message."""
    blank = State()
    kept = {"emotion": Emotion.unknown(), "intent": blank.intent, "topic": blank.topic, "urgency": 0.0, "shadow": None}
    return state.model_copy(update=kept | {"strategy_reason": ""})


def _touch(user: User, at: datetime) -> None:
    # By the wall clock too, or a replay of old messages would have its session ended under it.
    user.active_at, user.touched_at = at, max(at, utc_now())


async def _drop_unkept_turns(account: Account, session_id: str) -> None:
    unkept = turns.delete().where(account.owns(turns), turns.c.session_id == session_id, ~turns.c.kept)
    dropped = (await account.connection.execute(unkept.returning(*turns.c["id", "request_id", "message"]))).all()
    if not dropped:
        return
    account.removed_words = True
    requests = (tombstones.of_request(row.request_id, row.message) for row in dropped if row.request_id)
    await tombstones.bury(account, requests)
    user = account.user
    if user.last_turn and user.last_turn.turn_id in {row.id for row in dropped}:
        user.last_turn = user.state = None
