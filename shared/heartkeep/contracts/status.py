"""How the whole installation is doing."""

from heartkeep.contracts.base import Contract
from heartkeep.contracts.local_model import LocalModelStatus


class MemoryStatus(Contract):
    stores: dict[str, str] = {}
    total_turns: int = 0
    consumer_lag: int = 0
    """Stored turns that the consumer has yet to finish."""
    extraction_backlog: int = 0
    """Stored messages that the model has yet to read, apart from the parked ones."""
    parked: int = 0
    crisis_referrals: dict[str, int] = {}
    """By year."""


class Status(MemoryStatus):
    version: str
    generator: str
    local_model: LocalModelStatus | None = None
