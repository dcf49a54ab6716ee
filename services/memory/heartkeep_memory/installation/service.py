from prometheus_client import Gauge

from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.config import LlmConfig, in_force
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

    async def change_config(self, changes: JsonObject, defaults: LlmConfig, models: list[str]) -> LlmConfig:
        return await repository.change_config(
            self._database, lambda saved: in_force(saved, defaults, models).model_copy(update=changes)
        )

    async def status(self) -> MemoryStatus:
        """Also brings the gauges up to date, so that they agree with the answer."""
        found = await repository.counters(self._database)
        found.stores = {"records": self._database.name, "vectors": self._index_name}
        found.consumer_lag = await self.lag()
        PARKED.set(found.parked)
        return found

    async def lag(self) -> int:
        LAG.set(pending := await repository.pending_turns(self._database))
        return pending
