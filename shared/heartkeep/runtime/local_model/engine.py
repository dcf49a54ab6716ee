"""One run of llama.cpp: its process, its HTTP API, and what its caches hold."""

import asyncio
import json
import secrets
import signal
import sys
from asyncio.subprocess import PIPE, STDOUT, Process
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from enum import IntEnum
from pathlib import Path
from typing import Any

import httpx

from heartkeep.contracts.local_model import Completion, Ending
from heartkeep.problems import Misconfigured, Unavailable
from heartkeep.runtime.local_model import child
from heartkeep.runtime.local_model.machine import SMALLER, cores
from heartkeep.runtime.local_model.pace import Effort, Pace

_TRIAL = "Count on from here: " + ", ".join(map(str, range(1, 16)))
_TRIAL_TOKENS = 8
_OVERRIDE = "/system_override"


class Slot(IntEnum):
    """Each has a prefix cache of its own."""

    CONVERSATION = 0
    CHORES = 1


class Engine:
    def __init__(self, process: Process, http: httpx.AsyncClient) -> None:
        self.process = process
        self.pace = Pace(1, 1)
        self.cached: dict[Slot, list[int]] = {slot: [] for slot in Slot}
        self._http = http
        self._template = ""

    async def measure(self) -> None:
        self._template = (await self._http.get("/props")).raise_for_status().json()["chat_template"]
        trial = {"prompt": _TRIAL, "n_predict": _TRIAL_TOKENS, "ignore_eos": True, "id_slot": Slot.CHORES}
        timings = (await self._post("/completion", trial))["timings"]
        self.pace = Pace(timings["prompt_per_second"], timings["predicted_per_second"])

    async def tokens(self, completion: Completion) -> list[int]:
        prompt = (await self._post("/apply-template", self._request(completion)))["prompt"]
        return list((await self._post("/tokenize", {"content": prompt, "add_special": True}))["tokens"])

    async def answer(self, completion: Completion, prompt: list[int], slot: Slot, say: Callable[[str], None]) -> Ending:
        request = self._request(completion) | {"stream": True, "return_progress": True, "id_slot": slot}
        async with self._http.stream("POST", "/v1/chat/completions", json=request) as response:
            if response.is_error:
                raise _refusal(json.loads(await response.aread()))
            async for event in _events(response):
                if progress := event.get("prompt_progress"):
                    self.cached[slot] = prompt[: progress["processed"]]
                for choice in event["choices"]:
                    say(choice["delta"].get("content") or "")
                    if choice["finish_reason"]:
                        self.cached[slot] = prompt
                        return self._ending(event["timings"], cut=choice["finish_reason"] == "length")
        raise Unavailable("the local model's answer was cut short")

    def _ending(self, timings: dict[str, Any], *, cut: bool) -> Ending:
        reading, writing = (Effort(timings[f"{job}_n"], timings[f"{job}_ms"] / 1000) for job in ("prompt", "predicted"))
        self.pace = self.pace.after(reading, writing)
        return Ending(
            outcome="cut" if cut else "done",
            prompt_tokens=timings["cache_n"] + reading.tokens,
            cached_tokens=timings["cache_n"],
            completion_tokens=writing.tokens,
        )

    def _request(self, completion: Completion) -> dict[str, Any]:
        options = completion.model_dump(include={"max_tokens", "temperature", "response_format"}, exclude_none=True)
        return {"messages": for_template(completion.messages, self._template), **completion.sampling, **options}

    async def _post(self, path: str, body: dict[str, Any]) -> Any:
        response = await self._http.post(path, json=body)
        if response.is_error:
            raise _refusal(response.json())
        return response.json()


def for_template(messages: list[dict[str, str]], template: str) -> list[dict[str, str]]:
    # llama.cpp takes `<|im_end|>` for the end of a message wherever it stands.
    plain = [{"role": message["role"], "content": message["content"].replace("<|", "< |")} for message in messages]
    if _OVERRIDE in template and plain[0]["role"] == "system":
        # Or SmolLM3 heads the prompt with the server's date, which is not the user's and voids the cache at midnight.
        plain[0]["content"] += f" /no_think {_OVERRIDE}"
    return plain


async def _events(response: httpx.Response) -> AsyncIterator[dict[str, Any]]:
    held = b""
    # Not `aiter_lines`, which also splits on the Unicode line breaks that JSON may hold.
    async for chunk in response.aiter_bytes():
        *lines, held = (held + chunk).split(b"\n")
        for event in (json.loads(line.removeprefix(b"data: ")) for line in lines if line.startswith(b"data: {")):
            if "error" in event:
                raise _refusal(event)
            yield event


def _refusal(body: dict[str, Any]) -> Unavailable:
    """Only its type, since the message can quote the prompt."""
    return Unavailable(f"the local model refused the request ({body['error']['type']})")


@asynccontextmanager
async def open_engine(path: Path, context_tokens: int) -> AsyncIterator[Engine]:
    key = secrets.token_hex()
    orders = {"path": str(path), "key": key, "slots": len(Slot), "context": context_tokens, "threads": cores()}
    # In a session of its own, so that Ctrl-C reaches only the parent.
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", child.__name__, stdin=PIPE, stdout=PIPE, stderr=STDOUT, start_new_session=True
    )
    assert process.stdin
    try:
        process.stdin.write(json.dumps(orders).encode() + b"\n")
        async with httpx.AsyncClient(
            base_url=await _address(process, path),
            headers={"Authorization": f"Bearer {key}"},
            timeout=None,
            limits=httpx.Limits(max_keepalive_connections=0),
            trust_env=False,
        ) as http:
            engine = Engine(process, http)
            await engine.measure()
            yield engine
    finally:
        process.stdin.close()
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def _address(process: Process, path: Path) -> str:
    assert process.stdout
    said = []
    async for line in process.stdout:
        text = line.decode(errors="replace").strip()
        if text.startswith(child.LISTENING):
            return text.removeprefix(child.LISTENING)
        said.append(text)
    code = await process.wait()
    if code == -signal.SIGILL:
        raise Misconfigured("This processor lacks instructions that llama.cpp was built for, such as AVX2.")
    if code in (-signal.SIGKILL, -signal.SIGTERM):
        raise Unavailable(ended(code))
    cause = next((text for text in said if "error" in text.lower()), f"exit code {code}").rpartition("error ")[2]
    raise Misconfigured(
        f"llama.cpp could not load {path} ({cause[:200]}). If it is damaged, delete or replace it and start again."
    )


def ended(code: int) -> str:
    if code == -signal.SIGKILL:
        return f"The model's process was killed, and will restart. If memory is short, {SMALLER}."
    return f"The model's process ended with code {code}, and will restart."
