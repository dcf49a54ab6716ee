from collections.abc import Callable

from sqlalchemy import func, select

from heartkeep.contracts.config import CHOICES, Choices
from heartkeep.contracts.status import MemoryStatus
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.tables import CONFIG_KEY, meta, referrals, turns, users


async def config(database: Database) -> Choices | None:
    saved = await database.get_meta(CONFIG_KEY)
    return CHOICES.validate_json(saved) if saved else None


async def change_config(database: Database, change: Callable[[Choices | None], Choices]) -> Choices:
    # The upsert changes nothing, but locks the row, whether or not there was one.
    row = database.insert(meta).values(key=CONFIG_KEY, value="")
    locking = row.on_conflict_do_update(index_elements=["key"], set_={"key": CONFIG_KEY}).returning(meta.c.value)
    async with database.write() as connection:
        saved = await connection.scalar(locking)
        changed = change(CHOICES.validate_json(saved) if saved else None)
        await database.put_meta(connection, CONFIG_KEY, CHOICES.dump_json(changed).decode())
    return changed


async def pending_turns(database: Database) -> int:
    async with database.read() as connection:
        return await connection.scalar(select(func.count()).where(turns.c.pending_since.is_not(None))) or 0


async def counters(database: Database) -> MemoryStatus:
    async with database.read() as connection:
        return MemoryStatus(
            total_turns=int(await connection.scalar(select(func.sum(users.c.turns)).where(~users.c.demo)) or 0),
            parked=await connection.scalar(select(func.count()).where(turns.c.parked_at.is_not(None))) or 0,
            crisis_referrals={str(year): total for year, total in await connection.execute(select(referrals))},
        )
