"""The planner as a service. It keeps nothing between calls."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from random import Random

from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.plan import Appraised, Plan
from heartkeep.contracts.requests import PlanRequest
from heartkeep.problems import Invalid
from heartkeep.services import Planner
from heartkeep.settings import Settings
from heartkeep_planner import planning


class PlannerService:
    def __init__(self, random: Random) -> None:
        self._random = random

    async def ready(self) -> None:
        """It depends on nothing outside itself."""

    async def plan(self, request: PlanRequest) -> Plan:
        return planning.plan(request, self._random)

    async def appraise(self, state: JsonObject, event: str, at: datetime) -> Appraised:
        raise Invalid("event: the character has no such event")


@asynccontextmanager
async def open_service(settings: Settings) -> AsyncIterator[Planner]:
    yield PlannerService(Random())
