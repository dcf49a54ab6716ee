"""What belongs to the whole installation rather than to one user."""

from prometheus_client import Gauge
from sqlalchemy import func, select

from heartkeep.contracts.status import MemoryStatus
from heartkeep_memory.affective.tasks import LAG, PENDING_TURNS
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.tables import referrals, turns, users

PARKED = Gauge("heartkeep_parked_turns", "Stored turns that the consumer has given up on")


async def count_referral(database: Database, year: int) -> None:
    first = database.insert(referrals).values(year=year, total=1)
    async with database.write() as connection:
        await connection.execute(
            first.on_conflict_do_update(index_elements=["year"], set_={"total": referrals.c.total + 1})
        )


async def status(database: Database, index_name: str) -> MemoryStatus:
    """Also brings the gauges up to date, so that they agree with the answer."""
    async with database.read() as connection:
        found = MemoryStatus(
            stores={"records": database.name, "vectors": index_name},
            total_turns=int(await connection.scalar(select(func.sum(users.c.turns)).where(~users.c.demo)) or 0),
            consumer_lag=await connection.scalar(PENDING_TURNS) or 0,
            parked=await connection.scalar(select(func.count()).where(turns.c.parked_at.is_not(None))) or 0,
            crisis_referrals={str(year): total for year, total in await connection.execute(select(referrals))},
        )
    LAG.set(found.consumer_lag)
    PARKED.set(found.parked)
    return found
