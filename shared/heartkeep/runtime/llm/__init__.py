"""The one door to a language model. Every call has a deadline, and every failure is an `LlmFailure`."""

from heartkeep.contracts.config import ChatMessage
from heartkeep.runtime.llm.answers import parse_answer
from heartkeep.runtime.llm.client import Llm
from heartkeep.runtime.llm.failures import CutShort, LlmFailure, MalformedAnswer, ModelBusy, Refused

__all__ = ["ChatMessage", "CutShort", "Llm", "LlmFailure", "MalformedAnswer", "ModelBusy", "Refused", "parse_answer"]
