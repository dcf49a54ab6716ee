"""Time a search, a briefing and a whole turn at 1,000 and 10,000 memories, beside plain encoder passes and mem0.

python -m benchmarks.speed TEXTS.jsonl... [--mem0-python PYTHON] [--stores DIR]
"""

import json
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.workload import USER, Caller, arguments, copy_of, holding, read_texts, report, side_by_side
from heartkeep.runtime.encoder import MODEL_FILE, Encoder, load_encoder
from heartkeep.runtime.settings import Settings

SMALL, LARGE = 1_000, 10_000
TIMES_FASTER = {SMALL: 5, LARGE: 20}

Peer = Callable[[str, object], Any]
Sides = dict[str, Callable[[str], object]]


@contextmanager
def mem0_on(folder: Path, python: str, encoder: Encoder) -> Iterator[Peer]:
    files = [encoder.tokenizer_file.parent / MODEL_FILE, encoder.tokenizer_file]
    command = [python, str(Path(__file__).with_name("mem0_peer.py")), str(folder), *map(str, files)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:

        def ask(method: str, argument: object) -> Any:
            print(json.dumps([method, argument]), file=child.stdin, flush=True)
            if not (answer := child.stdout and child.stdout.readline()):
                sys.exit("mem0 stopped; its error is above.")
            return json.loads(answer)

        yield ask


@contextmanager
def mem0_holding(texts: Sequence[str], stores: Path | None, python: str, encoder: Encoder) -> Iterator[Peer]:
    def fill(folder: Path) -> None:
        with mem0_on(folder, python, encoder) as peer:
            peer("fill", texts)

    with copy_of(f"mem0-{len(texts)}", stores, fill) as folder, mem0_on(folder, python, encoder) as peer:
        print("mem0:", peer("describe", "work"))
        yield peer


def compare_searches(callers: dict[int, Caller], peers: dict[int, Peer], queries: Sequence[str]) -> None:
    sides: Sides = {f"search at {size}": caller.search for size, caller in callers.items()}
    sides |= {f"mem0 search at {size}": partial(peer, "search") for size, peer in peers.items()}
    ms = side_by_side(sides, queries)
    for size in peers:
        faster = ms[f"mem0 search at {size}"] / ms[f"search at {size}"]
        report(f"Search at {size:,}, times faster than mem0", faster, least=TIMES_FASTER[size])


def compare_briefings(callers: dict[int, Caller], calls: int) -> None:
    ms = side_by_side({f"briefing at {size}": caller.brief for size, caller in callers.items()}, [USER] * calls)
    ratio = ms[f"briefing at {LARGE}"] / ms[f"briefing at {SMALL}"]
    report(f"A briefing at {LARGE:,} memories over one at {SMALL:,}", ratio, most=1.3)


def compare_turns(
    callers: dict[int, Caller], app: Caller, peer: Peer | None, encoder: Encoder, messages: Sequence[str]
) -> None:
    """`app` has a server of its own, so that no message is said twice."""
    stages: defaultdict[str, list[float]] = defaultdict(list)

    def small_turn(message: str) -> None:
        for stage, taken in callers[SMALL].turn(message)["timings_ms"].items():
            stages[stage].append(taken)

    small, large, mem0 = f"turn at {SMALL}", f"turn at {LARGE}", f"mem0 search and add at {SMALL}"
    sides: Sides = {small: small_turn, large: callers[LARGE].turn, "encoder pass": lambda text: encoder.embed([text])}
    sides[handed := f"handed-over turn at {SMALL}"] = partial(app.turn, path="/api/turns")
    if peer:
        sides[mem0] = lambda text: (peer("search", text), peer("add", text))
    ms = side_by_side(sides, messages)
    print(
        f"  stages at {SMALL}:", ", ".join(f"{name} {statistics.median(taken):.1f}" for name, taken in stages.items())
    )
    if peer:
        report("A turn over mem0's search and add", ms[small] / ms[mem0], most=0.5)
        report("A handed-over turn over the same", ms[handed] / ms[mem0], most=0.5)
    report("A handed-over turn over a chat turn", ms[handed] / ms[small], most=1)
    report("A turn in encoder passes", ms[small] / ms["encoder pass"], most=8)
    report(f"A turn at {LARGE:,} memories over one at {SMALL:,}", ms[large] / ms[small], most=1.5)


def main() -> None:
    parser = arguments(__doc__, stores=True)
    parser.add_argument("--mem0-python", help="the Python of an environment that has mem0ai; without it, no mem0")
    parser.add_argument("--calls", type=int, default=150, help="searches, and turns, on each side")
    given = parser.parse_args()
    texts = read_texts(given.texts, LARGE + 2 * given.calls)
    encoder = load_encoder(Settings().encoder)
    with ExitStack() as stack:
        callers = {size: Caller(stack.enter_context(holding(size, texts, given.stores))) for size in (SMALL, LARGE)}
        peers = {
            size: stack.enter_context(mem0_holding(texts[:size], given.stores, given.mem0_python, encoder))
            for size in callers
            if given.mem0_python
        }
        compare_searches(callers, peers, texts[-given.calls :])
        compare_briefings(callers, given.calls)
        app = Caller(stack.enter_context(holding(SMALL, texts, given.stores)))
        compare_turns(callers, app, peers.get(SMALL), encoder, texts[-2 * given.calls : -given.calls])


if __name__ == "__main__":
    main()
