"""A turn in the shape of a completion, and the characters in the shape of models."""

import time
import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field

from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.characters import Character
from heartkeep.contracts.passthrough import Outcome, Usage
from heartkeep.contracts.turn import Turn
from heartkeep_gateway.protocols.openai.requests import MODEL
from heartkeep_gateway.turn.proxied import Proxied


def model_list(characters: Iterable[Character]) -> JsonObject:
    names = {MODEL: MODEL} | {f"{MODEL}/{character.id}": character.name for character in characters}
    common = {"object": "model", "created": 0, "owned_by": MODEL}
    return {"object": "list", "data": [{"id": model, "name": name, **common} for model, name in names.items()]}


def full_text(answer: Proxied) -> str:
    """A chat client has nowhere else to show the notice, but it would spoil JSON, and can wait for a tool."""
    is_prose = not (answer.outcome.is_json or answer.outcome.tool_calls)
    return "\n\n".join(filter(None, [answer.turn.response, answer.turn.notice if is_prose else None]))


def rest_of(text: str, streamed: str) -> str:
    """This protocol cannot take words back, so a reply that replaces a failed one follows it."""
    return text.removeprefix(streamed) if text.startswith(streamed) else f"\n\n{text}"


@dataclass(frozen=True)
class Completion:
    model: str
    id: str = field(default_factory=lambda: f"chatcmpl-{uuid.uuid4().hex}")
    created: int = field(default_factory=lambda: int(time.time()))

    def whole(self, text: str, outcome: Outcome, turn: Turn | None = None) -> JsonObject:
        message: JsonObject = {"role": "assistant", "content": text}
        if outcome.tool_calls:
            message |= {"content": text or None, "tool_calls": [call.model_dump() for call in outcome.tool_calls]}
        choice = {"index": 0, "message": message, "finish_reason": outcome.finish_reason}
        return self._envelope("chat.completion", [choice], turn) | {"usage": _usage(outcome.usage)}

    def chunk(self, text: str) -> JsonObject:
        return self._chunk({"role": "assistant", "content": text})

    def last_chunks(self, outcome: Outcome, turn: Turn | None, with_usage: bool) -> list[JsonObject]:
        calls = [
            self._chunk({"role": "assistant", "tool_calls": [{"index": place, **call.model_dump()}]})
            for place, call in enumerate(outcome.tool_calls)
        ]
        usage = self._envelope("chat.completion.chunk", [], None) | {"usage": _usage(outcome.usage)}
        return [*calls, self._chunk({}, outcome.finish_reason, turn), *[usage] * with_usage]

    def _chunk(self, delta: JsonObject, finish_reason: str | None = None, turn: Turn | None = None) -> JsonObject:
        choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
        return self._envelope("chat.completion.chunk", [choice], turn)

    def _envelope(self, kind: str, choices: list[JsonObject], turn: Turn | None) -> JsonObject:
        envelope = {"id": self.id, "object": kind, "created": self.created, "model": self.model, "choices": choices}
        return envelope | ({"heartkeep": turn.model_dump(mode="json")} if turn else {})


def _usage(used: Usage) -> JsonObject:
    return {
        "prompt_tokens": used.prompt_tokens,
        "completion_tokens": used.completion_tokens,
        "total_tokens": used.prompt_tokens + used.completion_tokens,
        "prompt_tokens_details": {"cached_tokens": used.cached_tokens},
        "completion_tokens_details": {"reasoning_tokens": used.reasoning_tokens},
    }
