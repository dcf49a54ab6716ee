"""Everything that touches litellm."""

import asyncio
import contextlib
import gc
import logging
import math
import os
import warnings
from collections.abc import AsyncGenerator, Iterator
from dataclasses import dataclass, field
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any, Protocol

from heartkeep.contracts.base import storable, utc_now
from heartkeep.contracts.passthrough import ToolCall, Usage
from heartkeep.runtime.llm.failures import ProviderError
from heartkeep.runtime.llm.models import OLLAMA, Model
from heartkeep.runtime.llm.tool_calls import assembled
from heartkeep.runtime.settings import Settings


@dataclass(frozen=True)
class Delta:
    text: str = ""
    is_thought: bool = False
    """The provider sent thoughts, apart from the text."""
    is_call: bool = False
    """The provider sent part of a tool call. The whole ones come with the ending."""
    ending: str | None = None
    tool_calls: list[ToolCall] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)


class Providers(Protocol):
    """This module, here or in another process. Every failure is a `ProviderError`."""

    async def look_up(self, name: str, settings: Settings) -> Model: ...

    def deltas(self, model: Model, request: dict[str, Any]) -> AsyncGenerator[Delta]: ...


async def look_up(name: str, settings: Settings) -> Model:
    with _failures_named():
        return await asyncio.to_thread(_look_up, name, settings)


async def deltas(model: Model, request: dict[str, Any]) -> AsyncGenerator[Delta]:
    with _failures_named():
        async with contextlib.aclosing(_deltas(model, request)) as arriving:
            async for delta in arriving:
                yield delta


@contextlib.contextmanager
def _failures_named() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise ProviderError(type(error).__name__, getattr(error, "status_code", None), _retry_after(error)) from None


def _look_up(name: str, settings: Settings) -> Model:
    """Slow, since the first call imports litellm."""
    litellm = _litellm()
    provider, model_id = _split(name)
    shares_endpoint = provider == _split(settings.allowed_models[0])[0]
    api_base = settings.api_bases.get(name) or (settings.api_base if shares_endpoint else None)
    if not provider:  # The call will fail, with litellm's reason.
        return Model(name, provider, model_id, api_base)
    if provider == OLLAMA:
        _register_ollama_model(model_id)
        api_base = api_base and api_base.removesuffix("/api/generate")
        return Model(name, provider, model_id, api_base, efforts=frozenset(("none", "low", "medium", "high")))

    def sent(effort: str | None) -> object:
        return litellm.get_optional_params(
            model=model_id, custom_llm_provider=provider, reasoning_effort=effort, drop_params=True
        )

    takes = litellm.get_supported_openai_params(model_id, provider)
    return Model(
        name,
        provider,
        model_id,
        api_base,
        catalogued=name in litellm.model_cost or model_id in litellm.model_cost,
        reasons=litellm.supports_reasoning(model_id, provider),
        caches=litellm.utils.supports_prompt_caching(model_id, provider),
        efforts=frozenset(effort for effort in ("none", "low", "medium", "high") if sent(effort) != sent(None)),
        drops=frozenset(name for name in ("tools", "response_format") if takes and name not in takes),
    )


@cache
def _register_ollama_model(model_id: str) -> None:
    """litellm asks Ollama about any model that is not registered, and blocks the event loop to do so."""
    free = {"litellm_provider": OLLAMA, "mode": "chat", "input_cost_per_token": 0, "output_cost_per_token": 0}
    _litellm().register_model({f"{OLLAMA}/{model_id}": free})


async def _deltas(model: Model, request: dict[str, Any]) -> AsyncGenerator[Delta]:
    if model.provider == OLLAMA:
        _register_ollama_model(model.id)  # Another process may have looked it up.
    if model.api_base and model.provider == "openai" and not os.environ.get("OPENAI_API_KEY"):
        request = {"api_key": "unused"} | request  # Local servers need none, but the client insists on one.
    answer = await _litellm().acompletion(**request)
    ending, used = None, Usage()
    fragments: list[Any] = []
    try:
        async with contextlib.aclosing(answer):
            async for chunk in answer:
                if usage := getattr(chunk, "usage", None):
                    used = _used(usage)
                for choice in chunk.choices[:1]:
                    ending = ending or choice.finish_reason
                    is_thought = bool(getattr(choice.delta, "reasoning_content", None))
                    calls = getattr(choice.delta, "tool_calls", None) or []
                    fragments += calls
                    yield Delta(storable(choice.delta.content or ""), is_thought, bool(calls))
                if usage and ending:  # Nothing follows but litellm's own records, which cost a fifth of the call.
                    break
    except Exception:
        if not ending:  # Once the answer is whole, only the token counts can be lost.
            raise
    if not ending:
        raise EOFError("the answer never ended")
    yield Delta(ending=ending, tool_calls=assembled(fragments) if "tools" in request else [], usage=used)


def _retry_after(error: Exception) -> float | None:
    """The provider's `Retry-After`, which is seconds or a date."""
    header = _header(error, "retry-after")
    with contextlib.suppress(ValueError):
        return max(0.0, seconds) if math.isfinite(seconds := float(header)) else None
    with contextlib.suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(header)
        return max(0.0, (date.replace(tzinfo=date.tzinfo or UTC) - utc_now()).total_seconds())
    return None


def _header(error: BaseException | None, name: str) -> str:
    """litellm's error may have a made-up response, and the real one is then with the error behind it."""
    while error:
        if value := getattr(getattr(error, "response", None), "headers", {}).get(name):
            return str(value)
        error = error.__context__
    return ""


def _used(usage: Any) -> Usage:
    return Usage(
        prompt_tokens=usage.prompt_tokens or 0,
        completion_tokens=usage.completion_tokens or 0,
        cached_tokens=getattr(usage.prompt_tokens_details, "cached_tokens", None) or 0,
        reasoning_tokens=getattr(usage.completion_tokens_details, "reasoning_tokens", None) or 0,
    )


def _split(name: str) -> tuple[str, str]:
    """The provider, if litellm knows it, and its name for the model."""
    litellm = _litellm()
    prefix, _, rest = name.partition("/")
    if prefix == "ollama":  # On that route litellm loses `keep_alive`, the answer's ending and its closing think tag.
        return OLLAMA, rest
    if prefix in litellm.provider_list and rest:
        return prefix, rest
    try:
        model_id, provider, *_ = litellm.get_llm_provider(name)
    except litellm.BadRequestError:
        return "", name
    return provider, model_id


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
    litellm.disable_streaming_logging = True
    litellm.disable_hf_tokenizer_download = True
    litellm.disable_token_counter = True  # It would make up the counts that a provider leaves out.
    for name in ("LiteLLM", "LiteLLM Router", "LiteLLM Proxy", "openai"):
        logging.getLogger(name).disabled = True
    # The import leaves so many lasting objects that each full collection would stall every turn in hand.
    gc.collect()
    gc.freeze()
    return litellm
