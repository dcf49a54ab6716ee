"""The one door to a language model. Every call has a deadline, and every failure is an `LlmFailure`."""

import asyncio
import contextlib
import gc
import json
import logging
import os
import re
import warnings
from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator, Sequence
from functools import cache
from typing import Any, Literal, TypedDict, TypeVar

from prometheus_client import Counter
from pydantic import BaseModel, ValidationError

from heartkeep.contracts.base import storable
from heartkeep.contracts.config import LlmConfig
from heartkeep.problems import Unavailable
from heartkeep.runtime.settings import Settings

Answer = TypeVar("Answer", bound=BaseModel)

TOKENS = Counter("heartkeep_llm_tokens", "Tokens that the provider reported", ["model", "kind"])
REASONING_TOKENS = {"off": 0, "low": 1024, "medium": 2048, "high": 4096}
_THINK_BLOCK = re.compile(r"<(think|thinking|reasoning)>")

log = logging.getLogger(__name__)


class ChatMessage(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


class LlmFailure(Unavailable):
    """The model was slow, down or empty. The detail is ours, since a provider's error can repeat the prompt."""


class MalformedAnswer(LlmFailure):
    """The model answered, but not in the shape that was asked for."""


class ModelBusy(LlmFailure):
    """The local model is not ready, or has a waiting turn to serve. Nothing is wrong with the request."""


class Llm:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    async def warm(self) -> None:
        """Import litellm now, off the event loop, so that the first turn does not wait for it."""
        if self._settings.allowed_models:
            await asyncio.to_thread(_litellm)

    async def stream(
        self,
        messages: Sequence[ChatMessage],
        config: LlmConfig,
        *,
        max_tokens: int = 300,
        temperature: float = 0.7,
        seconds: float | None = None,
        cached: bool = False,
        background: bool = False,
        **options: Any,
    ) -> AsyncGenerator[str]:
        """The answer's text as it is made, without any think block. One retry, before the first token only."""
        clock = asyncio.get_running_loop().time
        end = clock() + (seconds or self._settings.llm_reply_seconds)
        deadline = end if seconds else min(end, clock() + self._settings.llm_first_token_seconds)
        request = self._request(messages, config, max_tokens, temperature) | options
        spoke = False
        for last_try in (False, True):
            try:
                async with contextlib.aclosing(_without_thinking(_pieces(request))) as pieces:
                    while (piece := await _next_before(pieces, end if spoke else deadline)) is not None:
                        spoke = True
                        yield piece
                break
            except TimeoutError:
                raise LlmFailure("the model was too slow") from None
            except Exception as error:
                log.warning("The model %s failed: %s", config.model, type(error).__name__)
                if spoke or last_try:
                    raise LlmFailure(f"the model failed ({type(error).__name__})") from None
        if not spoke:
            raise LlmFailure("the model's answer was empty")

    def warm_prefix(self, messages: Sequence[ChatMessage], config: LlmConfig) -> None:
        """Have the local model read the start of a prompt that is to come."""

    async def ask(
        self,
        messages: Sequence[ChatMessage],
        config: LlmConfig,
        shape: type[Answer],
        *,
        max_tokens: int = 500,
        seconds: float | None = None,
        background: bool = False,
    ) -> Answer:
        """A JSON answer, validated here because a provider may ignore the schema."""
        schema = {"type": "json_schema", "json_schema": {"name": shape.__name__, "schema": json.loads(_schema(shape))}}
        seconds = seconds or self._settings.llm_reply_seconds
        pieces = self.stream(
            messages, config, max_tokens=max_tokens, temperature=0, seconds=seconds, response_format=schema
        )
        return parse_answer("".join([piece async for piece in pieces]), shape)

    def _request(
        self, messages: Sequence[ChatMessage], config: LlmConfig, max_tokens: int, temperature: float
    ) -> dict[str, Any]:
        if config.model not in self._settings.allowed_models:
            raise LlmFailure("the model is not in this service's HEARTKEEP_MODEL or HEARTKEEP_MODELS")
        request: dict[str, Any] = {
            "model": config.model,
            "messages": list(messages),
            "max_tokens": max_tokens + REASONING_TOKENS[config.effort],
            "temperature": temperature,
            "stream": True,
            "stream_options": {"include_usage": True},
            "timeout": self._settings.llm_reply_seconds,
            "max_retries": 0,
            "drop_params": True,
        }
        own_endpoint = self._settings.api_base and str(config.model).startswith("openai/")
        if self._settings.api_base:
            request["api_base"] = self._settings.api_base
        if own_endpoint and not os.environ.get("OPENAI_API_KEY"):
            request["api_key"] = "unused"  # Local servers need none, but the client insists on one.
        if config.effort != "off":
            request["reasoning_effort"] = config.effort
            if own_endpoint:
                request["allowed_openai_params"] = ["reasoning_effort"]
        return request


def parse_answer(text: str, shape: type[Answer]) -> Answer:
    """The first JSON object in `text`, whatever fences or chatter surround it."""
    try:
        found, _ = json.JSONDecoder().raw_decode(text, text.index("{"))
        return shape.model_validate(found)
    except (ValueError, ValidationError, RecursionError):
        raise MalformedAnswer(f"the model's answer was not a valid {shape.__name__}") from None


@cache
def _schema(shape: type[BaseModel]) -> str:
    """As text, since litellm changes a schema in place to suit the provider."""
    return json.dumps(shape.model_json_schema())


@cache
def _litellm() -> Any:
    # Without these, the import fetches tables from the network and loads any `.env` that it can find.
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
    os.environ["LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS"] = "True"
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
    warnings.filterwarnings("ignore", "Item .* is using the `ReadOnly` qualifier")  # about litellm's own types
    import litellm

    litellm.suppress_debug_info = True
    litellm.turn_off_message_logging = True
    litellm.disable_hf_tokenizer_download = True
    for name in ("LiteLLM", "LiteLLM Router", "LiteLLM Proxy", "openai"):
        logging.getLogger(name).disabled = True
    # The import leaves so many lasting objects that each full collection would stall every turn in hand.
    gc.collect()
    gc.freeze()
    return litellm


async def _next_before(pieces: AsyncIterator[str], deadline: float) -> str | None:
    async with asyncio.timeout_at(deadline):
        return await anext(pieces, None)


async def _pieces(request: dict[str, Any]) -> AsyncGenerator[str]:
    answer = await _litellm().acompletion(**request)
    finished = False
    try:
        async with contextlib.aclosing(answer):
            async for chunk in _chunks(answer):
                if usage := getattr(chunk, "usage", None):
                    TOKENS.labels(request["model"], "prompt").inc(usage.prompt_tokens or 0)
                    TOKENS.labels(request["model"], "completion").inc(usage.completion_tokens or 0)
                for choice in (chunk.choices or [])[:1]:
                    if choice.delta and choice.delta.content:
                        yield storable(choice.delta.content)
                    finished = finished or bool(choice.finish_reason)
    except Exception:
        if not finished:  # Once the answer is whole, only the token counts can be lost.
            raise
    if not finished:
        raise EOFError("the answer was cut short")


def _chunks(answer: Any) -> AsyncIterable[Any]:
    """litellm turns every provider's chunks into OpenAI's. Where they already are, that only doubles a call's CPU."""
    from openai import AsyncStream

    upstream = getattr(answer, "completion_stream", None)
    return upstream if isinstance(upstream, AsyncStream) else answer


async def _without_thinking(pieces: AsyncGenerator[str]) -> AsyncGenerator[str]:
    """Hold back the opening until it is plainly not a think block, or the block has closed."""
    async with contextlib.aclosing(pieces):
        held = ""
        async for piece in pieces:
            held = (held + piece).lstrip()
            if block := _THINK_BLOCK.match(held):
                _, closed, rest = held.partition(f"</{block[1]}>")
                if not closed:
                    continue
                held = rest.lstrip()
            if held and not (held.startswith("<") and len(held) < len("<reasoning>")):
                yield held
                break
        async for piece in pieces:
            yield piece
