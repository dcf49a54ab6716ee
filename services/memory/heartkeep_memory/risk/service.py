from heartkeep.contracts.base import utc_now
from heartkeep.contracts.watch import WATCH_LIFETIME, RiskRecord
from heartkeep_memory.reviews import repository as reviews
from heartkeep_memory.risk import repository
from heartkeep_memory.storage.activity import note_activity
from heartkeep_memory.storage.transaction import Store


class RiskService:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def save(self, user_id: str, record: RiskRecord) -> None:
        async with self._store.transaction(user_id) as transaction:
            await repository.save(transaction, record)
            await note_activity(transaction)

    async def open_missing_reviews(self) -> None:
        """For those whom a version without reviews left at risk."""
        for user_id, watch in await repository.unreviewed(self._store.database):
            async with self._store.transaction(user_id) as transaction:
                await repository.save(transaction, RiskRecord(watch=watch))
                for spell_id, peak in watch.known_peaks(user_id).items():
                    await reviews.claim_turns(
                        transaction, spell_id, peak.detected_at - WATCH_LIFETIME, watch.risk.turns
                    )

    async def drop_expired(self) -> None:
        await repository.drop_older(self._store.database, utc_now() - WATCH_LIFETIME)
