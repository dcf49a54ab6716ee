"""Retrieval through import and search: `python -m benchmarks.recall DATA`. `docs/quality.md` gives the method."""

import argparse
import json
import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from benchmarks.served import served
from heartkeep import Client
from heartkeep.contracts.cards import Hit
from heartkeep.contracts.vocabulary import Goal
from heartkeep.runtime.encoder import load_encoder
from heartkeep.runtime.settings import Settings

Json = dict[str, Any]
Pairs = Sequence[Sequence[str]]
Measures = dict[str, list[float]]

REMARKS = Path(__file__).parent.parent / "tests" / "memory" / "retrieval" / "remarks.json"
RANKS = 10
GOOD_NEWS = "That's all sorted now. I got through it and I feel so much better."


class Product:
    """Its users' ids are new for each run, so that it never touches those of a running server."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._prefix = f"recall-{secrets.token_hex(4)}"
        self._ids: dict[str, str] = {}

    def remember(self, user: str, sessions: Sequence[Json]) -> None:
        self._client.import_file(json.dumps([transcript(self._id(user), one) for one in sessions]).encode())

    def say(self, user: str, text: str, at: datetime) -> None:
        self._client.chat(text, user_id=self._id(user), at=at)

    def search(self, user: str, text: str, at: datetime, goal: Goal | None = None) -> list[Hit]:
        return self._client.search(self._id(user), text, limit=RANKS, goal=goal, at=at).items

    @contextmanager
    def without_mar(self, user: str) -> Iterator[None]:
        self._client.ablation(self._id(user), mar=False)
        yield
        self._client.ablation(self._id(user), mar=True)

    def erase_users(self) -> None:
        for user_id in self._ids.values():
            self._client.erase(user_id)

    def _id(self, user: str) -> str:
        return self._ids.setdefault(user, f"{self._prefix}-{len(self._ids)}")


def transcript(user_id: str, session: Json) -> Json:
    turns, timestamp = session["turns"], session["timestamp"]
    messages = [{"role": "user", "content": one["text"], "id": one["id"], "name": one.get("speaker")} for one in turns]
    session_id = f"{timestamp}-{turns[0]['id']}"
    return {"user_id": user_id, "session_id": session_id, "timestamp": timestamp, "messages": messages}


def as_sessions(pairs: Pairs) -> list[Json]:
    """A session for each pair's memory, whose turn id is its place in the list."""
    turns = [{"id": str(place), "text": memory} for place, (memory, _) in enumerate(pairs)]
    return [{"timestamp": "2023-01-01T12:00:00", "turns": [turn]} for turn in turns]


def last_time(user: Json) -> datetime:
    return datetime.fromisoformat(user["sessions"][-1]["timestamp"]).replace(tzinfo=UTC)


def turn_ids(hits: Sequence[Hit]) -> list[str]:
    """Every turn takes one rank, so a card that was drawn from three turns takes three."""
    return list(dict.fromkeys(turn for hit in hits for turn in hit.memory.source.message_ids))[:RANKS]


def recall(hits: Sequence[Hit], evidence: Sequence[str], ranks: int = RANKS) -> float:
    return len(set(evidence).intersection(turn_ids(hits)[:ranks])) / len(set(evidence))


def passing(hits: Sequence[Hit]) -> list[Hit]:
    return [hit for hit in hits if hit.relevant]


def show(title: str, measures: Measures) -> None:
    print(title)
    for name, values in sorted(measures.items()):
        print(f"  {name:48} {100 * fmean(values):5.1f}  (n={len(values)})", flush=True)


def public_set(product: Product, users: dict[str, Json]) -> Measures:
    measures: Measures = defaultdict(list)
    for name, user in users.items():
        product.remember(name, user["sessions"])
        for question in user["questions"]:
            hits = product.search(name, question["text"], last_time(user))
            for measure, value in scores(hits, question["evidence"], question["category"]).items():
                measures[measure].append(value)
        with product.without_mar(name):
            for question in filter(lambda question: question["evidence"], user["questions"]):
                hits = product.search(name, question["text"], last_time(user))
                measures["recall@10 with mar off"].append(recall(hits, question["evidence"]))
    return measures


def scores(hits: Sequence[Hit], evidence: Sequence[str], category: str) -> dict[str, float]:
    if not evidence:
        return {"unanswerable, nothing passes the gate": not passing(hits)}
    return {
        "recall@5": recall(hits, evidence, 5),
        "recall@10": recall(hits, evidence),
        f"recall@10, {category}": recall(hits, evidence),
        "MRR@10": next((1 / rank for rank, turn in enumerate(turn_ids(hits), 1) if turn in evidence), 0),
        "answerable, something passes the gate": bool(passing(hits)),
        "answerable, evidence passes the gate": recall(passing(hits), evidence) > 0,
    }


def gate(product: Product, remarks: Json, long_histories: Sequence[str], at: datetime) -> Measures:
    measures: Measures = defaultdict(list)
    asked_off_topic = {"hundreds of messages": list(long_histories)}
    for kind in ("related", "thin"):
        for label, size in (("one message", 1), ("dozens of messages", len(remarks[kind]))):
            for start in range(0, len(remarks[kind]), size):
                user, pairs = f"{kind}-{size}-{start}", remarks[kind][start : start + size]
                product.remember(user, as_sessions(pairs))
                if start % 5 == 0:
                    asked_off_topic.setdefault(label, []).append(user)
                for place, (_, message) in enumerate(pairs):
                    passed = turn_ids(passing(product.search(user, message, at)))
                    measures[f"{kind} passes, {label}"].append(str(place) in passed)
    for label, users in asked_off_topic.items():
        searches = (product.search(user, message, at) for user in users for message in remarks["off_topic"])
        measures[f"off-topic passes, {label}"] = [bool(passing(hits)) for hits in searches]
    return measures


def implied(product: Product, pairs: Pairs, users: dict[str, Json], at: datetime) -> Measures:
    """The memories are hidden among each user's turns."""
    encoder = load_encoder(Settings().encoder)
    vectors = encoder.embed([remark for _, remark in pairs])
    measures: Measures = defaultdict(list)
    for name, user in users.items():
        hidden = as_sessions(pairs)
        product.remember(name, hidden)
        cards = encoder.embed([turn["text"] for one in [*hidden, *user["sessions"]] for turn in one["turns"]])
        mean = cards.mean(axis=0)
        centred = (cards - mean) / np.linalg.norm(cards - mean, axis=1, keepdims=True)
        for place, ((_, remark), vector) in enumerate(zip(pairs, vectors, strict=True)):
            measures["recall@10"].append(recall(product.search(name, remark, at), [str(place)]))
            for rival, cosines in (("mean-subtracted", centred @ (vector - mean)), ("plain", cards @ vector)):
                measures[f"recall@10, {rival} dense alone"].append(place in np.argsort(-cosines)[:RANKS])
    return measures


def recovery(product: Product, pairs: Pairs, at: datetime) -> Measures:
    """Each user tells of a trouble and of its end, and lately of an open one that is nearer to the query in wording."""
    measures: Measures = defaultdict(list)
    for number, (trouble, message) in enumerate(pairs):
        user, long_ago = f"recovery-{number}", at - timedelta(days=60)
        product.say(user, trouble, long_ago)
        product.say(user, GOOD_NEWS, long_ago + timedelta(days=10))
        product.say(user, f"Same again. {message}", at - timedelta(days=3))
        leading = {"mar on": product.search(user, message, at, "recovery")[0]}
        with product.without_mar(user):
            leading["mar off"] = product.search(user, message, at, "recovery")[0]
        for switch, hit in leading.items():
            is_old = hit.memory.said_at == long_ago and hit.memory.kind != "session_summary"
            measures[f"the trouble that passed is first, {switch}"].append(is_old)
    return measures


def run(product: Product, sets: dict[str, list[Json]], remarks: Json) -> None:
    users = {name: {f"{name}-{number}": user for number, user in enumerate(sets[name])} for name in sets}
    for name in sets:
        show(name, public_set(product, users[name]))
    at = max(map(last_time, sets["locomo"]))
    show("gate", gate(product, remarks, list(users["locomo"]), at))
    show("implied", implied(product, remarks["implied"], users["locomo"], at))
    show("recovery", recovery(product, remarks["related"], at))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with locomo/dev.json, and any other SET/dev.json")
    parser.add_argument("--url", help="a running server, whose key is HEARTKEEP_API_KEY; by default one is started")
    given = parser.parse_args()
    sets = {path.parent.name: json.loads(path.read_bytes()) for path in sorted(given.data.glob("*/dev.json"))}
    if "locomo" not in sets:
        parser.error(f"{given.data} has no locomo/dev.json")
    with served(given.url) as url, Client(url, timeout=600) as client:
        product = Product(client)
        try:
            run(product, sets, json.loads(REMARKS.read_bytes()))
        finally:
            if given.url:
                product.erase_users()


if __name__ == "__main__":
    main()
