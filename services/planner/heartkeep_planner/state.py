"""What the planner carries from one turn to the next. Memory stores it; it holds no text."""

import logging
from typing import Literal

from pydantic import AwareDatetime, Field, ValidationError

from heartkeep.affect import AffectState
from heartkeep.contracts.base import Contract, JsonObject
from heartkeep.contracts.characters import Character
from heartkeep_planner.trajectory import Trajectory

log = logging.getLogger(__name__)


class Bond(Contract):
    """One character's mood, and its relationship with the user."""

    companion: AffectState | None = None
    depth: float = Field(default=0.0, ge=0, le=1)


class PlannerState(Bond):
    """Its own bond is the default character's."""

    version: Literal[1] = 1
    trajectory: Trajectory = Field(default_factory=Trajectory)
    bonds: dict[str, Bond] = Field(default_factory=dict, exclude_if=lambda value: not value)
    showed_feeling: bool = False
    offered_advice: bool = False
    turns_until_clarify: int = Field(default=0, ge=0, le=10)
    rewarded_turn_id: str | None = None
    declined_advice_at: AwareDatetime | None = None
    insights_at: dict[str, AwareDatetime] = Field(default_factory=dict)

    def bond(self, character: Character | None) -> Bond:
        return self.bonds.get(character.id, Bond()) if character else Bond(companion=self.companion, depth=self.depth)

    def with_bond(self, character: Character | None, bond: Bond) -> "PlannerState":
        return self.model_copy(update={"bonds": self.bonds | {character.id: bond}} if character else dict(bond))


def restore(stored: JsonObject) -> PlannerState:
    """A part that cannot be read starts afresh and the rest is kept, so that damage does not cost every turn."""
    try:
        return PlannerState.model_validate(stored)
    except ValidationError as error:
        damaged = {found["loc"][0] for found in error.errors()}
    log.warning("Planner state was unreadable in: %s", ", ".join(sorted(map(str, damaged))))
    if "version" in damaged:
        return PlannerState()
    return PlannerState.model_validate({key: value for key, value in stored.items() if key not in damaged})
