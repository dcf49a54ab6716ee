from prometheus_client import Gauge

from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.status import MemoryStatus
from heartkeep_memory.installation import repository
from heartkeep_memory.storage.database import Database

LAG = Gauge("heartkeep_consumer_lag", "Stored turns that the consumer has yet to finish")
PARKED = Gauge("heartkeep_parked_turns", "Stored turns that the consumer has given up on")


class InstallationService:
    def __init__(self, database: Database, index_name: str) -> None:
        self._database = database
        self._index_name = index_name

    async def config(self) -> LlmConfig | None:
        return await repository.config(self._database)

    async def save_config(self, config: LlmConfig) -> None:
        await repository.save_config(self._database, config)

    async def count_referral(self, year: int) -> None:
        await repository.count_referral(self._database, year)

    async def status(self) -> MemoryStatus:
        """Also brings the gauges up to date, so that they agree with the answer."""
        found = await repository.counters(self._database)
        found.stores = {"records": self._database.name, "vectors": self._index_name}
        LAG.set(found.consumer_lag)
        PARKED.set(found.parked)
        return found
