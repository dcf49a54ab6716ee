"""A turn in the shape of a completion."""

import time
import uuid
from dataclasses import dataclass, field

from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.turn import Turn
from heartkeep_gateway.protocols.openai.requests import MODEL

# Clients expect the field. A turn may use no model at all, or several calls, so it is not a bill.
NO_USAGE = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}


def full_text(turn: Turn) -> str:
    """A chat client has nowhere else to show the notice."""
    return "\n\n".join(filter(None, [turn.response, turn.notice]))


def rest_of(text: str, streamed: str) -> str:
    """This protocol cannot take words back, so a reply that replaces a failed one follows it."""
    return text.removeprefix(streamed) if text.startswith(streamed) else f"\n\n{text}"


@dataclass(frozen=True)
class Completion:
    id: str = field(default_factory=lambda: f"chatcmpl-{uuid.uuid4().hex}")
    created: int = field(default_factory=lambda: int(time.time()))

    def whole(self, text: str, turn: Turn | None = None) -> JsonObject:
        choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
        return self._envelope("chat.completion", [choice], turn) | {"usage": NO_USAGE}

    def chunk(self, text: str) -> JsonObject:
        choice = {"index": 0, "delta": {"role": "assistant", "content": text}, "finish_reason": None}
        return self._envelope("chat.completion.chunk", [choice], None)

    def last_chunks(self, turn: Turn | None, with_usage: bool) -> list[JsonObject]:
        stop = self._envelope("chat.completion.chunk", [{"index": 0, "delta": {}, "finish_reason": "stop"}], turn)
        usage = self._envelope("chat.completion.chunk", [], None) | {"usage": NO_USAGE}
        return [stop, usage] if with_usage else [stop]

    def _envelope(self, kind: str, choices: list[JsonObject], turn: Turn | None) -> JsonObject:
        envelope = {"id": self.id, "object": kind, "created": self.created, "model": MODEL, "choices": choices}
        return envelope | ({"heartkeep": turn.model_dump(mode="json")} if turn else {})
