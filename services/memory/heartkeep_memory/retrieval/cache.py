"""The corpora of recent users, each checked against SQL before every use."""

import asyncio
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from heartkeep.runtime.encoder import Encoder
from heartkeep.runtime.pacing import Pace
from heartkeep_memory.retrieval import repository
from heartkeep_memory.retrieval.corpus import Corpus, analyse
from heartkeep_memory.retrieval.embedding import card_vectors
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.scope import batches

MOST_CARDS = 40_000
# What a corpus costs before its first card, in cards.
OVERHEAD_CARDS = 20
# Indexing a card raises no revision, so the cache asks again once this many seem to be waiting.
STALE_UNINDEXED = 48
# Rows are decoded on the event loop, so a page is kept to a few milliseconds.
PAGE = 100
ON_THE_LOOP = 8
# Past this many deleted cards at once, or this share of all, loading the corpus again is the lesser work.
MOST_VACATED, MOST_VACANT = 500, 0.1


@dataclass
class _Entry:
    corpus: Corpus
    epoch: str
    revision: int
    loaded_to: int | None = -1
    """A position; None once every card is in."""
    counted: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass(frozen=True)
class Snapshot:
    corpus: Corpus
    mar: bool
    timezone: str


class CorpusCache:
    def __init__(self, database: Database, encoder: Encoder, most_cards: int = MOST_CARDS) -> None:
        self._database = database
        self._encoder = encoder
        self._most_cards = most_cards
        self._entries: OrderedDict[str, _Entry] = OrderedDict()
        self._held = 0

    def __contains__(self, user_id: str) -> bool:
        return user_id in self._entries

    async def current(self, user_id: str) -> Snapshot | None:
        """Every card that was committed before the call; None when there is none."""
        user = await repository.standing(self._database, user_id)
        entry = self._entries.get(user_id)
        if entry and (user is None or user.epoch != entry.epoch):
            self.drop(user_id)
        if user is None:
            return None
        entry = self._entries.get(user_id) or _Entry(
            Corpus(user_id, self._encoder.dimensions), user.epoch, user.revision
        )
        self._entries[user_id] = entry
        self._entries.move_to_end(user_id)
        async with entry.lock:
            await self._catch_up(entry, user.revision)
        self._count(user_id, entry)
        if not entry.corpus.row_of_id:
            return None
        return Snapshot(entry.corpus, user.ablation.get("mar", True), user.settings.get("timezone", "UTC"))

    def drop(self, user_id: str) -> None:
        if entry := self._entries.pop(user_id, None):
            self._held -= entry.counted

    async def vacate(self, user_id: str, card_ids: Sequence[str], epochs: tuple[str, str]) -> None:
        """After the deletion that took the user from one epoch to the other. Other replicas load their cards again."""
        if (entry := self._entries.get(user_id)) is None:
            return
        corpus = entry.corpus
        too_many = len(card_ids) > MOST_VACATED or len(corpus.vacant) > MOST_VACANT * len(corpus)
        if too_many or entry.epoch != epochs[0] or entry.loaded_to is not None or entry.lock.locked():
            self.drop(user_id)
            return
        async with entry.lock:
            async for card_id in Pace().over(card_ids):
                if card_id in corpus.row_of_id:
                    corpus.vacate(card_id)
            entry.epoch = epochs[1]

    def drop_if_holding(self, user_id: str, card_ids: Sequence[str]) -> None:
        if (entry := self._entries.get(user_id)) and len(entry.corpus.rows_of(card_ids)):
            self.drop(user_id)

    async def drop_stale(self) -> None:
        """Let go of what another replica has forgotten, even if its user never returns."""
        user_ids = list(self._entries)
        epochs = await repository.epochs(self._database, user_ids)
        for user_id in user_ids:
            if (entry := self._entries.get(user_id)) and entry.epoch != epochs.get(user_id):
                self.drop(user_id)

    async def _catch_up(self, entry: _Entry, revision: int) -> None:
        corpus = entry.corpus
        await self._load(entry)
        if entry.revision < revision:
            changed = await repository.cards_changed(self._database, corpus.user_id, entry.revision)
            for batch in batches(sorted(changed, key=lambda row: row.position), PAGE):
                await self._take(corpus, list(batch))
        entry.revision = max(revision, entry.revision)
        if len(corpus.unindexed) > STALE_UNINDEXED:
            waiting = await repository.unindexed_ids(self._database, corpus.user_id)
            corpus.unindexed = set(corpus.rows_of(waiting).tolist())

    async def _load(self, entry: _Entry) -> None:
        """Someone is waiting for it, so it lets others through but takes no rest. It resumes if they give up."""
        corpus, pace = entry.corpus, Pace(rest_factor=0)
        while entry.loaded_to is not None:
            page = await repository.cards_after(self._database, corpus.user_id, entry.loaded_to, PAGE)
            async for row, vector in pace.over(zip(page, await card_vectors(page, self._encoder), strict=True)):
                if row.id not in corpus.row_of_id:
                    corpus.add(row, analyse(row), vector)
            entry.loaded_to = page[-1].position if len(page) == PAGE else None

    async def _take(self, corpus: Corpus, rows: list[Any]) -> None:
        new = [row for row in rows if row.id not in corpus.row_of_id]
        vectors = await card_vectors(new, self._encoder)
        lazily = map(analyse, new)
        analyses = list(lazily) if len(new) <= ON_THE_LOOP else await asyncio.to_thread(list, lazily)
        for row in rows:
            if row.id in corpus.row_of_id:
                corpus.restate(row)
        for row, analysis, vector in zip(new, analyses, vectors, strict=True):
            corpus.add(row, analysis, vector)

    def _count(self, user_id: str, entry: _Entry) -> None:
        if self._entries.get(user_id) is entry:
            size = len(entry.corpus) + OVERHEAD_CARDS
            self._held += size - entry.counted
            entry.counted = size
        while self._held > self._most_cards and len(self._entries) > 1:
            self.drop(next(iter(self._entries)))
