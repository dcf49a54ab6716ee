"""An OpenAI-compatible server on loopback that says what a test tells it to."""

import asyncio
import json
from collections import deque
from contextlib import asynccontextmanager
from dataclasses import dataclass

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse, StreamingResponse

from tests.support.serving import serving

MODEL = "openai/scripted"


@dataclass
class Say:
    """One answer. `pieces` are streamed in order; a number sleeps, and an `asyncio.Event` waits for the test."""

    pieces: list
    status: int = 200
    drop: bool = False
    """Cut the connection after the pieces, without finishing."""
    finish: bool = True
    """Otherwise the response ends cleanly, but never says that the answer is whole."""


class ScriptedLlm:
    def __init__(self):
        self.url = ""
        self.requests = []
        self.script = deque()
        self.default = "That sounds like a lot. I'm listening."
        """What it says once the script has run out: text, a `Say`, or a function from the request to either."""
        self.app = FastAPI()
        self.app.post("/v1/chat/completions")(self._complete)

    def say(self, *answers):
        self.script.extend(answers)

    @property
    def prompts(self):
        """Each request's messages as one text."""
        return ["\n".join(message["content"] for message in request["messages"]) for request in self.requests]

    async def _complete(self, request: Request):
        body = await request.json()
        self.requests.append(body)
        answer = self.script.popleft() if self.script else self.default
        answer = answer(body) if callable(answer) else answer
        answer = Say([answer]) if isinstance(answer, str) else answer
        if answer.status != 200:
            return JSONResponse({"error": {"message": json.dumps(body["messages"])}}, answer.status)
        return StreamingResponse(_chunks(answer), media_type="text/event-stream")


async def _chunks(answer):
    for piece in answer.pieces:
        if isinstance(piece, str):
            yield _chunk({"role": "assistant", "content": piece})
        else:
            await (piece.wait() if isinstance(piece, asyncio.Event) else asyncio.sleep(piece))
    if answer.drop:
        raise ConnectionAbortedError("the script cuts this answer short")
    if not answer.finish:
        return
    yield _chunk({}, "stop", usage={"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15})
    yield "data: [DONE]\n\n"


def _chunk(delta, finish_reason=None, **extra):
    choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
    body = {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "scripted", "choices": [choice]}
    return f"data: {json.dumps(body | extra)}\n\n"


@asynccontextmanager
async def scripted_llm():
    llm = ScriptedLlm()
    async with serving(llm.app) as url:
        llm.url = f"{url}/v1"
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
