"""The planner as a service. It keeps nothing between calls."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from random import Random

from heartkeep import affect
from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.characters import Character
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
        return planning.plan(request, self._temperament(request.character), self._random)

    async def appraise(
        self, state: JsonObject, event: str, at: datetime, character: Character | None = None
    ) -> Appraised:
        temperament, before = self._temperament(character), restore(state)
        bond = before.bond(character)
        feeling = bond.companion or affect.initial_state(temperament)
        try:
            feeling = affect.appraise(feeling, temperament, affect.Event(name=event, at=at))
        except affect.UnknownEvent as error:
            raise Invalid(f"event: {error}") from None
        after = before.with_bond(character, bond.model_copy(update={"companion": feeling}))
        return Appraised(presence=affect.presence(feeling, temperament), state=after.model_dump(mode="json"), at=at)

    def _temperament(self, character: Character | None) -> affect.Character:
        if character and character.affect:
            return affect.Character.model_validate(character.affect)
        return self._character.model_copy(update={"name": character.name}) if character else self._character


@asynccontextmanager
async def open_service(settings: Settings) -> AsyncIterator[Planner]:
    yield PlannerService(affect.load_character(settings.character or "companion"), Random())
