"""What is sent to a model, in litellm's terms."""

from collections.abc import Mapping, Sequence
from typing import Any

from heartkeep.contracts.vocabulary import Effort
from heartkeep.runtime.llm.models import OLLAMA, Model

Messages = Sequence[Mapping[str, Any]]
"""In OpenAI's form."""

REASONING_TOKENS = {"off": 0, "low": 1024, "medium": 2048, "high": 4096}
_FOR_EVER = -1


def build_request(
    model: Model,
    messages: Messages,
    effort: Effort,
    thinking: dict[str, Any],
    *,
    max_tokens: int,
    temperature: float,
    cached: bool,
    sampling: Mapping[str, Any] | None = None,
) -> dict[str, Any]:
    """`thinking` is what `thinking_options` gave, or nothing if the provider refuses that."""
    request: dict[str, Any] = {
        "model": f"{model.provider}/{model.id}" if model.provider == OLLAMA else model.name,
        "messages": _with_cache_markers(messages) if cached and _takes_cache_markers(model) else list(messages),
        "max_tokens": max_tokens + _room_for_thought(model, effort),
        "temperature": temperature,
        "stream": True,
        "stream_options": {"include_usage": True},
        "max_retries": 0,
        "drop_params": True,
    }
    if sampling and "top_p" in sampling:
        del request["temperature"]  # Some models refuse the two together, and this one is not the client's.
    request |= sampling or {}
    if model.api_base:
        request["api_base"] = model.api_base
    if model.provider == OLLAMA:
        request["keep_alive"] = _FOR_EVER
    if thinking and effort != "off":
        if model.provider in ("anthropic", "azure", "bedrock") or model.named("claude"):
            request.pop("temperature", None)  # They refuse any but their own while a model thinks.
        if model.provider == "azure":
            request["max_completion_tokens"] = request.pop("max_tokens")
    return request | thinking


def thinking_options(model: Model, effort: Effort) -> dict[str, Any]:
    """How this provider is told how hard to think. Empty if there is no way, or no need."""
    if effort in model.refused:
        return {}
    if effort == "off":
        return _no_thinking(model)
    insisted = {"reasoning_effort": effort, "allowed_openai_params": ["reasoning_effort"]}
    if model.provider == "volcengine":
        return insisted | {"thinking": {"type": "enabled"}}
    if effort in model.efforts:
        return {"reasoning_effort": effort}
    # litellm goes by the name, which says nothing where the operator chose it.
    return insisted if model.on_own_server or (model.provider == "azure" and not model.catalogued) else {}


def _no_thinking(model: Model) -> dict[str, Any]:
    if model.provider == "volcengine":
        return {"thinking": {"type": "disabled"}}
    if model.named("gpt-oss"):  # It has no lower level.
        return {"reasoning_effort": "low"}
    if model.provider == OLLAMA:
        return {"reasoning_effort": "none"}
    if not model.may_think:
        return {}
    if model.on_own_server and not model.catalogued:
        # Ollama's /v1 reads the first; llama.cpp, vLLM and SGLang hand the second to the chat template.
        return {"extra_body": {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}}
    if "none" in model.efforts:
        return {"reasoning_effort": "none"}
    return {"reasoning_effort": "low"} if "low" in model.efforts and not model.named("claude") else {}


def _room_for_thought(model: Model, effort: Effort) -> int:
    """Thoughts count against the token limit, and some models think whatever they are told."""
    may_not_stop = model.has_thought or model.named("gpt-oss") or (model.reasons and not model.named("claude"))
    return REASONING_TOKENS["low" if effort == "off" and may_not_stop else effort]


def _takes_cache_markers(model: Model) -> bool:
    """Other providers cache a prefix unasked. Gemini would take a marker as an order to store the prompt, at a fee."""
    hosts_claude = model.provider in ("vertex_ai", "azure_ai", "openrouter") and model.named("claude")
    return model.provider == "anthropic" or hosts_claude or (model.provider == "bedrock" and model.caches)


def _with_cache_markers(messages: Messages) -> list[dict[str, Any]]:
    """After the instructions, after the briefing, and after the session so far."""
    roles = [message["role"] for message in messages]
    marked = {roles.index(role) for role in set(roles) - {"assistant"}} | {len(messages) - 2}
    marker = {"cache_control": {"type": "ephemeral"}}
    return [{**message, **(marker if place in marked else {})} for place, message in enumerate(messages)]
