"""What must hold after a fault run: the clients' ledger against what the stores really hold."""

import functools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import select

from benchmarks.fault_api import Shown
from benchmarks.fault_load import Json, Ledger
from heartkeep.runtime.encoder import load_encoder
from heartkeep.runtime.settings import Settings
from heartkeep_memory.affective.learning import Felt
from heartkeep_memory.affective.tier import fold
from heartkeep_memory.retrieval import INDEX_FOLDER
from heartkeep_memory.retrieval.index import point_of
from heartkeep_memory.retrieval.qdrant_edge import EdgeIndex
from heartkeep_memory.storage.database import open_database
from heartkeep_memory.storage.records import Tier
from heartkeep_memory.storage.tables import metadata


@dataclass
class Evidence:
    tables: dict[str, list[Json]]
    points: set[int]
    shown: Shown
    files: dict[str, bytes]
    """The logs, and the files of SQLite, the index and Redis."""
    webhooks: list[Json] = field(default_factory=list)
    """Those that the receiver verified and accepted, with any repeats."""
    forged: list[Json] = field(default_factory=list)

    def turns_of(self, user: str) -> list[Json]:
        return sorted((row for row in self.tables["turns"] if row["user_id"] == user), key=lambda row: row["number"])

    def user(self, user: str) -> Json:
        return next((row for row in self.tables["users"] if row["id"] == user), {"turns": 0, "affective": {}})


async def gather(settings: Settings, shown: Shown, places: list[Path]) -> Evidence:
    """Memory must have stopped cleanly, so that its index can be read just as it left it."""
    found = (file for place in [*places, settings.data_dir] for file in [place, *place.rglob("*")] if file.is_file())
    # The index's files are mostly room to grow.
    files = {str(file): file.read_bytes().rstrip(b"\0") for file in found}
    async with open_database(settings) as database, database.read() as connection:
        tables = {
            name: [row._asdict() for row in await connection.execute(select(table))]
            for name, table in metadata.tables.items()
        }
    index = EdgeIndex(settings.data_dir / INDEX_FOLDER, load_encoder(settings.encoder).dimensions)
    points = await index.points()
    await index.close()
    return Evidence(tables, points, shown, files)


def stored_once(ledger: Ledger, evidence: Evidence) -> Iterator[str]:
    episodes = Counter(
        origin for card in evidence.tables["cards"] if card["kind"] == "episode" for origin in card["origins"]
    )
    for user, said in ledger.said.items():
        rows = evidence.turns_of(user)
        promised = [(number, each.request_id, each.turn_id) for number, each in enumerate(said, 1)]
        if promised != [(row["number"], row["request_id"], row["id"]) for row in rows]:
            yield f"{user}: the {len(rows)} stored turns are not the {len(said)} acknowledged, in their order"
            continue
        if evidence.user(user)["turns"] != len(said):
            yield f"{user}: the count of turns is wrong"
        for each, row in zip(said, rows, strict=True):
            if each.is_ordinary and (row["message"], episodes[each.turn_id]) != (each.message, 1):
                yield f"{user}: {each.request_id} lost its words, or has {episodes[each.turn_id]} episodes"


def shown_once(ledger: Ledger, evidence: Evidence) -> Iterator[str]:
    for user, said in ledger.said.items():
        if (shown := evidence.shown.histories[user]) != [each.turn_id for each in said]:
            yield f"{user}: the {len(shown)} turns in the history are not the {len(said)} acknowledged, in their order"


def felt_once(ledger: Ledger, evidence: Evidence) -> Iterator[str]:
    for user, said in ledger.said.items():
        rows, ordinary = evidence.turns_of(user), {each.turn_id for each in said if each.is_ordinary}
        if any(row["pending_since"] or (row["id"] in ordinary and not row["shapes_affect"]) for row in rows):
            yield f"{user}: a turn was never applied"
        felt = [
            Felt.model_validate({name: row[name] for name in Felt.model_fields}) for row in rows if row["shapes_affect"]
        ]
        afresh, stored = functools.reduce(fold, felt, Tier()), Tier.model_validate(evidence.user(user)["affective"])
        if _learned(stored) != _learned(afresh):
            yield f"{user}: the tier counts {sum(stored.hour_counts.values())} turns, not a fold of {len(felt)}"


def _learned(tier: Tier) -> tuple[object, ...]:
    return tier.hour_counts, tier.known.baseline, tier.known.triggers, tier.low_hours


def rewarded_once(ledger: Ledger, evidence: Evidence) -> Iterator[str]:
    for user, said in ledger.said.items():
        by_id = {row["id"]: row for row in evidence.turns_of(user)}
        pairs = [(each, by_id[each.turn_id]) for each in said if each.turn_id in by_id]
        earned = Counter(row["strategy"] for _, row in pairs if row["reward"] is not None)
        counted = {name: record["uses"] for name, record in evidence.shown.profiles[user]["strategies"].items()}
        if counted != earned:
            yield f"{user}: the bandit counts {counted}, and the acknowledged turns earned {dict(earned)}"
        for each, row in pairs:
            if each.helpful is not None and row["context"] and row["reward"] != each.helpful:
                yield f"{user}: the feedback on {each.request_id} was lost"


def index_agrees(_: Ledger, evidence: Evidence) -> Iterator[str]:
    expected = {point_of(card["user_id"], card["id"]) for card in evidence.tables["cards"]}
    if expected != evidence.points:
        yield f"the index lacks {len(expected - evidence.points)} cards, with {len(evidence.points - expected)} strays"


def stays_forgotten(ledger: Ledger, evidence: Evidence) -> Iterator[str]:
    tables = {f"the table {name}": repr(rows).encode() for name, rows in evidence.tables.items()}
    for place, content in (tables | evidence.files).items():
        lowered = content.lower()
        yield from (f"{secret} is in {place}" for secret in ledger.forgotten if secret.lower().encode() in lowered)
    # The event that tells of an erasure has to say whose it was.
    for name in ("outbox", "webhooks"):
        other_events = [row for row in evidence.tables[name] if row["event"]["type"] != "user.erased"]
        tables[f"the table {name}"] = repr(other_events).encode()
    for place, content in tables.items():
        yield from (f"{user} is in {place}" for user in ledger.erased if repr(user).encode() in content)


def clients_were_served(ledger: Ledger, _: Evidence) -> Iterator[str]:
    yield from ledger.complaints


Check = Callable[[Ledger, Evidence], Iterator[str]]
CHECKS: tuple[Check, ...] = (
    clients_were_served,
    stored_once,
    shown_once,
    felt_once,
    rewarded_once,
    index_agrees,
    stays_forgotten,
)


def violations(ledger: Ledger, evidence: Evidence, checks: Sequence[Check] = CHECKS) -> dict[str, list[str]]:
    """By check. Empty when all hold."""
    return {check.__name__: found for check in checks if (found := list(check(ledger, evidence)))}
