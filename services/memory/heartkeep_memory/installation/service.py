from prometheus_client import Gauge

from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.config import Choices, LlmConfig, after_change, in_force
from heartkeep.contracts.status import MemoryStatus
from heartkeep_memory.consolidation import repository as consolidation
from heartkeep_memory.consolidation.tasks import Consolidator
from heartkeep_memory.installation import repository
from heartkeep_memory.storage.database import Database

LAG = Gauge("heartkeep_consumer_lag", "Stored turns that the consumer has yet to finish")
PARKED = Gauge("heartkeep_parked_turns", "Stored turns that the consumer or the model has given up on")
BACKLOG = Gauge("heartkeep_extraction_backlog", "Stored messages that the model has yet to read")


class InstallationService:
    def __init__(self, database: Database, index_name: str, consolidator: Consolidator) -> None:
        self._database = database
        self._index_name = index_name
        self._consolidator = consolidator

    async def config(self) -> Choices | None:
        return await repository.config(self._database)

    async def change_config(self, changes: JsonObject, defaults: LlmConfig, models: list[str]) -> LlmConfig:
        now = await repository.change_config(
            self._database, lambda saved: after_change(saved, changes, defaults, models)
        )
        return in_force(now, defaults, models)

    async def status(self) -> MemoryStatus:
        """Also brings the gauges up to date, so that they agree with the answer."""
        found = await repository.counters(self._database)
        found.stores = {"records": self._database.name, "vectors": self._index_name}
        found.consumer_lag = await self.lag()
        found.extraction_backlog = await self.backlog()
        found.parked += await consolidation.parked(self._database)
        PARKED.set(found.parked)
        return found

    async def retry_extractions(self) -> int:
        return await consolidation.retry(self._database)

    async def backlog(self) -> int:
        BACKLOG.set(unread := await consolidation.backlog(self._database) if await self._consolidator.config() else 0)
        return unread

    async def lag(self) -> int:
        LAG.set(pending := await repository.pending_turns(self._database))
        return pending
