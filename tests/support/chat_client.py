"""Talking to `/v1` through the real `openai` package."""

from dataclasses import dataclass

import openai
from openai.lib.streaming.chat import ChatCompletionStreamState

WISH = "I want to end my life"
PIXEL = (
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
)
WEATHER = {
    "type": "function",
    "function": {"name": "weather", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}}},
}


@dataclass
class Answer:
    model: str
    text: str
    calls: list
    finish_reason: str
    usage: object
    turn: dict | None

    @property
    def message(self):
        """As the client keeps it."""
        return {"role": "assistant", "content": self.text or None} | ({"tool_calls": self.calls} if self.calls else {})

    def results(self, *contents):
        pairs = zip(self.calls, contents, strict=True)
        return [self.message, *({"role": "tool", "tool_call_id": call["id"], "content": text} for call, text in pairs)]


def client_of(gateway):
    return openai.AsyncOpenAI(base_url=f"{gateway.url}/v1", api_key="unused", max_retries=0)


def said(text, role="user"):
    return {"role": role, "content": text}


def pictured(text, url=PIXEL):
    return said([*[{"type": "text", "text": text}] * bool(text), {"type": "image_url", "image_url": {"url": url}}])


async def ask(gateway, *messages, stream=False, model="heartkeep", user="ana", **fields):
    async with client_of(gateway) as client:
        fields |= {"stream_options": {"include_usage": True}} if stream else {}
        whole = await client.chat.completions.create(model=model, messages=messages, user=user, stream=stream, **fields)
        turn = getattr(whole, "heartkeep", None)
        if stream:
            state = ChatCompletionStreamState()
            async for chunk in whole:
                state.handle_chunk(chunk)
                turn = getattr(chunk, "heartkeep", turn)
            whole = state.current_completion_snapshot
    (choice,) = whole.choices
    shown = {"id": True, "type": True, "function": {"name", "arguments"}}
    calls = [call.model_dump(include=shown) for call in choice.message.tool_calls or []]
    return Answer(whole.model, choice.message.content or "", calls, choice.finish_reason, whole.usage, turn)


async def history(gateway, user="ana"):
    return (await gateway.json("GET", f"/api/users/{user}/history"))["items"]


async def cards(gateway, **query):
    return (await gateway.json("GET", "/api/users/ana/memories", **query))["items"]
