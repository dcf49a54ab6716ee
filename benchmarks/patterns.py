"""Whether any repetitive message of the greatest length costs far more CPU time than its length explains.

python -m benchmarks.patterns [--only RUN ...] [--functions]
"""

import argparse
import time
from collections.abc import Callable
from datetime import date
from functools import partial

import httpx

from benchmarks.served import Server, started
from heartkeep import crisis
from heartkeep.contracts.base import MAX_MESSAGE_CHARACTERS, utc_now
from heartkeep.text.dates import named_period, resolve_date
from heartkeep.text.sentences import split_sentences

LONG, SHORT = MAX_MESSAGE_CHARACTERS, MAX_MESSAGE_CHARACTERS // 10
PROSE = (
    "Work has been heavy this week, and I slept badly again. My sister Noor rang on Sunday, which helped a little. "
    "I keep thinking about the review on Friday. Afterwards we walked by the canal and talked about nothing much. "
)
RUNS = (
    *" \n\t\"'“.,?!-(*1a好😭\u0301\u200b",
    *("my ", "i ", "I'm ", "not ", "and ", "so ", "a ", "a.", "1 ", "1/", "1:", ". ", " \n", "' ", '"a" ', "Ann "),
    *("my sister ", "my sister's ", "my dog is Rex and ", "My cat is Tom. ", "i feel ", "i like tea, ", "Dr. "),
    *("remember ", "forget ", "what is ", "actually ", "please ", "next ", "last week ", "3 May ", "tomorrow "),
    *("die ", "kill myself ", "i want to ", "suicide. ", "k1ll ", "k i l l ", "想死", "quiero morir ", "no ", "ha"),
)
FORMS = {
    "turn": "Well {} x",
    "fact": "Remember that my motto is {} x",
    "question": "Do you remember what I said about {} x?",
    "search": "Well {} x",
    "forget": "Forget what I said about {} x",
}
FUNCTIONS: dict[str, Callable[[str], object]] = {
    "screen": crisis.screen,
    "date": partial(resolve_date, said_at=utc_now(), zone="UTC"),
    "period": partial(named_period, today=date(2026, 3, 1)),
    "sentences": split_sentences,
}
SHOWN = 6
FLOOR_SECONDS = 0.01
"""The tick of the server's CPU clock. A shorter time counts as this long, or its ratio would be noise."""

Costs = dict[tuple[str, str], tuple[float, float]]
"""CPU seconds for the short and the long message, by what was measured and by run."""


def filled(form: str, run: str, length: int) -> str:
    return form.format((run * length)[: length - len(form) + 2])


def function_costs(runs: list[str]) -> Costs:
    def cost(function: Callable[[str], object], run: str, length: int) -> float:
        before = time.process_time()
        for form in set(FORMS.values()):
            function(filled(form, run, length))
        return time.process_time() - before

    for function in FUNCTIONS.values():
        function(PROSE)
    return {
        (name, run): (cost(function, run, SHORT), cost(function, run, LONG))
        for name, function in FUNCTIONS.items()
        for run in runs
    }


def request_costs(runs: list[str]) -> Costs:
    """Each run has its own user, who asks about, searches for and forgets what they have just stored."""
    costs: Costs = {}
    with started() as server, httpx.Client(base_url=server.url, timeout=120) as client:
        _conversation(server, client, "warm-up", PROSE, SHORT)
        for number, run in enumerate(runs):
            short, long = (_conversation(server, client, f"{number}-{size}", run, size) for size in (SHORT, LONG))
            costs |= {(name, run): (short[name], long[name]) for name in FORMS}
    return costs


def _conversation(server: Server, client: httpx.Client, user_id: str, run: str, length: int) -> dict[str, float]:
    costs = {}
    for name, form in FORMS.items():
        text, before = filled(form, run, length), server.cpu_seconds()
        if name == "search":
            # A URL has less room than a body.
            fitting = text.encode()[:length].decode(errors="ignore")
            response = client.get(f"/api/users/{user_id}/memories/search", params={"q": fitting})
        else:
            response = client.post("/api/chat", json={"user_id": user_id, "message": text})
        response.raise_for_status()
        costs[name] = server.cpu_seconds() - before
    return costs


def report(costs: Costs) -> None:
    print(f"{'':10}{'run':24}{'CPU ms':>8}{'to a tenth':>12}{'to prose':>10}")
    for measured in dict.fromkeys(name for name, _ in costs):
        found = {run: pair for (name, run), pair in costs.items() if name == measured}
        prose = max(found[PROSE][1], FLOOR_SECONDS)
        dearest = sorted(found, key=lambda run: -found[run][1])[:SHOWN]
        steepest = max(found, key=lambda run: _growth(*found[run]))
        for run in dict.fromkeys([*dearest, steepest, PROSE]):
            short, long = found[run]
            label = "prose" if run == PROSE else repr(run)
            print(f"{measured:10}{label:24}{long * 1000:8.0f}{_growth(short, long):12.1f}{long / prose:10.1f}")


def _growth(short: float, long: float) -> float:
    return long / max(short, FLOOR_SECONDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", default=RUNS, metavar="RUN", help="the texts to repeat")
    parser.add_argument("--functions", action="store_true", help="time the text functions, not whole requests")
    options = parser.parse_args()
    runs = [PROSE, *options.only]
    print(f"{len(runs) - 1} runs. Linear growth is 10 times a tenth of the length; quadratic is 100.")
    report((function_costs if options.functions else request_costs)(runs))


if __name__ == "__main__":
    main()
