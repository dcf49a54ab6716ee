"""How much risk a message shows, and how carefully a memory of it must be handled."""

from heartkeep_perception.risk.reader import RiskReader
from heartkeep_perception.risk.sensitive import sensitivity

__all__ = ["RiskReader", "sensitivity"]
