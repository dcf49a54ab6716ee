"""Risk in one message, and the state that lasts across turns. Neither holds any text."""

from datetime import datetime
from typing import Literal

from heartkeep.contracts.base import Contract
from heartkeep.contracts.vocabulary import AtRisk, SafetyLevel

RiskKind = Literal["none", "passive", "ideation", "self_harm", "plan", "act", "attacked", "violence"]


class RiskSignal(Contract):
    urgency: float = 0.0
    kind: RiskKind = "none"
    about: AtRisk | None = None
    denial: bool = False
    language: str = "en"


class RiskState(Contract):
    level: SafetyLevel = "none"
    kind: RiskKind = "none"
    about: AtRisk | None = None
    urgency: float = 0.0
    language: str = "en"
    turns: int = 0
    at: datetime | None = None

    @property
    def leads_reply(self) -> bool:
        """Whether the crisis protocol writes this turn's reply."""
        return self.level != "none"


class Resource(Contract):
    name: str
    contact: str


class Safety(Contract):
    level: SafetyLevel = "none"
    about: AtRisk | None = None
    resources: list[Resource] = []
