"""A chat client's request as it comes. Little is checked here, so that one that is refused can still be screened."""

from typing import Annotated, Any

from pydantic import ConfigDict, Field

from heartkeep.contracts.base import Contract, Text, UserId
from heartkeep.contracts.characters import DEFAULT_CHARACTER

MODEL = "heartkeep"


class Part(Contract):
    type: str = "text"
    text: Text | None = None
    image_url: Any = None


class ClientMessage(Contract):
    role: str
    content: Text | Annotated[list[Part], Field(fail_fast=True)] | None = None
    tool_calls: Any = None
    tool_call_id: Any = None

    @property
    def parts(self) -> list[Part]:
        return self.content if isinstance(self.content, list) else [Part(text=self.content)]

    @property
    def text(self) -> str:
        return "\n".join(part.text for part in self.parts if part.text)

    @property
    def is_system(self) -> bool:
        return self.role in ("system", "developer")


class StreamOptions(Contract):
    include_usage: bool | None = None


class CompletionRequest(Contract):
    """`tools`, `tool_choice`, `parallel_tool_calls`, `response_format` and the sampling fields go to the model, as
    OpenAI defines them. Other fields are accepted and ignored."""

    model_config = ConfigDict(
        extra="allow",
        json_schema_extra={
            "examples": [{"model": MODEL, "user": "demo", "messages": [{"role": "user", "content": "Hi"}]}]
        },
    )

    model: Text = MODEL
    messages: Annotated[list[ClientMessage], Field(min_length=1, fail_fast=True)]
    user: UserId | None = None
    stream: bool | None = None
    stream_options: StreamOptions | None = None

    @property
    def character(self) -> str | None:
        """Any name but `heartkeep/{id}` is the default."""
        named = self.model.removeprefix(f"{MODEL}/")
        return None if named in (self.model, "", DEFAULT_CHARACTER) else named

    @property
    def answering_model(self) -> str:
        return self.model if self.character else MODEL

    @property
    def wants_usage(self) -> bool:
        return bool(self.stream_options and self.stream_options.include_usage)
