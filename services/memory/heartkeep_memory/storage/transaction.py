"""The transaction that holds one user's row. Every change to what a user has stored happens in one."""

from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from datetime import datetime

from sqlalchemy import select

from heartkeep.contracts.events import Event, EventType
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.records import User, new_id
from heartkeep_memory.storage.scope import USER, Scope, reading
from heartkeep_memory.storage.tables import users

_FIND = select(users).where(users.c.id == USER)
_LOCK = _FIND.with_for_update()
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
        self.deleted_words: frozenset[str] | None = None
        self.relearns = False
        # What came of that, once the transaction has ended.
        self.events_delayed = False
        self.erased_events = 0
        self.purged = False

    def announce(self, kind: EventType, at: datetime, **fields: object) -> None:
        """A throwaway user gives rise to no event."""
        if not self.user.demo:
            own = {"type": kind, "event_id": new_id(), "user_id": self.user_id, "at": at}
            self.events.append(Event.model_validate(own | fields))

    def delete_words(self, telltales: Iterable[str] = ()) -> None:
        """Whatever deletes text says so. Without `telltales` to look for, SQLite's whole file must be rewritten."""
        words = frozenset(telltales)
        self.deleted_words = (
            words if self.deleted_words is None else words and self.deleted_words and words | self.deleted_words
        )

    async def create_user(self) -> None:
        if not self.exists:
            await self.connection.execute(self.database.insert(users).on_conflict_do_nothing(), dict(self.user))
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
        self.user.check_ins = self.user.settings.check_ins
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

    @asynccontextmanager
    async def transaction(self, user_id: str, create: bool = False) -> AsyncIterator[Transaction]:
        """With the user's row locked. An unknown user is a blank one, who is saved only with `create`."""
        async with AsyncExitStack() as following, self.database.write() as connection:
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
    return User.model_validate(row._asdict()) if row else None
