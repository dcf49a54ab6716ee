"""Turns a second with no model: many users at once, against one at a time.

python -m benchmarks.throughput TEXTS.jsonl... [--users N] [--turns N] [--spells N]

Both sides hold the same conversations, under other ids, and each user writes again as soon as they are answered.
"""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks.served import Server, started
from benchmarks.workload import Caller, arguments, read_texts, report


def converse(server: Server, user_id: str, messages: Sequence[str]) -> None:
    caller = Caller(server)
    for message in messages:
        caller.turn(message, user_id)


def spell(server: Server, name: str, talks: Sequence[Sequence[str]], at_once: int) -> tuple[float, float]:
    """Seconds on the clock, and of the server's CPU."""
    began, cpu = time.perf_counter(), server.cpu_seconds()
    with ThreadPoolExecutor(at_once) as pool:
        list(pool.map(partial(converse, server), (f"{name}-{number}" for number in range(len(talks))), talks))
    return time.perf_counter() - began, server.cpu_seconds() - cpu


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--users", type=int, default=16)
    parser.add_argument("--turns", type=int, default=8, help="for each user, in each spell")
    parser.add_argument("--spells", type=int, default=3, help="on each side")
    given = parser.parse_args()
    each = given.users * given.turns
    texts = read_texts(given.texts, each * given.spells + given.turns)
    spells: dict[int, list[tuple[float, float]]] = {1: [], given.users: []}
    with started() as server:
        converse(server, "warm-up", texts[-given.turns :])
        for start in range(0, each * given.spells, each):
            talks = [texts[start + user : start + each : given.users] for user in range(given.users)]
            for at_once, taken in spells.items():
                taken.append(spell(server, f"of-{at_once}", talks, at_once))
    rates = []
    for at_once, taken in spells.items():
        seconds, cpu = (sum(column) / (each * given.spells) for column in zip(*taken, strict=True))
        print(f"  {at_once:>3} at once: {1 / seconds:.1f} turns a second, {cpu * 1000:.0f} ms of CPU a turn")
        rates.append(1 / seconds)
    report("Turns a second, many users over one", rates[1] / rates[0], least=1.7)


if __name__ == "__main__":
    main()
