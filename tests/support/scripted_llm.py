"""A server on loopback that says what a test tells it to, as OpenAI, Azure, Anthropic or Ollama would."""

import asyncio
import json
import uuid
from collections import deque
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse, StreamingResponse

from tests.support.serving import serving

MODEL = "openai/scripted"
USAGE = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}


@dataclass
class Say:
    """One answer. `pieces` are streamed in order; a number sleeps, and an `asyncio.Event` waits for the test."""

    pieces: list
    status: int = 200
    drop: bool = False
    """Cut the connection after the pieces, without finishing."""
    finish: bool = True
    """Otherwise the response ends cleanly, but never says that the answer is whole."""
    ending: str = "stop"
    """The finish reason, in the provider's own word."""
    headers: dict = field(default_factory=dict)
    cached_tokens: int = 0

    @property
    def calls(self):
        return [piece for piece in self.pieces if isinstance(piece, Call)]

    @property
    def finish_reason(self):
        return "tool_calls" if self.calls and self.ending == "stop" else self.ending

    @property
    def usage(self):
        return USAGE | {"prompt_tokens_details": {"cached_tokens": self.cached_tokens}}


@dataclass
class Thought:
    """A piece that an OpenAI-compatible server sends apart from the text."""

    text: str


@dataclass
class Call:
    """A piece that calls a tool."""

    name: str
    arguments: dict = field(default_factory=dict)
    id: str = field(default_factory=lambda: f"call_{uuid.uuid4().hex[:8]}")

    @property
    def halves(self):
        text = json.dumps(self.arguments)
        return text[: len(text) // 2], text[len(text) // 2 :]


class ScriptedLlm:
    def __init__(self):
        self.url = ""
        """For an OpenAI client. Other providers take `root`."""
        self.root = ""
        self.paths = []
        self.requests = []
        self.script = deque()
        self.default = "That sounds like a lot. I'm listening."
        """What it says once the script has run out: text, a `Say`, or a function from the request to either."""
        self.app = FastAPI()
        self.app.post("/{path:path}")(self._complete)

    def say(self, *answers):
        self.script.extend(answers)

    @property
    def prompts(self):
        """Each request's messages as one text."""
        return ["\n".join(map(_text, request["messages"])) for request in self.requests]

    async def _complete(self, request: Request, path: str):
        self.paths.append(f"/{path}")
        wire = next((wire for ending, wire in WIRES.items() if path.endswith(ending)), None)
        if not wire:
            return JSONResponse({"error": "no such route"}, 404)
        body = await request.json()
        self.requests.append(body)
        answer = self.script.popleft() if self.script else self.default
        answer = answer(body) if callable(answer) else answer
        answer = Say([answer]) if isinstance(answer, str | Call) else answer
        if answer.status != 200:
            return JSONResponse({"error": {"message": json.dumps(body["messages"])}}, answer.status, answer.headers)
        if wire is _openai and not body.get("stream"):
            return await _whole(answer)
        return StreamingResponse(wire(answer), media_type="text/event-stream")


def _text(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "\n".join(part.get("text", "") for part in content)


async def _whole(answer):
    text = "".join([piece async for piece in _pieces(answer) if isinstance(piece, str)])
    message = {"role": "assistant", "content": text or None}
    if calls := [_tool_call(call, json.dumps(call.arguments)) for call in answer.calls]:
        message["tool_calls"] = calls
    choices = [{"index": 0, "message": message, "finish_reason": answer.finish_reason}]
    body = {"id": "c", "object": "chat.completion", "created": 1, "model": "scripted"}
    return body | {"choices": choices, "usage": answer.usage}


def _tool_call(call, arguments):
    return {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": arguments}}


async def _pieces(answer):
    for piece in answer.pieces:
        if isinstance(piece, str | Thought | Call):
            yield piece
        else:
            await (piece.wait() if isinstance(piece, asyncio.Event) else asyncio.sleep(piece))
    if answer.drop:
        raise ConnectionAbortedError("the script cuts this answer short")


async def _openai(answer):
    async for piece in _pieces(answer):
        if isinstance(piece, Call):
            place, (first, second) = {"index": answer.calls.index(piece)}, piece.halves
            yield _chunk({"role": "assistant", "tool_calls": [place | _tool_call(piece, first)]})
            yield _chunk({"tool_calls": [place | {"function": {"arguments": second}}]})
        else:
            said = {"content": piece} if isinstance(piece, str) else {"reasoning_content": piece.text}
            yield _chunk({"role": "assistant"} | said)
    if answer.finish:
        yield _chunk({}, answer.finish_reason, usage=answer.usage)
        yield "data: [DONE]\n\n"


async def _ollama(answer):
    def line(piece, **fields):
        message = {"role": "assistant", "content": piece}
        if isinstance(piece, Call):
            message |= {"content": "", "tool_calls": [{"function": {"name": piece.name, "arguments": piece.arguments}}]}
        return json.dumps({"model": "scripted", "message": message} | fields) + "\n"

    async for piece in _pieces(answer):
        yield line(piece, done=False)
    if answer.finish:
        yield line("", done=True, done_reason=answer.ending, prompt_eval_count=10, eval_count=5)


async def _anthropic(answer):
    def event(kind, **fields):
        return f"event: {kind}\ndata: {json.dumps({'type': kind} | fields)}\n\n"

    usage = {"input_tokens": 10, "output_tokens": 1, "cache_read_input_tokens": answer.cached_tokens}
    message = {"id": "m", "type": "message", "role": "assistant", "model": "scripted", "content": [], "usage": usage}
    yield event("message_start", message=message)
    yield event("content_block_start", index=0, content_block={"type": "text", "text": ""})
    async for piece in _pieces(answer):
        if isinstance(piece, str):
            yield event("content_block_delta", index=0, delta={"type": "text_delta", "text": piece})
    if answer.finish:
        yield event("content_block_stop", index=0)
        for index, call in enumerate(answer.calls, 1):
            block = {"type": "tool_use", "id": call.id, "name": call.name, "input": {}}
            yield event("content_block_start", index=index, content_block=block)
            for half in call.halves:
                yield event(
                    "content_block_delta", index=index, delta={"type": "input_json_delta", "partial_json": half}
                )
            yield event("content_block_stop", index=index)
        reason = {"stop": "end_turn", "tool_calls": "tool_use"}.get(answer.finish_reason, answer.ending)
        yield event("message_delta", delta={"stop_reason": reason}, usage={"output_tokens": 5})
        yield event("message_stop")


WIRES = {"chat/completions": _openai, "api/chat": _ollama, "v1/messages": _anthropic}


def _chunk(delta, finish_reason=None, **extra):
    choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
    body = {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "scripted", "choices": [choice]}
    return f"data: {json.dumps(body | extra)}\n\n"


@asynccontextmanager
async def scripted_llm():
    llm = ScriptedLlm()
    async with serving(llm.app) as url:
        llm.root, llm.url = url, f"{url}/v1"
        yield llm


def labelling(llm, **labels):
    """Make the LLM give these labels when it is asked to read a message. Returns the readings asked for."""
    calm = {"language": "en", "emotion": "sadness", "feeling": "sadness", "valence": -0.5, "intensity": 0.5}
    calm |= {"confidence": 0.8, "risk": "none", "at_risk": None, "urgency": 0, "phase": "trough", "goal": "validation"}
    asked = []

    def answer(request):
        if "You label one message" not in request["messages"][0]["content"]:
            return "That sounds like a lot."
        asked.append(request)
        return json.dumps(calm | labels)

    llm.default = answer
    return asked
