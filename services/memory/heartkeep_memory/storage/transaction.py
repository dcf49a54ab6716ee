"""One user's row, and the transaction that holds it. Every write to a user's data goes through an `Account`."""

import uuid
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from datetime import datetime
from typing import Any

from pydantic import Field
from sqlalchemy import ColumnElement, Table, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from heartkeep.contracts.reading import Embedding
from heartkeep.contracts.turn import MemoryCounts
from heartkeep_memory.cards.repository import batches
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.records import StoredCard, UserRecord
from heartkeep_memory.storage.tables import cards, users

EPISODIC_KINDS = ("episode", "key_moment")

_FIND = select(users).where(users.c.id == bindparam("user"))
_LOCK = _FIND.with_for_update()
_SAVE = users.update().where(users.c.id == bindparam("user"))
_ADD_CARDS = cards.insert()


def new_id() -> str:
    return uuid.uuid4().hex


class User(UserRecord):
    """Replace a field rather than changing it in place: that is how an `Account` sees what to save."""

    id: str
    revision: int = 0
    epoch: str = Field(default_factory=new_id)
    touched_at: datetime | None = None
    check_ins: bool = False

    def counts(self) -> MemoryCounts:
        return MemoryCounts(
            episodic_count=self.episodic_count,
            archived_count=self.archived_count,
            baseline_confidence=self.affective.known.baseline.confidence,
        )


class Account:
    def __init__(self, database: Database, connection: AsyncConnection, user: User, exists: bool) -> None:
        self.database = database
        self.connection = connection
        self.user = user
        self.exists = exists
        self.erased = False
        self.removed_card_ids: list[str] = []
        self.removed_words = False
        """Set by whatever deletes text, so that SQLite's file is scrubbed after the commit."""
        self._saved = dict(user)

    async def create(self) -> None:
        if not self.exists:
            await self.connection.execute(self.database.insert(users).on_conflict_do_nothing(), dict(self.user))
            self.user = await find_user(self.connection, self.user.id, lock=True) or self.user
            self.exists, self._saved = True, dict(self.user)

    def owns(self, table: Table) -> ColumnElement[bool]:
        return table.c.user_id == self.user.id

    async def add_cards(self, new: Sequence[StoredCard], embeddings: Mapping[str, Embedding] | None = None) -> None:
        """Cards with no position go last."""
        rows = []
        for card in new:
            card.position = card.position or self.user.last_position + 1
            self.user.last_position = max(self.user.last_position, card.position)
            self.count(card, 1)
            embedding = (embeddings or {}).get(card.id)
            vector = dict(embedding) if embedding else {"encoder": None, "vector": None}
            rows.append(vars(card) | vector | {"user_id": self.user.id, "revision": self._stamp(), "indexed": False})
        if rows:
            await self.connection.execute(_ADD_CARDS, rows)

    async def change_cards(self, card_ids: Iterable[str], **values: Any) -> None:
        for batch in batches(list(card_ids)):
            change = cards.update().where(self.owns(cards), cards.c.id.in_(batch))
            await self.connection.execute(change.values(revision=self._stamp(), **values))

    async def note_use(self, card_ids: Iterable[str], at: datetime) -> None:
        await self.change_cards(card_ids, last_used_at=at, times_used=cards.c.times_used + 1)

    async def delete_cards(self, doomed: Sequence[StoredCard]) -> None:
        for batch in batches([card.id for card in doomed]):
            await self.connection.execute(cards.delete().where(self.owns(cards), cards.c.id.in_(batch)))
            self.removed_card_ids += batch
            self.user.epoch = new_id()
            self._stamp()
        for card in doomed:
            self.count(card, -1)

    def count(self, card: StoredCard, step: int) -> None:
        if card.kind in EPISODIC_KINDS and card.status == "archived":
            self.user.archived_count += step
        elif card.kind in EPISODIC_KINDS:
            self.user.episodic_count += step

    async def save(self) -> None:
        self.user.check_ins = self.user.settings.check_ins
        changes = {name: value for name, value in self.user if value is not self._saved[name]}
        if changes and self.exists:
            await self.connection.execute(_SAVE, changes | {"user": self.user.id})

    def _stamp(self) -> int:
        self.user.revision = int(self._saved["revision"]) + 1
        return self.user.revision


async def find_user(connection: AsyncConnection, user_id: str, lock: bool = False) -> User | None:
    row = (await connection.execute(_LOCK if lock else _FIND, {"user": user_id})).first()
    return User.model_validate(row._asdict()) if row else None


@asynccontextmanager
async def open_account(database: Database, user_id: str, create: bool = False) -> AsyncIterator[Account]:
    """A transaction with the user's row locked. An unknown user is a blank one, who is saved only with `create`."""
    async with database.write() as connection:
        user = await find_user(connection, user_id, lock=True)
        account = Account(database, connection, user or User(id=user_id), exists=user is not None)
        if create:
            await account.create()
        yield account
        await account.save()
