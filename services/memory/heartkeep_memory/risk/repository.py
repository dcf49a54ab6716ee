from datetime import datetime

from sqlalchemy import select

from heartkeep.contracts.base import microseconds, utc_now
from heartkeep.contracts.watch import RiskRecord
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.scope import Scope, mine
from heartkeep_memory.storage.tables import referrals, watches
from heartkeep_memory.storage.transaction import Transaction

WATCH = select(watches.c.watch).where(mine(watches))


async def save(transaction: Transaction, record: RiskRecord) -> None:
    """The newest watch wins. Saving a record twice changes nothing, and one from before an erasure is dropped."""
    stamp, erased_at = record.watch.stamp, await tombstones.erased_at(transaction)
    if erased_at and stamp <= microseconds(erased_at):
        return
    transaction.events += record.events
    if record.referrals and await _stamp(transaction) != stamp:
        await _count_referrals(transaction, record.referrals)
    values = {"stamp": stamp, "saved_at": utc_now(), "watch": record.watch}
    upsert = transaction.database.insert(watches).values(values | {"user_id": transaction.user_id})
    await transaction.connection.execute(
        upsert.on_conflict_do_update(index_elements=["user_id"], set_=values, where=watches.c.stamp < stamp)
    )


async def drop_older(database: Database, before: datetime) -> None:
    old = watches.c.saved_at < before
    async with database.read() as connection:
        if await connection.scalar(select(watches.c.stamp).where(old).limit(1)) is None:
            return
    async with database.write() as connection:
        await connection.execute(watches.delete().where(old))


async def _stamp(scope: Scope) -> int | None:
    stamp: int | None = (await scope.execute(select(watches.c.stamp).where(mine(watches)))).scalar()
    return stamp


async def _count_referrals(scope: Scope, count: int) -> None:
    first = scope.database.insert(referrals).values(year=utc_now().year, total=count)
    await scope.connection.execute(
        first.on_conflict_do_update(index_elements=["year"], set_={"total": referrals.c.total + count})
    )
