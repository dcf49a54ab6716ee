"""200 users at once, each writing every 10 s, on a scripted LLM that takes 1 s in a process of its own.

python -m benchmarks.crowd TEXTS.jsonl... [--users N] [--rounds N]
"""

import asyncio
import http.client
import json
import multiprocessing
import random
import statistics
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import Any

from benchmarks.served import Server, started
from benchmarks.workload import Caller, Refused, arguments, p95, read_texts, report

MODEL = "openai/scripted"
LLM_SECONDS = 1.0
PAUSE_SECONDS = 10
REPLY = "That sounds like a lot to carry. I'm not sure what happened. What has been on your mind most since then?"
"""Without the admission, the checks would turn it down as the answer to a question about the past."""
STAGES = ("perception", "load", "planner", "recall", "responder", "commit")
NO_FACTS = json.dumps({"ops": [], "summary": ""})


def run_llm(parent: Connection) -> None:
    """A reply comes a word at a time over the second, as a real one does. So does the answer to an extraction."""
    from tests.support.scripted_llm import Say, scripted_llm

    def answer(request: dict[str, Any]) -> Any:
        words = (NO_FACTS if "response_format" in request else REPLY).split(" ")
        return Say([piece for word in words for piece in (LLM_SECONDS / len(words), f"{word} ")])

    async def serve() -> None:
        async with scripted_llm() as llm:
            llm.default = answer
            parent.send(llm.url)
            await asyncio.to_thread(parent.recv)
            parent.send(Counter("extractions" if "response_format" in asked else "replies" for asked in llm.requests))

    asyncio.run(serve())


@contextmanager
def scripted() -> Iterator[str]:
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=run_llm, args=[theirs], daemon=True)
    process.start()
    theirs.close()
    yield ours.recv()
    ours.send("stop")
    print("  the LLM was asked for", dict(ours.recv()))
    process.join()


def write(server: Server, user_id: str, messages: Sequence[str], first_at: float) -> list[tuple[float, str, Any]]:
    """Each turn's seconds, outcome and stage times. It is timed from when it was due, so a backlog cannot hide."""
    caller, turns = Caller(server), []
    for number, message in enumerate(messages):
        due = first_at + number * PAUSE_SECONDS
        time.sleep(max(0, due - time.monotonic()))
        try:
            turn = caller.turn(message, user_id)
        except (Refused, OSError, http.client.HTTPException) as error:
            print(f"  {user_id}, turn {number + 1}: {error!r}")
            turn = {"generator": "error", "timings_ms": {}}
        turns.append((time.monotonic() - due, turn["generator"], turn["timings_ms"]))
    return turns


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--users", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=6, help="turns for each user")
    given = parser.parse_args()
    users, count = given.users, given.users * given.rounds
    texts, offsets = read_texts(given.texts, count), random.Random(0)
    with scripted() as url, started(model=MODEL, api_base=url) as server, ThreadPoolExecutor(users) as pool:
        Caller(server).turn("I had a long day at work.", "warm-up")
        began, cpu = time.monotonic() + 1, server.cpu_seconds()
        writing = [
            pool.submit(write, server, f"user-{n}", texts[n:count:users], began + offsets.uniform(0, PAUSE_SECONDS))
            for n in range(users)
        ]
        turns = [turn for user in writing for turn in user.result()]
        print(
            f"  server: {(server.cpu_seconds() - cpu) / count * 1000:.0f} ms of CPU a turn, {server.megabytes():.0f} MB"
        )
    outcomes = Counter(outcome for _, outcome, _ in turns)
    # A crisis is answered without the LLM, and would flatter the figure.
    seconds = [taken for taken, outcome, _ in turns if outcome != "builtin"]
    print(f"  {dict(outcomes)}; median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")
    stages = {name: p95([times[name] for _, _, times in turns if name in times]) for name in STAGES}
    print("  p95 of each stage, ms:", ", ".join(f"{name} {taken:.0f}" for name, taken in stages.items()))
    report("Turns that failed, were degraded or were not stored", outcomes["error"], most=0)
    report("p95 over the LLM's own time", p95(seconds) / LLM_SECONDS, most=1.3)


if __name__ == "__main__":
    main()
