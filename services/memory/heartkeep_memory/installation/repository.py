from sqlalchemy import func, select

from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.status import MemoryStatus
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.tables import CONFIG_KEY, referrals, turns, users


async def config(database: Database) -> LlmConfig | None:
    saved = await database.get_meta(CONFIG_KEY)
    return LlmConfig.model_validate_json(saved) if saved else None


async def save_config(database: Database, config: LlmConfig) -> None:
    await database.set_meta(CONFIG_KEY, config.model_dump_json())


async def count_referral(database: Database, year: int) -> None:
    first = database.insert(referrals).values(year=year, total=1)
    async with database.write() as connection:
        await connection.execute(
            first.on_conflict_do_update(index_elements=["year"], set_={"total": referrals.c.total + 1})
        )


async def counters(database: Database) -> MemoryStatus:
    async with database.read() as connection:
        return MemoryStatus(
            total_turns=int(await connection.scalar(select(func.sum(users.c.turns)).where(~users.c.demo)) or 0),
            consumer_lag=await connection.scalar(select(func.count()).where(turns.c.pending_since.is_not(None))) or 0,
            parked=await connection.scalar(select(func.count()).where(turns.c.parked_at.is_not(None))) or 0,
            crisis_referrals={str(year): total for year, total in await connection.execute(select(referrals))},
        )
