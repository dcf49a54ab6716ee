"""Retrieval through import and search: `python benchmarks/recall.py DATA`. `docs/retrieval.md` gives the method."""

import argparse
import asyncio
import json
import tempfile
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from heartkeep.contracts.cards import Hit
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.transfer import ImportedSession, ImportedText
from heartkeep.encoder import Vectors, unpack
from heartkeep.services import Memory, Perception
from heartkeep.settings import Settings
from heartkeep.streams import open_streams
from heartkeep_memory.service import open_service as open_memory
from heartkeep_perception.service import open_service as open_perception

Json = dict[str, Any]

REMARKS = Path(__file__).parent.parent / "tests" / "retrieval" / "remarks.json"
RANKS = 10


class Product:
    def __init__(self, perception: Perception, memory: Memory) -> None:
        self._perception = perception
        self._memory = memory
        self._read: dict[str, Perceived] = {}

    async def remember(self, user: str, sessions: Sequence[Json]) -> None:
        imported = []
        for session in sessions:
            texts = [await self._imported(turn, position) for position, turn in enumerate(session["turns"])]
            name = f"{session['timestamp']} {session['turns'][0]['id']}"
            imported.append(ImportedSession(session_id=name, at=time_of(session), texts=texts))
        await self._memory.import_sessions(user, imported)

    async def search(self, user: str, text: str, at: datetime) -> list[Hit]:
        return (await self._memory.search(user, text, await self._perceived(text), RANKS, None, at)).items

    async def vectors(self, texts: Sequence[str]) -> Vectors:
        embeddings = [(await self._perceived(text)).embedding for text in texts]
        return np.array([unpack(embedding.vector) for embedding in embeddings if embedding])

    async def _imported(self, turn: Json, position: int) -> ImportedText:
        perceived = await self._perceived(turn["text"])
        named = {"message_id": turn["id"], "name": turn.get("speaker")}
        return ImportedText(part="user", text=turn["text"], position=position, perceived=perceived, **named)

    async def _perceived(self, text: str) -> Perceived:
        if text not in self._read:
            [self._read[text]] = await self._perception.read([text])
        return self._read[text]


@asynccontextmanager
async def open_product() -> AsyncIterator[Product]:
    with tempfile.TemporaryDirectory() as folder:
        # Whatever the environment says, the benchmark's users go to throwaway stores.
        settings = Settings(data_dir=Path(folder), database_url=None, redis_url=None, qdrant_url=None, model=None)
        async with (
            open_streams(settings) as streams,
            open_perception(settings) as perception,
            open_memory(settings, streams) as memory,
        ):
            yield Product(perception, memory)


def time_of(session: Json) -> datetime:
    return datetime.fromisoformat(session["timestamp"]).replace(tzinfo=UTC)


def turn_ids(hits: Sequence[Hit]) -> list[str]:
    """Every turn takes one rank, so a card that was drawn from three turns takes three."""
    return list(dict.fromkeys(turn for hit in hits for turn in hit.memory.source.message_ids))[:RANKS]


def any_relevant(hits: Sequence[Hit]) -> bool:
    return any(hit.relevant for hit in hits)


def show(title: str, measures: dict[str, list[float]]) -> None:
    print(title)
    for name, values in measures.items():
        print(f"  {name:48} {100 * fmean(values):5.1f}  (n={len(values)})", flush=True)


async def public_set(product: Product, name: str, users: Sequence[Json]) -> None:
    measures: dict[str, list[float]] = defaultdict(list)
    for number, user in enumerate(users):
        await product.remember(f"{name}-{number}", user["sessions"])
        for question in user["questions"]:
            hits = await product.search(f"{name}-{number}", question["text"], time_of(user["sessions"][-1]))
            if not (evidence := set(question["evidence"])):
                measures["unanswerable, nothing passes the gate"].append(not any_relevant(hits))
                continue
            found = [turn in evidence for turn in turn_ids(hits)]
            measures["recall@5"].append(sum(found[:5]) / len(evidence))
            measures["recall@10"].append(sum(found) / len(evidence))
            measures["MRR@10"].append(1 / (found.index(True) + 1) if any(found) else 0)
            measures["answerable, something passes the gate"].append(any_relevant(hits))
            measures[f"recall@10, {question['category']}"].append(sum(found) / len(evidence))
    show(name, dict(sorted(measures.items())))


def as_sessions(texts: Sequence[str], timestamp: str = "2023-01-01T12:00:00") -> list[Json]:
    return [{"timestamp": timestamp, "turns": [{"id": text, "text": text}]} for text in texts]


async def gate(product: Product, remarks: Json, long_histories: Sequence[str], at: datetime) -> None:
    memories = [memory for memory, _ in remarks["related"]]
    measures: dict[str, list[float]] = defaultdict(list)
    users = {"hundreds of messages": list(long_histories)}
    for size in (1, 2, len(memories)):
        label = f"{size} message{'s' * (size > 1)}"
        users[label] = []
        for start in range(0, len(memories), size):
            user = f"gate-{size}-{start}"
            users[label].append(user)
            await product.remember(user, as_sessions(memories[start : start + size]))
            for memory, message in remarks["related"][start : start + size]:
                passed = [hit for hit in await product.search(user, message, at) if hit.relevant]
                measures[f"related passes, {label}"].append(memory in turn_ids(passed))
    for label, group in users.items():
        searches = [await product.search(user, message, at) for user in group for message in remarks["off_topic"]]
        measures[f"off-topic passes, {label}"] = [any_relevant(hits) for hits in searches]
    show("gate", measures)


async def implied(product: Product, pairs: Sequence[Sequence[str]], users: dict[str, Json], at: datetime) -> None:
    """The memories are hidden among each user's turns."""
    memories = [memory for memory, _ in pairs]
    measures: dict[str, list[float]] = defaultdict(list)
    for name, user in users.items():
        await product.remember(name, as_sessions(memories))
        cards = await product.vectors(memories + [turn["text"] for one in user["sessions"] for turn in one["turns"]])
        centred = cards - cards.mean(axis=0)
        centred /= np.linalg.norm(centred, axis=1, keepdims=True)
        for row, (memory, remark) in enumerate(pairs):
            [vector] = await product.vectors([remark])
            measures["recall@10"].append(memory in turn_ids(await product.search(name, remark, at)))
            alone = np.argsort(-(centred @ (vector - cards.mean(axis=0))))[:RANKS]
            measures["recall@10, mean-subtracted dense alone"].append(row in alone)
            measures["recall@10, plain dense alone"].append(row in np.argsort(-(cards @ vector))[:RANKS])
    show("implied", measures)


async def run(sets: dict[str, list[Json]], remarks: Json) -> None:
    async with open_product() as product:
        for name, users in sets.items():
            await public_set(product, name, users)
        long_histories = {f"locomo-{number}": user for number, user in enumerate(sets["locomo"])}
        at = max(time_of(user["sessions"][-1]) for user in sets["locomo"])
        await gate(product, remarks, list(long_histories), at)
        await implied(product, remarks["implied"], long_histories, at)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with locomo/dev.json, and any other SET/dev.json")
    folder = parser.parse_args().data
    sets = {path.parent.name: json.loads(path.read_bytes()) for path in sorted(folder.glob("*/dev.json"))}
    if "locomo" not in sets:
        parser.error(f"{folder} has no locomo/dev.json")
    asyncio.run(run(sets, json.loads(REMARKS.read_bytes())))


if __name__ == "__main__":
    main()
