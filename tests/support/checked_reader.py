"""Takes each of a forget's decisions twice: through the catalogue, and from every row with no catalogue."""

from sqlalchemy import select

from heartkeep_memory.forgetting.catalogue import Catalogue, Shelf, place_of
from heartkeep_memory.forgetting.cataloguing import Cataloguer
from heartkeep_memory.forgetting.holdings import Holdings
from heartkeep_memory.forgetting.reading import Reader
from heartkeep_memory.forgetting.removal_plan import Removal
from heartkeep_memory.storage.scope import mine
from heartkeep_memory.storage.tables import cards, imported_turns, turns, unread_texts

NUMBERS = {
    Shelf.CARDS: cards.c.position,
    Shelf.TURNS: turns.c.number,
    Shelf.IMPORTED: imported_turns.c.number,
    Shelf.UNREAD: unread_texts.c.number,
}


class CheckedReader:
    def __init__(self, sparing, whole, is_unchanged):
        self._sparing, self._whole, self._is_unchanged = sparing, whole, is_unchanged

    @classmethod
    async def open(cls, store, user_id):
        async def state():
            user = await store.user(user_id)
            return user and (user.revision, user.turns), await every_place(store, user_id)

        async def is_unchanged():
            return await state() == before

        await Cataloguer(store).catch_up(user_id)
        _, places = before = await state()
        whole = Reader(store, user_id, Holdings(Catalogue({}), places))
        return cls(await Reader.open(store, user_id), whole, is_unchanged)

    async def work_out(self, decide):
        decision, wanted = await self._sparing.work_out(decide), await self._whole.work_out(decide)
        if await self._is_unchanged():
            assert comparable(decision) == comparable(wanted)
        return decision


async def every_place(store, user_id):
    async with store.read(user_id) as scope:
        return {
            place_of(shelf, number)
            for shelf, column in NUMBERS.items()
            for number in (await scope.execute(select(column).where(mine(column.table)))).scalars()
        }


def comparable(decision):
    if not isinstance(decision, Removal):
        return decision
    looked_ahead = decision.linked_turns, decision.replaced, decision.sessions_to_sum_up
    return vars(decision) | {"held": None, "words": sorted(decision.words)}, looked_ahead
