"""Counting the tokens that a model reports."""

from prometheus_client import Counter

from heartkeep.contracts.passthrough import Usage
from heartkeep.contracts.stats import Tally
from heartkeep.runtime import metering

TOKENS = Counter("heartkeep_llm_tokens", "Tokens that the provider reported", ["model", "kind"])


def count_tokens(model: str, used: Usage) -> None:
    TOKENS.labels(model, "prompt").inc(used.prompt_tokens)
    TOKENS.labels(model, "completion").inc(used.completion_tokens)
    if used.cached_tokens:
        TOKENS.labels(model, "cached").inc(used.cached_tokens)
    metering.count(Tally.model_validate(used, from_attributes=True))
