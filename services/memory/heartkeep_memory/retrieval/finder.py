"""Recall for a turn, and search: the I/O around the pure ranking."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import numpy as np

from heartkeep.contracts.cards import Hit, Hits, Recalled
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.requests import RecallRequest
from heartkeep.contracts.vocabulary import Goal
from heartkeep.encoder import Encoder
from heartkeep.llm import Llm
from heartkeep.problems import Unavailable
from heartkeep_memory.database import Database
from heartkeep_memory.retrieval import gate
from heartkeep_memory.retrieval.cache import CorpusCache
from heartkeep_memory.retrieval.corpus import Corpus, Rows
from heartkeep_memory.retrieval.embedding import query_vector
from heartkeep_memory.retrieval.indexer import Indexer
from heartkeep_memory.retrieval.mood import Mood
from heartkeep_memory.retrieval.query import Query, parse
from heartkeep_memory.retrieval.ranking import DENSE_POOL, probe, rank, scan
from heartkeep_memory.retrieval.selection import best_first, pick, with_mood
from heartkeep_memory.rows import card_rows, to_candidate, to_card


class Retrieval:
    def __init__(self, database: Database, indexer: Indexer, index_name: str, encoder: Encoder, llm: Llm) -> None:
        self.index_name = index_name
        self._database = database
        self._indexer = indexer
        self._encoder = encoder
        self._llm = llm
        self._cache = CorpusCache(database, encoder)

    async def ready(self) -> None:
        """Once it has been checked, an index that goes down only degrades recall."""
        if not self._indexer.was_checked:
            raise Unavailable(f"the vector index ({self.index_name}) has not answered yet")

    async def recall(self, request: RecallRequest) -> Recalled:
        asked = request.perceived.cues.request
        direct = bool(asked and asked.action == "recall")
        if not (snapshot := await self._cache.current(request.user_id)):
            return Recalled(answer="never_told" if direct else None)
        corpus = snapshot.corpus
        vector = await query_vector(request.message, request.perceived.embedding, self._encoder)
        query = parse(request.message, vector, corpus, request.at, request.timezone, direct=direct)
        nominated, degraded = await self._nominate(corpus, query)
        ranking = rank(corpus, query, nominated)
        relevant = gate.passes(corpus, query, ranking) & ~corpus.outdated()[ranking.rows]
        if not direct:
            here = corpus["session"] == corpus.sessions.get(request.session_id, -1)
            relevant &= ~(here | corpus["archived"])[ranking.rows]
        picks = pick(corpus, ranking, relevant, best_first(ranking, relevant), 5)
        rows = await self._rows(request.user_id, [found.card_id for found in picks])
        answer: Any = ("found" if rows else "never_told") if direct else None
        return Recalled(candidates=[to_candidate(row) for row in rows], answer=answer, degraded=degraded)

    async def search(
        self, user_id: str, query: str, perceived: Perceived, limit: int, goal: Goal | None, at: datetime
    ) -> Hits:
        if not (snapshot := await self._cache.current(user_id)):
            return Hits(items=[])
        corpus = snapshot.corpus
        vector = await query_vector(query, perceived.embedding, self._encoder)
        parsed = parse(query, vector, corpus, at, snapshot.timezone)
        nominated, _ = await self._nominate(corpus, parsed)
        ranking = rank(corpus, parsed, nominated)
        relevant = gate.passes(corpus, parsed, ranking)
        mood = Mood(goal or "default", perceived.reading.emotion) if snapshot.mar else None
        ranking = with_mood(corpus, parsed, ranking, relevant, mood)
        picks = {found.card_id: found for found in pick(corpus, ranking, relevant, best_first(ranking), limit)}
        rows = await self._rows(user_id, list(picks))
        return Hits(
            items=[
                Hit(memory=to_card(row), score=sum(p.parts.values()), parts=p.parts, relevant=p.relevant)
                for row in rows
                for p in [picks[row.id]]
            ]
        )

    async def index_pending(self, user_id: str) -> None:
        await self._indexer.index_pending(user_id)

    async def remove(self, user_id: str, card_ids: Sequence[str]) -> None:
        """Call it once the deletion is committed."""
        self._cache.drop(user_id)
        await self._indexer.remove(user_id, card_ids)

    async def remove_user(self, user_id: str) -> None:
        self._cache.drop(user_id)
        await self._indexer.remove_user(user_id)

    async def reindex(self) -> int:
        return await self._indexer.rebuild()

    async def _nominate(self, corpus: Corpus, query: Query) -> tuple[Rows, list[str]]:
        points = await self._indexer.nearest(corpus.user_id, probe(corpus, query), DENSE_POOL)
        if points is None:
            return scan(corpus, query), ["index"]
        found = [corpus.row_of_point[point] for point in points if point in corpus.row_of_point]
        return np.array([*found, *corpus.unindexed], np.intp), []

    async def _rows(self, user_id: str, card_ids: Sequence[str]) -> list[Any]:
        if not card_ids:
            return []
        async with self._database.read() as connection:
            return await card_rows(connection, user_id, card_ids)
