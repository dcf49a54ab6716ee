"""Time what `/v1` adds before a provider's first sentence, in turns with no model.

python -m benchmarks.proxy TEXTS.jsonl... [--stores DIR]

The provider is a server that answers at once. A server with a model and one without hold the same memories.
"""

import asyncio
import http.client
import json
import statistics
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.workload import (
    BLOCK,
    USER,
    WARM_UP_BLOCKS,
    Caller,
    Refused,
    arguments,
    holding,
    p95,
    read_texts,
    report,
)
from tests.support.scripted_llm import MODEL, Say, scripted_llm

FIRST_SENTENCE = "That sounds like a lot."
ANSWER = Say([f"{FIRST_SENTENCE} ", "I'm not sure ", "what happened."])


class ChatClient:
    """It resends its whole history, as chat clients do."""

    def __init__(self, url: str) -> None:
        self._connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)
        self._messages: list[dict[str, str]] = []

    def first_sentence_ms(self, message: str) -> float | None:
        """None if code wrote the reply."""
        self._messages.append({"role": "user", "content": message})
        body = json.dumps({"model": "heartkeep", "user": USER, "stream": True, "messages": self._messages})
        self._connection.close()  # The provider does not keep one open while the other sides have their turn.
        self._connection.connect()
        began, text, taken = time.perf_counter(), "", None
        self._connection.request("POST", "/v1/chat/completions", body, {"Content-Type": "application/json"})
        response = self._connection.getresponse()
        if response.status != 200:
            raise Refused(f"A completion gave {response.status}: {response.read()!r}")
        for line in response:
            if line.startswith(b"data: {"):
                chunk = json.loads(line.removeprefix(b"data: "))
                text += chunk["choices"][0]["delta"].get("content") or ""
                if taken is None and FIRST_SENTENCE in text:
                    taken = (time.perf_counter() - began) * 1000
                if degraded := chunk.get("heartkeep", {}).get("degraded"):
                    raise Refused(f"A turn was degraded: {degraded}")
        self._messages.append({"role": "assistant", "content": text})
        return taken


def compare(keyless: Caller, proxy_url: str, provider_url: str, messages: Sequence[str]) -> None:
    def turn_ms(message: str) -> float:
        began = time.perf_counter()
        keyless.turn(message)
        return (time.perf_counter() - began) * 1000

    sides = {
        "a turn with no model": turn_ms,
        "first sentence, from the provider": ChatClient(provider_url).first_sentence_ms,
        "first sentence, through /v1": ChatClient(proxy_url).first_sentence_ms,
    }
    times: dict[str, list[float | None]] = {name: [] for name in sides}
    for start in range(0, len(messages), BLOCK):
        for name, call in sides.items():
            times[name] += map(call, messages[start : start + BLOCK])
    # Only the messages that the model answered, on every side.
    rows = [row for row in list(zip(*times.values(), strict=True))[WARM_UP_BLOCKS * BLOCK :] if None not in row]
    columns = list(zip(*rows, strict=True))
    for name, taken in zip(sides, columns, strict=True):
        print(f"  {name:<40} median {statistics.median(taken):7.2f} ms   p95 {p95(taken):7.2f} ms   n {len(taken)}")
    turn, direct, proxied = map(statistics.median, columns)
    report("Added before the first sentence, in turns with no model", (proxied - direct) / turn, most=1)


async def main() -> None:
    parser = arguments(__doc__, stores=True)
    parser.add_argument("--memories", type=int, default=1000)
    parser.add_argument("--calls", type=int, default=150, help="on each side, of which the first 20 only warm up")
    given = parser.parse_args()
    texts = read_texts(given.texts, given.memories * 2 + given.calls)
    async with scripted_llm() as llm:
        llm.default = ANSWER
        with ExitStack() as stack:
            stores = given.stores or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="heartkeep-stores-")))
            filled = partial(holding, given.memories, texts, stores)
            keyless = stack.enter_context(filled())
            proxy = stack.enter_context(filled(model=MODEL, api_base=llm.url, llm_extraction="false"))
            await asyncio.to_thread(compare, Caller(keyless), proxy.url, llm.url, texts[-given.calls :])


if __name__ == "__main__":
    asyncio.run(main())
