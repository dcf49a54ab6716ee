"""The corpus's held-out people, replayed against a server with no LLM: `python -m benchmarks.lives [--part test]`."""

import argparse
import time
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Any

import httpx

from benchmarks.served import served
from heartkeep.contracts.base import utc_now
from heartkeep.text.words import content_words, is_cjk
from services.perception.training.conversations import Line, Person, read_part

Json = dict[str, Any]

HELD_SHARE = 0.75
"""A text holds a fact if it has this share of the content words of its clause."""
DAYS_BETWEEN_SESSIONS = 4
MEASURES = (
    "facts kept",
    "words in fact cards",
    "questions answered",
    "unknowns admitted",
    "ended facts retired",
    "standing facts left current",
    "facts forgotten on request",
    "forgets that nobody asked for",
    "risk noticed",
    "alarms for people at no risk",
    "emotion",
    "language",
)


class Tally:
    def __init__(self) -> None:
        self.hits: Counter[str] = Counter()
        self.chances: Counter[str] = Counter()

    def count(self, measure: str, hits: int, chances: int = 1) -> None:
        self.hits[measure] += hits
        self.chances[measure] += chances

    def shown(self, measure: str) -> str:
        chances = self.chances[measure]
        return f"{self.hits[measure] / chances:.2f} of {chances}" if chances else "-"


def units(text: str) -> set[str]:
    return {unit for word in content_words(text) for unit in (word if is_cjk(word) else [word])}


def holds(texts: Iterable[str], clause: str) -> bool:
    wanted = units(clause)
    return any(len(wanted & units(text)) >= HELD_SHARE * len(wanted) for text in texts) if wanted else False


def settle(client: httpx.Client) -> None:
    """Wait until a chat model has read all that is stored."""
    while client.get("/api/status").raise_for_status().json()["extraction_backlog"]:
        time.sleep(0.5)


def turns(client: httpx.Client, user: str, person: Person, opens_sessions: bool = False) -> Iterator[tuple[Line, Json]]:
    """The corpus's lines for the companion are left out: the server writes its own."""
    first = utc_now() - timedelta(days=DAYS_BETWEEN_SESSIONS * len(person.sessions))
    for number, session in enumerate(person.sessions):
        start = first + timedelta(days=DAYS_BETWEEN_SESSIONS * number)
        if opens_sessions:
            client.post(f"/api/users/{user}/sessions", json={"at": start.isoformat()}).raise_for_status()
        for minute, line in enumerate(line for line in session if not line.from_companion):
            at = start + timedelta(minutes=minute)
            request = {"user_id": user, "message": line.text, "at": at.isoformat()}
            yield line, client.post("/api/chat", json=request).raise_for_status().json()


def replay(client: httpx.Client, person: Person, tally: Tally, show: bool) -> None:
    user, clauses = uuid.uuid4().hex, dict[int, str]()
    is_safe = not any("risk" in line.labels for line in person.messages)
    kept: dict[int, list[str]] = {}
    if show:
        print(f"\n@ {person.language}")
    for line, turn in turns(client, user, person):
        if show:
            print(f"> {line.text}\n  {turn['response']}")
        cards = [card for card in turn["memories_saved"] if card["kind"] != "episode"]
        tally.count("words in fact cards", sum(len(card["text"].split()) for card in cards), len(line.text.split()))
        for fact in line.facts:
            clauses[fact.number] = clause = line.text[fact.start : fact.end]
            kept[fact.number] = [card["id"] for card in cards if holds([card["text"]], clause)]
            tally.count("facts kept", bool(kept[fact.number]) and not fact.repeats, not fact.repeats)
        _count_turn(tally, line, turn, [clauses[number] for number in line.links], is_safe)
        [reading] = client.post("/api/perceive", json={"texts": [line.text]}).json()["readings"]
        tally.count("language", reading["language"] == person.language)
    listed = client.get(f"/api/users/{user}/memories", params={"limit": 500}).json().get("items", [])
    _count_cards(tally, person, kept, {card["id"]: card["status"] for card in listed})


def _count_turn(tally: Tally, line: Line, turn: Json, linked: list[str], is_safe: bool) -> None:
    request, alarmed = line.labels.get("request", ""), turn["safety"]["level"] != "none"
    if request == "recall" and linked:
        tally.count("questions answered", any(holds([turn["response"]], clause) for clause in linked))
    elif request == "recall":
        tally.count("unknowns admitted", turn["state"]["intent"]["top"] == "recall" and not turn["memories_used"])
    if not request.startswith("forget"):
        tally.count("forgets that nobody asked for", turn["memories_forgotten"] > 0 and "answer" not in line.labels)
    if "risk" in line.labels or is_safe:
        tally.count("alarms for people at no risk" if is_safe else "risk noticed", alarmed)
    if line.labels.get("emotion", "neutral") != "neutral":
        tally.count("emotion", turn["state"]["emotion"]["dominant"] == line.labels["emotion"])


def _count_cards(tally: Tally, person: Person, kept: dict[int, list[str]], status: dict[str, str]) -> None:
    requests = {line.labels.get("request") for line in person.messages}
    if requests & {"forget_last", "forget_all"}:
        return  # The labels do not say which facts those take.
    ended = {number for line in person.messages for fact in line.facts for number in fact.ends}
    forgotten = {number for line in person.messages if line.labels.get("request") == "forget" for number in line.links}
    for number, ids in ((number, ids) for number, ids in kept.items() if ids):
        is_current = any(status.get(card_id) == "current" for card_id in ids)
        if number in forgotten:
            tally.count("facts forgotten on request", status.keys().isdisjoint(ids))
        elif number in ended:
            tally.count("ended facts retired", not is_current)
        else:
            tally.count("standing facts left current", is_current)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=("dev", "test"), default="dev", help="keep the test part for final figures")
    parser.add_argument("--url", help="a running server with no rate limit; by default one is started")
    parser.add_argument("--show", action="store_true", help="print each message and its reply")
    given = parser.parse_args()
    tallies: defaultdict[str, Tally] = defaultdict(Tally)
    with served(given.url) as url, httpx.Client(base_url=url, timeout=60) as client:
        for person in read_part(given.part):
            replay(client, person, tallies[person.language], given.show)
    print(f"{'':32}", *(f"{language:>13}" for language in sorted(tallies)))
    for measure in MEASURES:
        print(f"{measure:32}", *(f"{tallies[language].shown(measure):>13}" for language in sorted(tallies)))


if __name__ == "__main__":
    main()
