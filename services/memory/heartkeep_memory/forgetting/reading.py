"""Reading those of a user's rows that a decision turns on, and no others."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from itertools import count
from operator import attrgetter
from typing import Self, TypeVar

from heartkeep.runtime.pacing import Pace
from heartkeep_memory.forgetting import repository
from heartkeep_memory.forgetting.catalogue import CATALOGUED, Shelf, numbers_on, shelf_of
from heartkeep_memory.forgetting.holdings import Holdings
from heartkeep_memory.forgetting.user_texts import Held
from heartkeep_memory.storage.scope import PACED_ROWS, Scope, batches
from heartkeep_memory.storage.transaction import Store

Decision = TypeVar("Decision")
Name = TypeVar("Name", int, str)

MOST_ROUNDS = 16
"""A longer chain of links is followed sooner with every row in."""


class Reader:
    def __init__(self, store: Store, user_id: str, held: Holdings) -> None:
        self._store = store
        self._user_id = user_id
        self._held = held

    @classmethod
    async def open(cls, store: Store, user_id: str) -> Self:
        async with store.read(user_id) as scope:
            return cls(store, user_id, Holdings(*await repository.catalogue_and_outside(scope)))

    async def work_out(self, decide: Callable[[Holdings], Decision]) -> Decision:
        """`decide` is called again, with more rows in, until it lacks none. It must change nothing else."""
        held, rounds = self._held, count(1)
        while True:
            if next(rounds) == MOST_ROUNDS:
                held.need_everything()
            await self._read_lacking()
            decision = await asyncio.to_thread(decide, held)
            if not held.is_lacking:
                return decision

    async def _read_lacking(self) -> None:
        """An episode and its message share an id, and are always read together."""
        places, ids = self._held.take_lacking()
        pace, rows = Pace(), []
        for shelf in Shelf:
            rows += await self._paged(repository.numbered, shelf, numbers_on(shelf, places), pace)
        ids.update(row.id for row in rows)
        for shelf in CATALOGUED:
            others = ids - {row.id for row in rows if shelf_of(row.place) == shelf}
            rows += await self._paged(repository.with_ids, shelf, sorted(others), pace)
        for row in sorted(rows, key=attrgetter("place")):
            self._held.add(row)
            await pace.rest()

    async def _paged(
        self,
        read: Callable[[Scope, Shelf, Sequence[Name]], Awaitable[list[Held]]],
        shelf: Shelf,
        names: Sequence[Name],
        pace: Pace,
    ) -> list[Held]:
        rows: list[Held] = []
        for batch in batches(names, PACED_ROWS):
            async with self._store.read(self._user_id) as scope:
                page = await read(scope, shelf, batch)
            rows += [row async for row in pace.over(page)]
        return rows
