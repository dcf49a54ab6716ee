"""Recall for a turn, and search: the I/O around the pure ranking."""

import asyncio
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

import numpy as np

from heartkeep.contracts.cards import Candidate, Hit, Hits, Recalled
from heartkeep.contracts.cues import MemoryRequest
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.requests import RecallRequest
from heartkeep.contracts.vocabulary import Goal
from heartkeep.problems import Unavailable
from heartkeep.runtime.encoder import Encoder
from heartkeep.runtime.llm import Llm, LlmFailure
from heartkeep.text.words import fold, words
from heartkeep_memory.cards import facts
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.cards.views import to_candidate, to_card
from heartkeep_memory.retrieval import llm_judge, questions, repository, selection
from heartkeep_memory.retrieval.cache import CorpusCache
from heartkeep_memory.retrieval.corpus import Corpus, Rows, wording
from heartkeep_memory.retrieval.embedding import query_vector
from heartkeep_memory.retrieval.indexer import Indexer
from heartkeep_memory.retrieval.mood_and_recency import Mood
from heartkeep_memory.retrieval.query import Query, parse
from heartkeep_memory.retrieval.ranking import DENSE_POOL, probe, rank, scan
from heartkeep_memory.retrieval.relevance_gate import names_subject
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.scope import reading

# How many of the best-ranked cards are read to see whether one answers a direct question.
READ_FOR_AN_ANSWER = 40
MOST_ANSWERS = 3


class RetrievalService:
    def __init__(self, database: Database, indexer: Indexer, cache: CorpusCache, encoder: Encoder, llm: Llm) -> None:
        self.index_name = indexer.name
        self._database = database
        self._indexer = indexer
        self._cache = cache
        self._encoder = encoder
        self._llm = llm

    async def ready(self) -> None:
        """Once it has been checked, an index that goes down only degrades recall."""
        if not self._indexer.was_checked:
            raise Unavailable(f"the vector index ({self.index_name}) has not answered yet")

    async def recall(self, request: RecallRequest) -> Recalled:
        asked = request.perceived.cues.request
        if asked and asked.action == "recall":
            return await self._answer(request, asked)
        possible = request.perceived.cues.possible_request
        if possible and (answered := await self._answer(request, possible)).candidates:
            return answered
        recalled = await self._associate(request)
        if request.llm.judge:
            try:
                recalled.candidates = await llm_judge.approved(
                    self._llm, request.llm, request.message, recalled.candidates
                )
            except LlmFailure:
                return Recalled(degraded=[*recalled.degraded, "judge"])
        return recalled

    async def search(
        self, user_id: str, query: str, perceived: Perceived, limit: int, goal: Goal | None, at: datetime
    ) -> Hits:
        if not (snapshot := await self._cache.current(user_id)):
            return Hits(items=[])
        corpus = snapshot.corpus
        vector = await query_vector(query, perceived.embedding, self._encoder)
        parsed = parse(query, vector, corpus, at, snapshot.timezone)
        nominated, _ = await self._nominate(corpus, parsed, max(DENSE_POOL, 3 * limit))
        mood = Mood(goal or "default", perceived.reading.emotion) if snapshot.mar else None
        picks = selection.for_search(corpus, parsed, rank(corpus, parsed, nominated), perceived, mood, limit)
        return Hits(items=[_hit(row, picks[row.id]) for row in await self._rows(user_id, picks)])

    def is_ordinary(self, word: str) -> bool:
        return self._encoder.knows(word)

    async def index_pending(self, user_id: str) -> None:
        await self._indexer.index_pending(user_id)

    async def uncache(self, user_id: str, card_ids: Sequence[str], epochs: tuple[str, str]) -> None:
        await self._cache.vacate(user_id, card_ids, epochs)

    async def remove(self, user_id: str, card_ids: Sequence[str]) -> None:
        """Call it once the deletion is committed. `Unavailable` if the index is down; the cache is emptied anyway."""
        self._cache.drop_if_holding(user_id, card_ids)
        await self._indexer.remove(user_id, card_ids)
        # A corrected card has the id of the one that was removed, and must be indexed again.
        await repository.mark_unindexed(self._database, user_id, card_ids)

    async def remove_user(self, user_id: str) -> None:
        self._cache.drop(user_id)
        await self._indexer.remove_user(user_id)
        await repository.mark_unindexed(self._database, user_id, None)

    async def reindex(self) -> int:
        return await self._indexer.rebuild()

    async def _associate(self, request: RecallRequest) -> Recalled:
        if not (snapshot := await self._cache.current(request.user_id)):
            return Recalled()
        corpus = snapshot.corpus
        vector = await query_vector(request.message, request.perceived.embedding, self._encoder)
        query = parse(request.message, vector, corpus, request.at, request.timezone)
        nominated, degraded = await self._nominate(corpus, query)
        if request.offer_advice:
            nominated = np.concatenate([nominated, selection.ways_of_coping(corpus)])
        chosen = selection.for_turn(corpus, query, rank(corpus, query, nominated), request)
        rows = await self._quotable(request.user_id, chosen, request.message)
        candidates = [to_candidate(row, names_subject(query, wording(row), row.sensitivity)) for row in rows]
        return Recalled(candidates=candidates, degraded=degraded)

    async def _answer(self, request: RecallRequest, asked: MemoryRequest) -> Recalled:
        async with reading(self._database, request.user_id) as scope:
            stated = await cards.known_facts(scope)
        known = [fact for fact, speaker in stated if _may_quote(speaker, request.message)]
        answer = facts.answer(asked, request.message, known, request.at)
        if answer.outcome == "search":
            return await self._answer_from_episodes(request, asked, answer.must_mention)
        rows = await self._rows(request.user_id, answer.card_ids)
        candidates = [to_candidate(row, raised_by_user=bool(asked.attribute or asked.about)) for row in rows]
        return Recalled(candidates=candidates, answer=answer.outcome if rows else "never_told")

    async def _answer_from_episodes(
        self, request: RecallRequest, asked: MemoryRequest, must_mention: list[str]
    ) -> Recalled:
        if not (snapshot := await self._cache.current(request.user_id)):
            return Recalled(answer="never_told")
        corpus = snapshot.corpus
        # The subject alone, since "do you remember when" would draw the vector away from it.
        given = None if asked.about else request.perceived.embedding
        vector = await query_vector(asked.about or request.message, given, self._encoder)
        query = parse(request.message, vector, corpus, request.at, request.timezone, direct=True)
        candidates: list[Candidate] = []
        degraded: list[str] = []
        doubtful, sure = request.perceived.cues.request is None, True
        if wanted := questions.wanted_by(asked, request.message, must_mention, query, doubtful=doubtful):
            nominated, degraded = await self._nominate(corpus, query)
            candidates, sure = await self._honest_answers(corpus, query, nominated, wanted, request.message)
        if not candidates:
            rows = questions.in_general(corpus, query, request, wanted)
            chosen = [corpus.ids[row] for row in rows[selection.distinct(corpus, rows, MOST_ANSWERS)]]
            candidates = [to_candidate(row) for row in await self._quotable(request.user_id, chosen, request.message)]
        return Recalled(
            candidates=candidates, answer="found" if candidates else "never_told", is_guess=not sure, degraded=degraded
        )

    async def _honest_answers(
        self, corpus: Corpus, query: Query, nominated: Rows, wanted: questions.Wanted, message: str
    ) -> tuple[list[Candidate], bool]:
        ranking = rank(corpus, query, nominated)
        leading = selection.best_first(ranking)[:READ_FOR_AN_ANSWER]
        similarity = {corpus.ids[ranking.rows[place]]: ranking.similarity[place] for place in leading}
        read = await self._quotable(corpus.user_id, similarity, message)
        honest, sure = await asyncio.to_thread(questions.answers, wanted, read, similarity, corpus, self._encoder)
        places = selection.distinct(corpus, corpus.rows_of(row.id for row in honest), MOST_ANSWERS)
        return [to_candidate(honest[place], raised_by_user=True) for place in places], sure

    async def _nominate(self, corpus: Corpus, query: Query, limit: int = DENSE_POOL) -> tuple[Rows, list[str]]:
        """The nearest rows and all that await indexing, with what is degraded."""
        expected = min(limit, len(corpus.row_of_id) - len(corpus.unindexed))
        points = await self._indexer.nearest(corpus.user_id, probe(query), limit)
        if points is None:
            return scan(corpus, query, limit), ["index"]
        if len(points) < expected and corpus.user_id in self._cache:  # Or else a deletion came in between.
            self._indexer.doubt()
            return scan(corpus, query, limit), ["index"]
        found = [corpus.row_of_point[point] for point in points if point in corpus.row_of_point]
        return np.array([*found, *corpus.unindexed], np.intp), []

    async def _quotable(self, user_id: str, card_ids: Iterable[str], message: str) -> list[Any]:
        return [row for row in await self._rows(user_id, card_ids) if row.by_user or _may_quote(row.speaker, message)]

    async def _rows(self, user_id: str, card_ids: Iterable[str]) -> list[Any]:
        """Every card that leaves retrieval is read from SQL here."""
        if not (wanted := list(card_ids)):
            return []
        async with reading(self._database, user_id) as scope:
            return await cards.rows(scope, wanted)


def _may_quote(speaker: str | None, message: str) -> bool:
    """What someone else said in a transcript answers only a message that names them."""
    return speaker is None or not set(words(fold(speaker))[:1]).isdisjoint(words(fold(message)))


def _hit(row: Any, pick: selection.Pick) -> Hit:
    return Hit(memory=to_card(row), score=sum(pick.parts.values()), parts=pick.parts, relevant=pick.relevant)
