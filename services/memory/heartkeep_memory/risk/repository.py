from datetime import datetime

from sqlalchemy import exists, select

from heartkeep.contracts.base import microseconds, utc_now
from heartkeep.contracts.watch import KEPT_SPELLS, WATCH_LIFETIME, RiskRecord, Watch
from heartkeep_memory.reviews.opening import open_or_raise
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.scope import Scope, mine
from heartkeep_memory.storage.tables import referrals, reviews, watches
from heartkeep_memory.storage.transaction import Transaction

WATCH = select(watches.c.watch).where(mine(watches))


async def save(transaction: Transaction, record: RiskRecord) -> None:
    """The newest watch wins. Saving a record twice changes nothing, and one from before an erasure is dropped."""
    stamp, erased_at = record.watch.stamp, await tombstones.erased_at(transaction)
    if erased_at and stamp <= microseconds(erased_at):
        return
    transaction.events += record.events
    peaks = record.watch.known_peaks(transaction.owner.user_id)
    if peaks or record.watch.spells:
        saved = await _locked(transaction.owner)
        for spell_id, peak in peaks.items():
            if saved.peaks.get(spell_id) != peak:
                await open_or_raise(transaction, spell_id, peak)
        if count := _new_spells(record.watch, saved):
            await _count_referrals(transaction, count)
    values = {"stamp": stamp, "saved_at": utc_now(), "watch": record.watch}
    upsert = transaction.database.insert(watches).values(values | {"user_id": transaction.owner.user_id})
    await transaction.connection.execute(
        upsert.on_conflict_do_update(index_elements=["user_id"], set_=values, where=watches.c.stamp < stamp)
    )


async def review_under_way(scope: Scope, record: RiskRecord | None) -> str | None:
    """Its id. The retry of a turn whose risk is saved already brings no record."""
    watch = record.watch if record else Watch.model_validate((await scope.owner.execute(WATCH)).scalar() or {})
    return next(reversed(watch.known_peaks(scope.owner.user_id)), None)


async def unreviewed(database: Database) -> list[tuple[str, Watch]]:
    """Those at risk who have no review."""
    at_risk = watches.c.watch["risk", "level"].as_string() != "none"
    query = select(watches.c.user_id, watches.c.watch).where(
        at_risk, ~exists().where(reviews.c.user_id == watches.c.user_id)
    )
    async with database.read() as connection:
        return [(row.user_id, Watch.model_validate(row.watch)) for row in await connection.execute(query)]


async def drop_older(database: Database, before: datetime) -> None:
    old = watches.c.saved_at < before
    async with database.read() as connection:
        if await connection.scalar(select(watches.c.stamp).where(old).limit(1)) is None:
            return
    async with database.write() as connection:
        await connection.execute(watches.delete().where(old))


async def _locked(scope: Scope) -> Watch:
    # Someone with no stored turn has no row to lock, and two saves at once would each count the spell.
    await scope.insert_missing(watches, [{"stamp": -1, "saved_at": utc_now(), "watch": Watch()}])
    return Watch.model_validate((await scope.execute(WATCH.with_for_update())).scalar())


def _new_spells(watch: Watch, saved: Watch) -> int:
    counted = saved.spells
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
