"""The planner as a service. It keeps nothing between calls."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from random import Random

from heartkeep import affect
from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.plan import Appraised, Plan
from heartkeep.contracts.requests import PlanRequest
from heartkeep.contracts.services import Planner
from heartkeep.problems import Invalid
from heartkeep.runtime.settings import Settings
from heartkeep_planner import planning
from heartkeep_planner.state import restore


class PlannerService:
    def __init__(self, character: affect.Character, random: Random) -> None:
        self._character = character
        self._random = random

    async def ready(self) -> None:
        """It depends on nothing outside itself."""

    async def plan(self, request: PlanRequest) -> Plan:
        return planning.plan(request, self._character, self._random)

    async def appraise(self, state: JsonObject, event: str, at: datetime) -> Appraised:
        character, before = self._character, restore(state)
        feeling = before.companion or affect.initial_state(character)
        try:
            feeling = affect.appraise(feeling, character, affect.Event(name=event, at=at))
        except affect.UnknownEvent as error:
            raise Invalid(f"event: {error}") from None
        after = before.model_copy(update={"companion": feeling})
        return Appraised(presence=affect.presence(feeling, character), state=after.model_dump(mode="json"), at=at)


@asynccontextmanager
async def open_service(settings: Settings) -> AsyncIterator[Planner]:
    yield PlannerService(affect.load_character(settings.character or "companion"), Random())
