"""The operator's choices that can change while Heartkeep runs."""

from heartkeep.contracts.base import Contract
from heartkeep.contracts.vocabulary import Effort


class LlmConfig(Contract):
    model: str | None = None
    """None is the built-in composer."""
    judge: bool = False
    shadow: bool = False
    perception: bool = False
    effort: Effort = "off"
