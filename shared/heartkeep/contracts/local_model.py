"""What the host of the local model offers the services."""

from collections.abc import AsyncIterator
from typing import Literal, Protocol

from heartkeep.contracts.base import Contract, JsonObject


class LocalModelStatus(Contract):
    state: Literal["downloading", "loading", "ready", "failed"]
    progress: float = 0
    """The share of the file that is on disk, from 0 to 1."""
    detail: str


class Completion(Contract):
    messages: list[dict[str, str]]
    max_tokens: int
    temperature: float = 0
    sampling: JsonObject = {}
    """A chat client's further options."""
    response_format: JsonObject | None = None
    seconds: float | None = None
    """The caller's hard limit."""
    background: bool = False


class Ending(Contract):
    outcome: Literal["done", "cut", "busy", "failed"]
    detail: str = ""
    prompt_tokens: int = 0
    cached_tokens: int = 0
    completion_tokens: int = 0


class Piece(Contract):
    """Some of an answer, or its end. An empty piece says that the model is still reading."""

    text: str = ""
    ending: Ending | None = None


class LocalModel(Protocol):
    async def ready(self) -> None:
        """The host answers, whatever the state of its model."""

    async def status(self) -> LocalModelStatus: ...

    def complete(self, completion: Completion) -> AsyncIterator[Piece]: ...

    async def warm(self, messages: list[dict[str, str]]) -> None:
        """Start reading a prompt into the conversation's cache."""
