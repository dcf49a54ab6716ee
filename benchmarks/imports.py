"""What an import costs: its time by size and when repeated, other users' turns meanwhile, and memory at 47 MB.

python -m benchmarks.imports TEXTS.jsonl... [--only cost turns memory reading] [--shapes SHAPE...]
"""

import asyncio
import http.client
import json
import os
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from benchmarks.import_files import SHAPES, Writer, large_file
from benchmarks.served import Server, started
from benchmarks.workload import USER, Caller, Refused, arguments, p95, read_texts, report

PARTS = ("cost", "turns", "memory", "reading")
SMALL, LARGE = 500, 5_000
WARM_UP = 40
FILE_BYTES = 47_000_000
MOST_MEGABYTES = 150
OTHERS = ("first", "second", "third")
BESIDE_TURNS_BYTES = 1_000_000
SPELL_SECONDS = 12
QUEUEING_SECONDS = 4
READING_SECONDS = 45
DIMENSIONS = 384


@contextmanager
def warm_server(texts: Sequence[str]) -> Iterator[tuple[Server, Caller]]:
    """It is killed at the end, since it may be in the middle of a file."""
    with started() as server:
        caller = Caller(server)
        caller.import_messages(texts[-WARM_UP:], "warm-up")
        try:
            yield server, caller
        finally:
            server.kill()


def upload(server: Server, content: bytes, wait: bool = False) -> Any:
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=3600)
    connection.request("POST", f"/api/import?user_id={USER}&wait={wait}", content)
    response = connection.getresponse()
    answer = json.loads(response.read())
    if response.status not in (200, 202):
        raise Refused(f"An import gave {response.status}: {answer}")
    return answer


def timed_imports(texts: Sequence[str], count: int, times: int = 1) -> list[float]:
    taken = []
    with warm_server(texts) as (server, caller):
        for _ in range(times):
            cpu, began = server.cpu_seconds(), time.perf_counter()
            memories = caller.import_messages(texts[:count])
            taken.append(time.perf_counter() - began)
            spent = server.cpu_seconds() - cpu
            print(f"  {count:,} messages: {taken[-1]:.1f} s, {spent:.1f} s of CPU, {memories:,} memories", flush=True)
    return taken


def cost(texts: Sequence[str]) -> None:
    # The small one runs on both sides of the large one, so that a drift in the machine's speed cancels out.
    [before], (large, again) = timed_imports(texts, SMALL), timed_imports(texts, LARGE, times=2)
    [after] = timed_imports(texts, SMALL)
    report(f"An import of {LARGE:,} over one of {SMALL:,}", large / ((before + after) / 2), most=11)
    report("The same file again, over the first time", again / large, most=0.15)


def turns(texts: Sequence[str]) -> None:
    messages, users = cycle(texts[-1000:]), cycle(OTHERS)

    def turns_while(going_on: Callable[[], bool]) -> list[float]:
        taken = []
        while going_on():
            began = time.perf_counter()
            caller.turn(next(messages), next(users))
            taken.append((time.perf_counter() - began) * 1000)
        return taken

    def spell() -> list[float]:
        until = time.monotonic() + SPELL_SECONDS
        return turns_while(lambda: time.monotonic() < until)

    with warm_server(texts) as (server, caller), ThreadPoolExecutor(1) as beside:
        content = large_file("sessions", Writer(texts, BESIDE_TURNS_BYTES, {}))
        usual = spell()[WARM_UP:]
        uploading = beside.submit(upload, server, content)
        meanwhile = {"checked and queued": turns_while(lambda: not uploading.done()), "read": spell()}
        job = caller.call("GET", f"/api/import/{uploading.result()['job_id']}")
        if job["status"] != "running" or not job["memories"]:
            raise Refused(f"The import was not being read: {job}")
        caller.call("DELETE", f"/api/users/{USER}")
        usual += spell()
    print(f"  usual: p95 {p95(usual):.0f} ms, n {len(usual)}; {job['done']:,} messages were read meanwhile")
    for stage, taken in meanwhile.items():
        print(f"  while a file is {stage}: p95 {p95(taken):.0f} ms, longest {max(taken):.0f} ms, n {len(taken)}")
        report(f"Other users' p95 turn while a file is {stage}, over their usual", p95(taken) / p95(usual), most=3)


def _has_begun_to_store(caller: Caller) -> bool:
    """Whether there is any user but the warm-up's."""
    return len(caller.call("GET", "/api/users?limit=2")["items"]) > 1


def _queue_a_little(caller: Caller, uploading: Future[Any]) -> None:
    """It asks seldom, since an import gives way to requests."""
    while not (uploading.done() or _has_begun_to_store(caller)):
        time.sleep(QUEUEING_SECONDS)
    time.sleep(1)
    if uploading.done():
        uploading.result()


def memory(texts: Sequence[str], shapes: Sequence[str]) -> None:
    """Until queueing is under way: the file has been checked by then, and is only let go of."""
    peaks = []
    for shape in shapes:
        with ThreadPoolExecutor(1) as beside, warm_server(texts) as (server, caller):
            content = large_file(shape, Writer(texts, FILE_BYTES, caller.call("GET", "/api/users/warm-up/export")))
            before, began = server.megabytes(), time.perf_counter()
            server.forget_peak()
            _queue_a_little(caller, beside.submit(upload, server, content))
            peaks.append(server.megabytes("VmHWM") - before)
            print(
                f"  {shape:<26} {peaks[-1]:4.0f} MB more at the peak, {time.perf_counter() - began:3.0f} s", flush=True
            )
    report("Most extra MB while 47 MB is uploaded and checked", max(peaks), most=MOST_MEGABYTES)


def reading(texts: Sequence[str], shapes: Sequence[str]) -> None:
    """All is queued, and the start is read. Only the index grows after that, so a full one is added."""
    with ProcessPoolExecutor(1, get_context("spawn")) as apart:
        index = apart.submit(_full_index_megabytes).result()
    print(f"  a full embedded index: {index:.0f} MB at the peak", flush=True)
    peaks = []
    for shape in shapes:
        with warm_server(texts) as (server, caller):
            content = large_file(shape, Writer(texts, FILE_BYTES, caller.call("GET", "/api/users/warm-up/export")))
            before, began = server.megabytes(), time.perf_counter()
            server.forget_peak()
            job = upload(server, content)
            queued, seconds = server.megabytes("VmHWM") - before, time.perf_counter() - began
            server.forget_peak()
            time.sleep(READING_SECONDS)
            read, job = server.megabytes("VmHWM") - before, caller.call("GET", f"/api/import/{job['job_id']}")
            print(
                f"  {shape}: {queued:.0f} MB more until it was queued, after {seconds:.0f} s; "
                f"{read:.0f} MB more while {job['done']:,} of {job['total']:,} were read",
                flush=True,
            )
            peaks += [queued, read + index]
    report("Most extra MB to the end of the reading, with a full index", max(peaks), most=MOST_MEGABYTES)


def _full_index_megabytes() -> float:
    import numpy as np

    from heartkeep_memory.retrieval.index import point_of
    from heartkeep_memory.retrieval.qdrant_edge import BATCH, EdgeIndex

    async def fill(index: EdgeIndex, points: range) -> None:
        for first in points[::BATCH]:
            await index.put(USER, [point_of(USER, str(first + n)) for n in range(BATCH)], vectors)

    vectors, this_process = np.ones((BATCH, DIMENSIONS), np.float32), Server(0, os.getpid())
    with tempfile.TemporaryDirectory(prefix="heartkeep-benchmark-") as folder:
        index = EdgeIndex(Path(folder), DIMENSIONS)
        asyncio.run(fill(index, range(BATCH)))
        before = this_process.megabytes()
        asyncio.run(fill(index, range(index.capacity or 0)))
        asyncio.run(index.close())
    return this_process.megabytes("VmHWM") - before


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, help="of the 47 MB file; default: all, and two to read")
    given = parser.parse_args()
    texts = read_texts(given.texts, LARGE + 1000)
    parts = {
        "cost": lambda: cost(texts),
        "turns": lambda: turns(texts),
        "memory": lambda: memory(texts, given.shapes or list(SHAPES)),
        "reading": lambda: reading(texts, given.shapes or ["sessions", "long-messages"]),
    }
    for name in given.only:
        parts[name]()


if __name__ == "__main__":
    main()
