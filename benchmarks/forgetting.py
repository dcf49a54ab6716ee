"""Other users' turns while one user with 5,000 memories forgets things, against their turns while nobody does.

python -m benchmarks.forgetting TEXTS.jsonl... [--stores DIR] [--rounds N]
"""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from random import Random

from benchmarks.workload import USER, Caller, Refused, arguments, holding, p95, read_texts, report

MEMORIES = 5_000
OTHERS = ("first", "second", "third")
CARDS = f"/api/users/{USER}/memories"
SPELL_SECONDS = 6


class Forgetter:
    """Each way of forgetting, back to back, with the chat that a person would have in between."""

    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        self._random = Random(0)
        self._card_ids = [card["id"] for card in caller.call("GET", f"{CARDS}?kind=episode&limit=500")["items"]]
        self._ways = cycle([self.delete, self.forget_a_subject, self.edit, self.forget_that])
        self.seconds: defaultdict[str, list[float]] = defaultdict(list)

    def go_on(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            way = next(self._ways)
            forget = way()
            began = time.perf_counter()
            forget()
            self.seconds[way.__name__].append(time.perf_counter() - began)

    def delete(self) -> Callable[[], object]:
        return lambda: self._caller.call("DELETE", f"{CARDS}/{self._card_ids.pop()}")

    def edit(self) -> Callable[[], object]:
        return lambda: self._caller.call("PATCH", f"{CARDS}/{self._card_ids.pop()}", {"text": "I slept badly"})

    def forget_a_subject(self) -> Callable[[], object]:
        name = self._confide()
        return lambda: self._ask(f"Please forget about {name}")

    def forget_that(self) -> Callable[[], object]:
        self._confide()
        return lambda: self._ask("forget that")

    def _confide(self) -> str:
        name = "Q" + "".join(self._random.choice("bdgkmt") + self._random.choice("aeiou") for _ in range(4))
        self._caller.turn(f"I had an awful row with {name} and I feel ashamed")
        return name

    def _ask(self, message: str) -> None:
        if not self._caller.turn(message)["memories_forgotten"]:
            raise Refused("Nothing was forgotten.")


def turns_while(caller: Caller, messages: Iterator[str], going_on: Callable[[], bool]) -> list[float]:
    taken, users = [], cycle(OTHERS)
    while going_on():
        began = time.perf_counter()
        caller.turn(next(messages), next(users))
        taken.append((time.perf_counter() - began) * 1000)
    return taken


def describe(name: str, taken: Sequence[float]) -> None:
    middle, tail = statistics.median(taken), p95(taken)
    print(f"  {name:<22} median {middle:7.1f} ms   p95 {tail:7.1f} ms   longest {max(taken):7.1f} ms   n {len(taken)}")


def main() -> None:
    parser = arguments(__doc__, stores=True)
    parser.add_argument("--rounds", type=int, default=8, help="of a quiet spell and then a spell of forgetting")
    given = parser.parse_args()
    texts = read_texts(given.texts, MEMORIES + 1000)
    messages = cycle(texts[-1000:])
    usual: list[float] = []
    meanwhile: list[float] = []
    with holding(MEMORIES, texts, given.stores) as server, ThreadPoolExecutor(1) as beside:
        others, forgetter = Caller(server), Forgetter(Caller(server))
        for _ in range(given.rounds):
            until = time.monotonic() + SPELL_SECONDS
            usual += turns_while(others, messages, lambda until=until: time.monotonic() < until)
            forgetting = beside.submit(forgetter.go_on, SPELL_SECONDS)
            meanwhile += turns_while(others, messages, lambda job=forgetting: not job.done())
            forgetting.result()
    describe("others, as usual", usual)
    describe("others, meanwhile", meanwhile)
    for way, seconds in forgetter.seconds.items():
        print(f"  {way.replace('_', ' '):<22} median {statistics.median(seconds):7.2f} s    n {len(seconds)}")
    report("Other users' p95 turn over their usual", p95(meanwhile) / p95(usual), most=2)


if __name__ == "__main__":
    main()
