from datetime import datetime

from sqlalchemy import select

from heartkeep.contracts.base import microseconds, utc_now
from heartkeep.contracts.watch import KEPT_SPELLS, WATCH_LIFETIME, RiskRecord, Watch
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
    if count := await _new_spells(transaction.owner, record.watch):
        await _count_referrals(transaction, count)
    values = {"stamp": stamp, "saved_at": utc_now(), "watch": record.watch}
    upsert = transaction.database.insert(watches).values(values | {"user_id": transaction.owner.user_id})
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


async def _new_spells(scope: Scope, watch: Watch) -> int:
    if not watch.spells:
        return 0
    # Someone with no stored turn has no row to lock, and two saves at once would each count the spell.
    await scope.insert_missing(watches, [{"stamp": -1, "saved_at": utc_now(), "watch": Watch()}])
    counted = Watch.model_validate((await scope.execute(WATCH.with_for_update())).scalar()).spells
    # An older one was counted in a watch that has since expired, or has made room for a later one.
    since = utc_now() - WATCH_LIFETIME
    if len(counted) >= KEPT_SPELLS:
        since = max(since, min(counted.values()))
    return sum(spell not in counted and began > since for spell, began in watch.spells.items())


async def _count_referrals(scope: Scope, count: int) -> None:
    first = scope.database.insert(referrals).values(year=utc_now().year, total=count)
    await scope.connection.execute(
        first.on_conflict_do_update(index_elements=["year"], set_={"total": referrals.c.total + count})
    )
