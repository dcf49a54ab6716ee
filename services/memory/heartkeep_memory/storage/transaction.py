"""The transaction that holds one user's row. Every change to what a user has stored happens in one."""

from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from datetime import datetime

from sqlalchemy import Table, select

from heartkeep.contracts.characters import character_of, owner_of
from heartkeep.contracts.events import Event, EventType
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.records import User, new_id
from heartkeep_memory.storage.scope import USER, Scope, reading
from heartkeep_memory.storage.tables import cards, turns, users

_FIND = select(users).where(users.c.id == USER)
_LOCK = _FIND.with_for_update()
_SPACES = select(users.c.id).where(users.c.owner_id == USER)
_SAVE = users.update().where(users.c.id == USER)


class Transaction(Scope):
    def __init__(self, scope: Scope, user: User | None) -> None:
        super().__init__(scope.database, scope.connection, scope.user_id)
        self.user = user or User(id=scope.user_id)
        self.exists = user is not None
        self._saved = dict(self.user)
        # What the store's followers are to see to.
        self.events: list[Event] = []
        self.erased = False
        self.removed_card_ids: list[str] = []
        self.removed_rows: list[tuple[Table, int]] = []
        """By position or number: the cards and messages that the catalogue must drop."""
        self.deleted_words: frozenset[str] | None = None
        self.relearns = False
        # What came of that, once the transaction has ended.
        self.events_delayed = False
        self.erased_events = 0
        self.purged = False

    def announce(self, kind: EventType, at: datetime, **fields: object) -> None:
        """A throwaway user gives rise to no event."""
        if not self.user.demo:
            whose = {"user_id": owner_of(self.user_id), "character": character_of(self.user_id)}
            self.events.append(Event.model_validate({"type": kind, "event_id": new_id(), "at": at} | whose | fields))

    def delete_words(self, telltales: Iterable[str] = ()) -> None:
        """Whatever deletes text says so. Without `telltales` to look for, SQLite's whole file must be rewritten."""
        words = frozenset(telltales)
        self.deleted_words = (
            words if self.deleted_words is None else words and self.deleted_words and words | self.deleted_words
        )

    async def create_user(self) -> None:
        if not self.exists:
            owner_id, insert = owner_of(self.user_id), self.database.insert(users).on_conflict_do_nothing()
            if self.user_id != owner_id:
                await self.connection.execute(insert, dict(self.user, owner_id=owner_id))
            await self.connection.execute(insert, dict(self.user if self.user_id == owner_id else User(id=owner_id)))
            self.user = await find_user(self, lock=True) or self.user
            self.exists, self._saved = True, dict(self.user)

    @property
    def epochs(self) -> tuple[str, str]:
        """The user's, before this transaction and after."""
        return self._saved["epoch"], self.user.epoch

    def next_revision(self) -> int:
        """What the cards that this transaction adds or changes are stamped with."""
        self.user.revision = int(self._saved["revision"]) + 1
        return self.user.revision

    async def save_user(self) -> None:
        self.user.check_ins = self.user.settings.check_ins and not character_of(self.user_id)
        changes = {name: value for name, value in self.user if value is not self._saved[name]}
        if changes and self.exists:
            await self.execute(_SAVE, **changes)


Follower = Callable[[Transaction], AbstractAsyncContextManager[None]]
"""It is entered as a transaction's last step, and left once that has been committed or has failed."""


class Store:
    def __init__(self, database: Database, installation_id: str) -> None:
        self.database = database
        self.installation_id = installation_id
        self.followers: list[Follower] = []

    def read(self, user_id: str) -> AbstractAsyncContextManager[Scope]:
        return reading(self.database, user_id)

    async def user(self, user_id: str) -> User | None:
        async with self.read(user_id) as scope:
            return await find_user(scope)

    async def spaces(self, user_id: str) -> list[str]:
        """All of that user's, the shared one first."""
        async with self.read(owner_of(user_id)) as scope:
            return [scope.user_id, *sorted((await scope.execute(_SPACES)).scalars())]

    async def space_of_card(self, user_id: str, card_id: str) -> str:
        return await self._holder(user_id, cards, card_id)

    async def space_of_turn(self, user_id: str, turn_id: str) -> str:
        return await self._holder(user_id, turns, turn_id)

    async def _holder(self, user_id: str, table: Table, row_id: str) -> str:
        query = select(table.c.user_id).where(table.c.user_id.in_(_SPACES), table.c.id == row_id)
        async with self.read(owner_of(user_id)) as scope:
            return (await scope.execute(query)).scalar() or scope.user_id

    @asynccontextmanager
    async def transaction(
        self, user_id: str, create: bool = False, *, durable: bool = True
    ) -> AsyncIterator[Transaction]:
        """With the user's row locked. An unknown user is a blank one, who is saved only with `create`."""
        async with AsyncExitStack() as following, self.database.write(durable=durable) as connection:
            scope = Scope(self.database, connection, user_id)
            transaction = Transaction(scope, await find_user(scope, lock=True))
            if create:
                await transaction.create_user()
            yield transaction
            await transaction.save_user()
            for follower in self.followers:
                await following.enter_async_context(follower(transaction))


async def find_user(scope: Scope, lock: bool = False) -> User | None:
    row = (await scope.execute(_LOCK if lock else _FIND)).first()
    user = User.model_validate(row._asdict()) if row else None
    owner = await find_user(scope.owner, lock) if row and row.owner_id else None
    return user.with_choices_of(owner) if user and owner else user
