"""The operator's choices that can change while Heartkeep runs."""

from collections.abc import Collection
from typing import Literal

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from heartkeep.contracts.base import Contract, JsonObject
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


class Choices(TypedDict, total=False):
    """Where the operator has departed from the settings. Version 0.1.0 saved every field."""

    model: str | None
    judge: bool
    shadow: bool
    perception: bool
    effort: Effort


CHOICES = TypeAdapter(Choices)


def in_force(saved: Choices | None, defaults: LlmConfig, models: Collection[str]) -> LlmConfig:
    return defaults.model_copy(update=_standing(saved, models))


def after_change(saved: Choices | None, changes: JsonObject, defaults: LlmConfig, models: Collection[str]) -> Choices:
    """A field that is given the settings' own value follows the settings again."""
    as_set = {name for name, value in changes.items() if value == getattr(defaults, name)}
    chosen = {**_standing(saved, models), **changes}
    return CHOICES.validate_python({name: value for name, value in chosen.items() if name not in as_set})


def _standing(saved: Choices | None, models: Collection[str]) -> Choices:
    """For as long as the settings still allow its model."""
    return saved if saved and saved.get("model") in (None, *models) else {}
