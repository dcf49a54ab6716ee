"""Each way of forgetting at 5,000 messages against 500, and other users' turns while one user forgets things.

python -m benchmarks.forgetting TEXTS.jsonl... [--stores DIR] [--only imported|typed|others] [--calls N] [--rounds N]
"""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle, product
from pathlib import Path
from random import Random

from benchmarks.served import Server, started
from benchmarks.workload import SESSION_MESSAGES, USER, Caller, Refused, arguments, copy_of, p95, read_texts, report
from heartkeep.text.words import WEEKDAYS

SMALL, LARGE = 500, 5_000
HISTORIES = ("imported", "typed")
OTHERS = ("first", "second", "third")
CARDS = f"/api/users/{USER}/memories"
SPELL_SECONDS = 6
IDLE_SECONDS, IDLE_SHARE = 1, 0.05
PASTIMES = ("pottery", "fencing", "archery", "calligraphy", "beekeeping", "origami", "rowing", "juggling", "welding")
REMARKS = ("The bus was late again", "The kitchen is a mess", "It rained for hours", "The phone kept ringing")
TURNS_AFTER = NEXT_TURN, LATER_TURN = "the next turn", "the turn after that"

Forget = Callable[[], object]


class Forgetter:
    """Each way of forgetting, with the chat that a person would have before it. Two of them forget the same things."""

    def __init__(self, caller: Caller, texts: Sequence[str]) -> None:
        self.caller = caller
        self.ways = [self.delete, self.edit, self.forget_that, self.forget_a_name, self.forget_a_subject]
        self.seconds: defaultdict[str, list[float]] = defaultdict(list)
        self._random = Random(0)
        episodes = dict(self._episodes())
        self._card_ids = [episodes[text] for text in self._random.sample(texts[:SMALL], SMALL) if text in episodes]
        self._pastimes = cycle(PASTIMES)
        self._remarks = (f"{remark} on {day.title()}" for day, remark in cycle(product(WEEKDAYS, REMARKS)))
        self._next_ways = cycle(self.ways)

    def go_on(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            self.forget(next(self._next_ways))

    def forget(self, way: Callable[[], Forget]) -> None:
        try:
            self._time(way.__name__.replace("_", " "), way())
        except Refused as refusal:
            if "no such memory" not in str(refusal):
                raise
            self.forget(way)  # That card went with an earlier subject.

    def chat_on(self) -> None:
        for name in TURNS_AFTER:
            self._time(name, partial(self.caller.turn, next(self._remarks)))

    def _time(self, name: str, call: Callable[[], object]) -> None:
        began = time.perf_counter()
        call()
        self.seconds[name].append(time.perf_counter() - began)

    def delete(self) -> Forget:
        card = self._an_old_card()
        return lambda: self.caller.call("DELETE", card)

    def edit(self) -> Forget:
        card, text = self._an_old_card(), f"I slept badly in {self._a_name()}"
        return lambda: self.caller.call("PATCH", card, {"text": text})

    def forget_that(self) -> Forget:
        self.caller.turn(f"I had an awful row with {self._a_name()} and I feel ashamed")
        return lambda: self._ask("forget that")

    def forget_a_name(self) -> Forget:
        self.caller.turn(f"I had an awful row with {(name := self._a_name())} and I feel ashamed")
        return lambda: self._ask(f"Please forget what I said about {name}")

    def forget_a_subject(self) -> Forget:
        self.caller.turn(f"I made a fool of myself at my {(pastime := next(self._pastimes))} club")
        return lambda: self._ask(f"Please forget what I said about my {pastime} club")

    def _episodes(self) -> Iterator[tuple[str, str]]:
        cursor: str | None = ""
        while cursor is not None:
            page = self.caller.call("GET", f"{CARDS}?kind=episode&limit=500{cursor and f'&cursor={cursor}'}")
            yield from ((card["text"], card["id"]) for card in page["items"])
            cursor = page["next"]

    def _an_old_card(self) -> str:
        return f"{CARDS}/{self._card_ids.pop()}"

    def _a_name(self) -> str:
        return "Q" + "".join(self._random.choice("bdgkmt") + self._random.choice("aeiou") for _ in range(4))

    def _ask(self, message: str) -> None:
        if not self.caller.turn(message)["memories_forgotten"]:
            raise Refused("Nothing was forgotten.")


@contextmanager
def having_said(history: str, messages: Sequence[str], stores: Path | None) -> Iterator[Server]:
    """A server with one user, who imported or typed the messages, once it has done what it does on starting."""

    def fill(folder: Path) -> None:
        with started(data_dir=str(folder)) as server:
            caller = Caller(server)
            if history == "imported":
                caller.import_messages(messages)
                return
            for number, message in enumerate(messages):
                if number % SESSION_MESSAGES == 0:
                    caller.call("POST", "/api/reset", {"user_id": USER})
                caller.call("POST", "/api/chat", {"message": message, "user_id": USER})

    with copy_of(f"{history}-{len(messages)}", stores, fill) as folder, started(data_dir=str(folder)) as server:
        used = -1.0
        while server.cpu_seconds() - used > IDLE_SHARE * IDLE_SECONDS:
            used = server.cpu_seconds()
            time.sleep(IDLE_SECONDS)
        yield server


def compare_sizes(history: str, texts: Sequence[str], stores: Path | None, calls: int) -> None:
    with ExitStack() as stack:
        servers = [stack.enter_context(having_said(history, texts[:size], stores)) for size in (SMALL, LARGE)]
        small, large = sides = [Forgetter(Caller(server), texts) for server in servers]
        for side in sides:
            side.caller.turn("Hello again, it has been a long week")
        for _ in range(calls):
            for ways in zip(small.ways, large.ways, strict=True):
                for side, way in zip(sides, ways, strict=True):
                    side.forget(way)
                    side.chat_on()
    for name in small.seconds:
        for size, side in ((SMALL, small), (LARGE, large)):
            describe(f"{name} at {size}", [1000 * taken for taken in side.seconds[name]])
    few, many = ({name: statistics.median(taken) for name, taken in side.seconds.items()} for side in sides)
    for name in (name for name in few if name not in TURNS_AFTER):
        report(f"{name.capitalize()} at {LARGE:,} {history} messages over {SMALL}", many[name] / few[name], most=2)
    report(f"The next turn at {LARGE:,} over the one after that", many[NEXT_TURN] / many[LATER_TURN], most=2)


def turns_while(caller: Caller, messages: Iterator[str], going_on: Callable[[], bool]) -> list[float]:
    taken, users = [], cycle(OTHERS)
    while going_on():
        began = time.perf_counter()
        caller.turn(next(messages), next(users))
        taken.append((time.perf_counter() - began) * 1000)
    return taken


def describe(name: str, taken: Sequence[float]) -> None:
    figures = {"median": statistics.median(taken), "mean": statistics.fmean(taken), "longest": max(taken)}
    print(f"  {name:<26}", *(f"{label} {ms:7.1f} ms  " for label, ms in figures.items()), f"n {len(taken)}")


def compare_others(texts: Sequence[str], stores: Path | None, rounds: int) -> None:
    messages = cycle(texts[-1000:])
    usual: list[float] = []
    meanwhile: list[float] = []
    with having_said("imported", texts[:LARGE], stores) as server, ThreadPoolExecutor(1) as beside:
        others, forgetter = Caller(server), Forgetter(Caller(server), texts)
        for _ in range(rounds):
            until = time.monotonic() + SPELL_SECONDS
            usual += turns_while(others, messages, lambda until=until: time.monotonic() < until)
            forgetting = beside.submit(forgetter.go_on, SPELL_SECONDS)
            meanwhile += turns_while(others, messages, lambda job=forgetting: not job.done())
            forgetting.result()
    describe("others, as usual", usual)
    describe("others, meanwhile", meanwhile)
    for name, seconds in forgetter.seconds.items():
        describe(name, [1000 * taken for taken in seconds])
    report("Other users' p95 turn over their usual", p95(meanwhile) / p95(usual), most=2)


def main() -> None:
    parser = arguments(__doc__, stores=True)
    parser.add_argument("--only", choices=[*HISTORIES, "others"], help="one of the three comparisons")
    parser.add_argument("--calls", type=int, default=15, help="of each way of forgetting, at each size")
    parser.add_argument("--rounds", type=int, default=8, help="of a quiet spell and then a spell of forgetting")
    given = parser.parse_args()
    texts = read_texts(given.texts, LARGE + 1000)
    for history in HISTORIES:
        if given.only in (None, history):
            compare_sizes(history, texts, given.stores, given.calls)
    if given.only in (None, "others"):
        compare_others(texts, given.stores, given.rounds)


if __name__ == "__main__":
    main()
