"""The ways in which a call to a model fails."""

from heartkeep.problems import Unavailable


class ProviderError(Exception):
    """All that is kept of an error of litellm's, whose message can repeat the prompt. It never leaves this package."""

    def __init__(self, kind: str, status: int | None = None, retry_after: float | None = None) -> None:
        super().__init__(kind, status, retry_after)
        self.kind, self.status, self.retry_after = kind, status, retry_after


class LlmFailure(Unavailable):
    """The model was slow, down or empty. The detail is ours, since a provider's error can repeat the prompt."""

    text = ""
    """What `Llm.ask` had received. It may hold a user's words, so it is never logged."""

    def __init__(self, detail: str, *, retry_after: float | None = None) -> None:
        super().__init__(detail)
        self.retry_after = retry_after
        """The seconds for which the provider asked to be left alone."""


class MalformedAnswer(LlmFailure):
    """The model answered, but not in the shape that was asked for."""


class Refused(LlmFailure):
    """The provider does not take the request as it is, so the same one again would do no better."""


class ModelBusy(LlmFailure):
    """The local model is not ready, or has a waiting turn to serve. Nothing is wrong with the request."""


class CutShort(LlmFailure):
    """The answer ended before the model had finished: at the token limit, or at the provider's content filter."""

    def __init__(self, *, filtered: bool) -> None:
        cause = "the provider's content filter" if filtered else "the token limit"
        super().__init__(f"the model's answer was cut short by {cause}")
        self.filtered = filtered
