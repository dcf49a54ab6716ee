"""Resident memory with 10,000 memories, and how it grows over many turns. Needs Linux.

    python -m benchmarks.footprint TEXTS.jsonl... [--turns N] [--stores DIR]

The first half of the turns are by users with memory off, so any growth is a leak. The second half add memories.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

from benchmarks.served import Server
from benchmarks.workload import Caller, arguments, holding, read_texts, report, user_ids

MEMORIES = 10_000
WARM_UP = 100
USERS = 4
READINGS = 5


def converse(server: Server, user_id: str, messages: Sequence[str]) -> int:
    caller = Caller(server)
    return sum(len(caller.turn(message, user_id)["memories_saved"]) for message in messages)


def watch(server: Server, users: Sequence[str], messages: Sequence[str]) -> None:
    step, made, before = len(messages) // READINGS, 0, server.megabytes()
    with ThreadPoolExecutor(len(users)) as pool:
        for end in range(step, len(messages) + 1, step):
            shares = [messages[end - step + place : end : len(users)] for place in range(len(users))]
            made += sum(pool.map(converse, [server] * len(users), users, shares))
            now, mapped = server.megabytes(), server.megabytes("RssFile")
            print(
                f"  {end:>6,} turns, {made:>6,} new memories: {now:.0f} MB ({now - before:+.1f}), {mapped:.0f} mapped",
                flush=True,
            )


def main() -> None:
    parser = arguments(__doc__, stores=True)
    parser.add_argument("--turns", type=int, default=20_000)
    given = parser.parse_args()
    texts = read_texts(given.texts, MEMORIES + WARM_UP)
    messages, half = list(islice(cycle(reversed(texts)), given.turns)), given.turns // 2
    with holding(MEMORIES, texts, given.stores) as server:
        converse(server, user_ids(1)[0], texts[MEMORIES : MEMORIES + WARM_UP])
        report(f"MB resident with {MEMORIES:,} memories, after {WARM_UP} turns", server.megabytes(), most=600)
        passing = [f"passing-{number}" for number in range(USERS)]
        for user_id in passing:
            Caller(server).call("PATCH", f"/api/users/{user_id}", {"memory_enabled": False})
        print("Memory off:")
        watch(server, passing, messages[:half])
        print("Memory on:")
        watch(server, user_ids(USERS), messages[half:])


if __name__ == "__main__":
    main()
