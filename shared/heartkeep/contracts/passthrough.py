"""What a chat client may have passed on to the model, and what comes back beside the words.

These models are the allow-list: a field that they do not name never reaches litellm, which reads its own options from
the request, its messages and its tools alike.
"""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, ConfigDict, Field
from pydantic_core import PydanticSerializationError, to_json

from heartkeep.contracts.base import Contract, JsonObject, Text

_INLINE_IMAGE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/]++={0,2}")


def _inline(url: str) -> str:
    """litellm, or a model's own server, would fetch an address or open a path from inside the operator's network."""
    if not _INLINE_IMAGE.fullmatch(url):
        raise ValueError("must be a PNG, JPEG, GIF or WebP image in a base64 `data:` URL; an address is never fetched")
    return url


def _sendable(schema: JsonObject) -> JsonObject:
    try:
        to_json(schema)
    except PydanticSerializationError:
        raise ValueError("is nested too deeply, or holds half an emoji") from None
    return schema


Schema = Annotated[JsonObject, AfterValidator(_sendable)]


class Sampling(Contract):
    max_tokens: int | None = None
    temperature: float | None = None
    top_p: float | None = None
    frequency_penalty: float | None = None
    presence_penalty: float | None = None
    seed: int | None = None
    stop: Text | list[Text] | None = None
    logit_bias: dict[Text, int | float] | None = None

    def beyond_length(self) -> JsonObject:
        """Clients send an empty `stop` or `logit_bias`, which some providers refuse."""
        return {name: value for name, value in self if name != "max_tokens" and value not in (None, "", [], {})}


class Named(Contract):
    name: Text


class Function(Named):
    description: Text | None = None
    parameters: Schema | None = None
    strict: bool | None = None


class Tool(Contract):
    """Only a function, which the client runs. Any other kind would have litellm or the provider act for it."""

    type: Literal["function"] = "function"
    function: Function


class ChosenTool(Contract):
    type: Literal["function"] = "function"
    function: Named


class Invocation(Named):
    arguments: Text = "{}"


class ToolCall(Contract):
    id: Text
    type: Literal["function"] = "function"
    function: Invocation


class NamedSchema(Named):
    model_config = ConfigDict(serialize_by_alias=True)

    description: Text | None = None
    shape: Schema | None = Field(default=None, alias="schema")
    strict: bool | None = None


class ResponseFormat(Contract):
    type: Literal["text", "json_object", "json_schema"]
    json_schema: NamedSchema | None = None


class Features(Contract):
    """What only a model can honour."""

    tools: Annotated[list[Tool], Field(fail_fast=True)] | None = None
    tool_choice: Literal["none", "auto", "required"] | ChosenTool | None = None
    parallel_tool_calls: bool | None = None
    response_format: ResponseFormat | None = None

    @property
    def is_json(self) -> bool:
        return self.response_format is not None and self.response_format.type != "text"

    def as_options(self) -> JsonObject:
        of_tools = {"tools", "tool_choice", "parallel_tool_calls"} if self.tools else set()
        return self.model_dump(include=of_tools | ({"response_format"} if self.is_json else set()), exclude_none=True)


class Image(Contract):
    url: Annotated[str, AfterValidator(_inline)]
    detail: Literal["auto", "low", "high"] | None = None


class ToolResult(Contract):
    tool_call_id: Text
    content: Text


class ToolRound(Contract):
    """The model's calls, with what it said beside them, and what the client's tools gave back."""

    said: Text = ""
    calls: list[ToolCall]
    results: list[ToolResult] = []
    images: list[Image] = []


class Attachments(Contract):
    """What goes with one of the user's messages. None of it is stored."""

    images: list[Image] = []
    documents: Text = ""
    """What the client retrieved for it."""
    rounds: list[ToolRound] = []


class Aside(Contract):
    """Something that a client asks of the model between turns."""

    kind: Literal["continuation", "text", "json"]
    """More of the companion's reply; words in another voice, such as a summary; or an answer for the client itself."""
    instruction: Text = ""


class Passthrough(Contract):
    sampling: Sampling = Sampling()
    features: Features = Features()
    attachments: Attachments = Attachments()
    earlier: dict[str, Attachments] = {}
    """By the id of the session's turn that they went with."""
    aside: Aside | None = None

    @property
    def needs(self) -> list[str]:
        """What it asks of a model, by the names that an error gives."""
        held = self.attachments
        asked = {
            "tools": self.features.tools or held.rounds,
            "images": held.images or any(one.images for one in held.rounds),
            "response_format": self.features.is_json,
        }
        return [name for name, is_asked in asked.items() if is_asked]

    @property
    def wants_json(self) -> bool:
        return self.features.is_json or (self.aside is not None and self.aside.kind == "json")

    @property
    def needs_the_model(self) -> bool:
        """No words of the composer's can stand in for the answer."""
        must_call = self.features.tools and self.features.tool_choice not in (None, "none", "auto")
        return bool(self.wants_json or must_call or (self.aside and self.aside.kind == "text"))


class Usage(Contract):
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cached_tokens: int = 0
    reasoning_tokens: int = 0


class Outcome(Contract):
    """How a model's answer ended. It is filled in once the last piece of text has come."""

    finish_reason: Literal["stop", "length", "content_filter", "tool_calls"] = "stop"
    tool_calls: list[ToolCall] = []
    usage: Usage = Usage()
    is_json: bool = False
    lost_sampling: bool = False
    """The provider refused the client's sampling fields, and answered without them."""


class Failure(Contract):
    """Why a client gets an error in place of a reply."""

    status: int
    detail: str
