"""What the speed benchmarks share: message text, a lean HTTP caller, filled stores and side-by-side timing."""

import argparse
import http.client
import json
import random
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from benchmarks.served import Server, started

USER = "resident"
SESSION_MESSAGES = 20
BLOCK = 10
WARM_UP_BLOCKS = 2


class Refused(Exception):
    """An answer that must not be timed as if it were a good one."""


def arguments(description: str | None, stores: bool = False) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("texts", nargs="+", type=Path, help='JSON Lines of {"text": ...} or {"messages": [...]}')
    if stores:
        parser.add_argument("--stores", type=Path, help="a folder in which filled stores are kept for the next run")
    return parser


def read_texts(files: Sequence[Path], needed: int) -> list[str]:
    """Distinct messages, always in the same shuffled order. Stores fill from the front, and turns use the back."""
    records = [json.loads(line) for file in files for line in file.read_text().split("\n") if line.strip()]
    found = (text.strip() for record in records for text in record.get("messages") or [record["text"]])
    texts = list(dict.fromkeys(filter(None, found)))
    if len(texts) < needed:
        raise SystemExit(f"This needs {needed:,} distinct messages, and the files hold {len(texts):,}.")
    random.Random(0).shuffle(texts)
    return texts


class Caller:
    """One kept-alive connection. It is the standard library's, so that little of a time is the client's own."""

    def __init__(self, server: Server) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=900)
        self._last_used = time.monotonic()

    def call(self, method: str, path: str, body: object = None) -> Any:
        if time.monotonic() - self._last_used > 60:  # The server may have closed it.
            self._connection.close()
        self._connection.request(method, path, json.dumps(body) if body else None, {"Content-Type": "application/json"})
        response = self._connection.getresponse()
        answer = json.loads(response.read())
        self._last_used = time.monotonic()
        if response.status != 200:
            raise Refused(f"{method} {path} gave {response.status}: {answer}")
        return answer

    def turn(self, message: str, user_id: str = USER, path: str = "/api/chat") -> Any:
        turn = self.call("POST", path, {"message": message, "user_id": user_id})
        if turn["degraded"] or not turn["stored"]:
            raise Refused(f"A turn was not whole: stored {turn['stored']}, degraded {turn['degraded']}")
        return turn

    def search(self, query: str) -> None:
        if not self.call("GET", f"/api/users/{USER}/memories/search?{urlencode({'q': query, 'limit': 10})}")["items"]:
            raise Refused("A search found nothing.")

    def brief(self, user_id: str) -> None:
        if not self.call("GET", f"/api/users/{user_id}/briefing")["text"]:
            raise Refused("A briefing was empty.")

    def import_messages(self, messages: Sequence[str], user_id: str = USER, first: int = 0) -> int:
        """As transcripts, half a day apart. `first` counts the user's earlier messages. Gives the memories made."""
        began = datetime.now(UTC) - timedelta(days=365)
        sessions = [
            {
                "user_id": user_id,
                "session_id": f"from-{first + start}",
                "timestamp": (began + timedelta(hours=12 * (first + start) / SESSION_MESSAGES)).isoformat(),
                "messages": [{"role": "user", "content": text} for text in messages[start : start + SESSION_MESSAGES]],
            }
            for start in range(0, len(messages), SESSION_MESSAGES)
        ]
        return int(self.call("POST", "/api/import", sessions)["memories"])


@contextmanager
def copy_of(name: str, stores: Path | None, fill: Callable[[Path], object]) -> Iterator[Path]:
    """A throwaway copy of a store, which is filled first unless `stores` already has it."""
    with tempfile.TemporaryDirectory(prefix="heartkeep-benchmark-") as scratch:
        folder = Path(scratch, name)
        if stores and (stores / name).exists():
            shutil.copytree(stores / name, folder)
        else:
            fill(folder)
            if stores:
                shutil.copytree(folder, stores / name)
        yield folder


@contextmanager
def holding(
    memories: int, texts: Sequence[str], stores: Path | None, users: int = 1, **settings: str
) -> Iterator[Server]:
    """A server on which each of `users` has at least so many memories."""

    def fill(folder: Path) -> None:
        with started(data_dir=str(folder)) as server:
            caller, unused = Caller(server), iter(texts)
            for user_id in user_ids(users):
                made = sent = 0
                while made < memories:
                    # A message can make more than one memory, so close in on the number.
                    messages = [next(unused) for _ in range(max(1, (memories - made) * 2 // 3))]
                    made += caller.import_messages(messages, user_id, sent)
                    sent += len(messages)

    with (
        copy_of(f"heartkeep-{users}x{memories}", stores, fill) as folder,
        started(data_dir=str(folder), **settings) as server,
    ):
        yield server


def user_ids(count: int) -> list[str]:
    return [USER, *(f"{USER}-{number}" for number in range(1, count))]


def side_by_side(sides: Mapping[str, Callable[[str], object]], messages: Sequence[str]) -> dict[str, float]:
    """Each side's median in ms, over the same messages. Sides alternate in blocks, so noise falls on all alike.

    Calls within a block are back to back, so what a turn leaves for the background is paid for by the next.
    """
    times: dict[str, list[float]] = {name: [] for name in sides}
    for start in range(0, len(messages), BLOCK):
        for name, call in sides.items():
            for message in messages[start : start + BLOCK]:
                began = time.perf_counter()
                call(message)
                times[name].append((time.perf_counter() - began) * 1000)
    medians = {}
    for name, taken in times.items():
        counted = taken[WARM_UP_BLOCKS * BLOCK :]
        medians[name] = statistics.median(counted)
        print(f"  {name:<40} median {medians[name]:7.2f} ms   p95 {p95(counted):7.2f} ms   n {len(counted)}")
    return medians


def p95(values: Sequence[float]) -> float:
    return statistics.quantiles(values, n=20)[-1]


def report(measure: str, value: float, *, most: float | None = None, least: float | None = None) -> None:
    met = (most is None or value <= most) and (least is None or value >= least)
    target = f"at most {most:g}" if least is None else f"at least {least:g}"
    print(f"{measure}: {value:.2f} ({target}: {'met' if met else 'MISSED'})", flush=True)
