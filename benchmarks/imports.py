"""Time an import of 10,000 messages against one of 1,000, each on a new server, with its peak memory.

python -m benchmarks.imports TEXTS.jsonl...
"""

import time
from collections.abc import Sequence

from benchmarks.served import started
from benchmarks.workload import Caller, arguments, read_texts, report

SMALL, LARGE = 1_000, 10_000
WARM_UP = 40


def timed_import(texts: Sequence[str], count: int) -> float:
    with started() as server:
        caller = Caller(server)
        caller.import_messages(texts[-WARM_UP:], "warm-up")
        before, began = server.megabytes(), time.perf_counter()
        memories = caller.import_messages(texts[:count])
        seconds = time.perf_counter() - began
        print(
            f"  {count:,} messages: {seconds:.1f} s, {memories:,} memories; "
            f"{before:.0f} MB resident before, {server.megabytes('VmHWM'):.0f} MB at the peak",
            flush=True,
        )
    return seconds


def main() -> None:
    texts = read_texts(arguments(__doc__).parse_args().texts, LARGE + WARM_UP)
    # The small one runs on both sides of the large one, so that a drift in the machine's speed cancels out.
    before, large, after = (timed_import(texts, count) for count in (SMALL, LARGE, SMALL))
    report(f"An import of {LARGE:,} over one of {SMALL:,}", large / ((before + after) / 2), most=12)


if __name__ == "__main__":
    main()
