"""The operator's choices that can change while Heartkeep runs."""

from collections.abc import Collection
from typing import Literal

from typing_extensions import TypedDict

from heartkeep.contracts.base import Contract
from heartkeep.contracts.vocabulary import Effort


class ChatMessage(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


class LlmConfig(Contract):
    model: str | None = None
    """None is the built-in composer."""
    judge: bool = False
    shadow: bool = False
    perception: bool = False
    effort: Effort = "off"


def in_force(saved: LlmConfig | None, defaults: LlmConfig, models: Collection[str]) -> LlmConfig:
    """The operator's saved choice, for as long as the settings still allow its model."""
    return saved if saved and (saved.model is None or saved.model in models) else defaults
