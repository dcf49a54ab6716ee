"""Recall for a turn, and search: the I/O around the pure ranking."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import Any

import numpy as np

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.cards import Candidate, Hit, Hits, Recalled, Sought
from heartkeep.contracts.reading import Embedding, Perceived
from heartkeep.contracts.requests import RecallRequest
from heartkeep.contracts.vocabulary import HIGH_SENSITIVITY, Goal
from heartkeep.problems import Unavailable
from heartkeep.runtime.encoder import Encoder
from heartkeep.runtime.llm import Llm, LlmFailure
from heartkeep.text.words import fold, words
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.cards import volunteering
from heartkeep_memory.cards.views import to_candidate, to_card
from heartkeep_memory.meanings import thresholds
from heartkeep_memory.meanings.cache import Meanings
from heartkeep_memory.retrieval import (
    answers,
    evidence,
    llm_judge,
    private_talk,
    recaps,
    repository,
    reranking,
    selection,
)
from heartkeep_memory.retrieval.cache import CorpusCache
from heartkeep_memory.retrieval.corpus import NONE, Corpus, Rows, wording
from heartkeep_memory.retrieval.embedding import query_vector
from heartkeep_memory.retrieval.indexer import Indexer
from heartkeep_memory.retrieval.mood_and_recency import Mood
from heartkeep_memory.retrieval.query import Query, parse
from heartkeep_memory.retrieval.ranking import DENSE_POOL, probe, rank, scan
from heartkeep_memory.retrieval.relevance_gate import names_subject
from heartkeep_memory.retrieval.terms import is_question
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.records import is_digest
from heartkeep_memory.storage.scope import reading

RANKED = 60
NEWEST_FACTS = 100
PASSES_A_QUESTION = 15
RECAP_CARDS = 3


class RetrievalService:
    def __init__(
        self, database: Database, indexer: Indexer, cache: CorpusCache, encoder: Encoder, meanings: Meanings, llm: Llm
    ) -> None:
        self.index_name = indexer.name
        self._database = database
        self._indexer = indexer
        self._cache = cache
        self._encoder = encoder
        self._meanings = meanings
        self._llm = llm

    async def ready(self) -> None:
        """Once it has been checked, an index that goes down only degrades recall."""
        if not self._indexer.was_checked:
            raise Unavailable(f"the vector index ({self.index_name}) has not answered yet")

    async def recall(self, request: RecallRequest) -> Recalled:
        stored = await self._recall(request)
        return await private_talk.recall(self._meanings.apart(), request, stored) if request.private_talk else stored

    async def _recall(self, request: RecallRequest) -> Recalled:
        cues = request.perceived.cues
        action = cues.request.action if cues.request else None
        if action in ("leave_alone", "stop", "show_plan"):
            return Recalled()
        if action in (None, "recall") and cues.question in ("about_me", "last_talk"):
            return await self._recap(request)
        if action == "recall":
            return await self._answer(request, is_asked=True)
        found = await self._answer(request, is_asked=False) if cues.possible_request else Recalled()
        if found.candidates:
            return found
        recalled = await self._associate(request)
        recalled.evidence, recalled.is_left_alone = found.evidence, await self._is_left_alone(request)
        if request.llm.judge:
            try:
                recalled.candidates = await llm_judge.approved(
                    self._llm, request.llm, request.message, recalled.candidates
                )
            except LlmFailure:
                return Recalled(is_left_alone=recalled.is_left_alone, degraded=[*recalled.degraded, "judge"])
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
        reranks = parsed.form == "question" and perceived.reading.language == "en"
        wanted = max(limit, reranking.RERANKED) if reranks else limit
        picks = selection.for_search(corpus, parsed, rank(corpus, parsed, nominated), perceived, mood, wanted)
        hits = [_hit(row, picks[row.id]) for row in await self._rows(user_id, picks)]
        if reranks and len(hits) > 1:
            hits = reranking.reranked(hits, await asyncio.to_thread(reranking.relevance, query, hits))
        asks_of_themselves = parsed.speaker == NONE and is_question(query.strip())
        if asks_of_themselves and selection.outdated(corpus)[corpus.rows_of(hit.memory.id for hit in hits[:1])].any():
            # What replaced a fact seldom has the question's words, so it is found as a turn finds it.
            asked = RecallRequest(user_id=user_id, message=query, perceived=perceived, at=at, session_id="")
            hits = reranking.answers_first(hits, [one.card for one in (await self._answer(asked, True)).candidates])
        return Hits(items=hits[:limit])

    async def relevant(self, user_id: str, sought: Sought) -> set[str]:
        if not (snapshot := await self._cache.current(user_id)):
            return set()
        corpus, vector = snapshot.corpus, await query_vector(sought.words, sought.perceived.embedding, self._encoder)
        query = parse(sought.words, vector, corpus, utc_now(), snapshot.timezone)
        nominated, _ = await self._nominate(corpus, query)
        return selection.matching(corpus, query, rank(corpus, query, nominated), sought.perceived)

    async def nearest(self, user_id: str, text: str, at: datetime) -> list[str]:
        """The ids of the cards that rank best for some words."""
        return (await self._ranked(user_id, text, None, at))[0]

    def is_ordinary(self, word: str) -> bool:
        return self._encoder.knows(word)

    async def index_pending(self, user_id: str) -> None:
        await self._indexer.index_pending(user_id)

    async def index_some(self, is_wanted: Callable[[str], bool]) -> bool:
        return await self._indexer.index_some(is_wanted)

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
        rows = await self._unasked(request, await self._rows(request.user_id, chosen))
        candidates = [to_candidate(row, names_subject(query, wording(row), row.sensitivity)) for row in rows]
        return Recalled(candidates=candidates, degraded=degraded)

    async def _answer(self, request: RecallRequest, is_asked: bool) -> Recalled:
        user_id, question = request.user_id, request.message
        ranked, degraded = await self._ranked(user_id, question, request.perceived.embedding, request.at)
        async with reading(self._database, user_id) as scope:
            best, newest = await cards.rows(scope, ranked), await cards.newest_facts(scope, NEWEST_FACTS)
        read = answers.shortlist(_quotable(best, question), _quotable(newest, question))
        texts = [answers.as_read(card) for card in read]
        chances = await self._meanings.score(user_id, "answers", question, texts, PASSES_A_QUESTION)
        if alone := answers.question_alone(question):
            again = await self._meanings.score(user_id, "answers", alone, list(chances), 1)
            chances |= {text: max(chance, chances[text]) for text, chance in again.items()}
        for speaker in {card.speaker for card in read if card.speaker and not card.by_user}:
            theirs = {card.text: answers.as_read(card) for card in read if card.speaker == speaker and not card.by_user}
            asked = answers.as_asked_by(speaker, question)
            again = await self._meanings.score(user_id, "answers", asked, list(theirs), PASSES_A_QUESTION)
            chances |= {theirs[text]: max(chance, chances.get(theirs[text], 0)) for text, chance in again.items()}
        found, is_guess = answers.choose(read, chances, thresholds.ANSWERS if is_asked else thresholds.ANSWERS_UNASKED)
        if not is_asked:
            found = await self._unasked(request, [card for card in found if card.sensitivity < HIGH_SENSITIVITY])
        found = answers.newest_where_they_differ(found, await self._meanings.relate(user_id, answers.rivalries(found)))
        likeliest = (
            evidence.likeliest(found, _quotable(best, question), read, chances) if request.is_for_a_model else []
        )
        return Recalled(
            candidates=[to_candidate(card, raised_by_user=not is_guess) for card in found],
            evidence=await self._evidence(request, likeliest, [] if is_guess else found),
            answer="found" if found else "never_told",
            is_guess=is_guess,
            degraded=degraded,
        )

    async def _evidence(self, request: RecallRequest, likeliest: Sequence[Any], sure: Sequence[Any]) -> list[Candidate]:
        """What is sensitive or left alone needs both the network's word that it answers, and a question about it."""
        if not likeliest:
            return []
        async with reading(self._database, request.user_id) as scope:
            linked = await cards.rows(scope, evidence.linked_ids(likeliest))
            exact = await cards.exact_values(scope)
        rows = list({row.id: row for row in (*likeliest, *linked) if not row.unreal and not is_digest(row)}.values())
        plain = await self._unasked(request, [row for row in rows if row.sensitivity < HIGH_SENSITIVITY])
        is_grave, is_left_alone = request.perceived.sensitivity >= HIGH_SENSITIVITY, await self._is_left_alone(request)
        raised = {
            row.id: row
            for row in sure
            if evidence.asks_about(request.message, row.text)
            or (is_grave if row.sensitivity >= HIGH_SENSITIVITY else is_left_alone)
        }
        # Exact words are shown only by code, as the policy allows.
        withheld = {held_id for row in exact for held_id in (row.id, *row.origins)}
        shown = evidence.chosen(likeliest, {row.id: row for row in plain} | raised, withheld)
        answering = {held_id for row in sure for held_id in (row.id, *row.origins)}
        return [to_candidate(row, raised_by_user=row.id in answering) for row in shown]

    async def _is_left_alone(self, request: RecallRequest) -> bool:
        return request.has_subjects_to_leave and await volunteering.is_left_alone(
            self._database, self._meanings, request.user_id, request.message
        )

    async def _recap(self, request: RecallRequest) -> Recalled:
        rows = []
        if request.perceived.cues.question == "about_me":
            async with reading(self._database, request.user_id) as scope:
                rows = recaps.about_them(await cards.newest_facts(scope, NEWEST_FACTS))[: 2 * RECAP_CARDS]
        if not rows and (snapshot := await self._cache.current(request.user_id)):
            corpus = snapshot.corpus
            vector = await query_vector(request.message, request.perceived.embedding, self._encoder)
            query = parse(request.message, vector, corpus, request.at, request.timezone, direct=True)
            told = recaps.last_talk(corpus, query, request.session_id)
            chosen = [corpus.ids[row] for row in told[selection.distinct(corpus, told, 2 * RECAP_CARDS)]]
            rows = await self._rows(request.user_id, chosen)
        candidates = [to_candidate(row) for row in (await self._unasked(request, rows))[:RECAP_CARDS]]
        shown = await self._evidence(request, rows if request.is_for_a_model else [], [])
        return Recalled(candidates=candidates, evidence=shown, answer="found" if candidates else "never_told")

    async def _ranked(
        self, user_id: str, question: str, embedding: Embedding | None, at: datetime
    ) -> tuple[list[str], list[str]]:
        """Card ids, best first, and what is degraded."""
        if not (snapshot := await self._cache.current(user_id)):
            return [], []
        corpus, vector = snapshot.corpus, await query_vector(question, embedding, self._encoder)
        query = parse(question, vector, corpus, at, snapshot.timezone, direct=True)
        nominated, degraded = await self._nominate(corpus, query)
        ranking = rank(corpus, query, nominated)
        return [corpus.ids[row] for row in ranking.rows[selection.best_first(ranking)[:RANKED]]], degraded

    async def _nominate(self, corpus: Corpus, query: Query, limit: int = DENSE_POOL) -> tuple[Rows, list[str]]:
        """The nearest rows and all that await indexing, with what is degraded."""
        if self._indexer.is_outgrown:
            return scan(corpus, query, limit), []
        expected = min(limit, len(corpus.row_of_id) - len(corpus.unindexed))
        points = await self._indexer.nearest(corpus.user_id, probe(query), limit)
        if points is None:
            return scan(corpus, query, limit), ["index"]
        if len(points) < expected and corpus.user_id in self._cache:  # Or else a deletion came in between.
            self._indexer.doubt(corpus.user_id)
            return scan(corpus, query, limit), ["index"]
        found = [corpus.row_of_point[point] for point in points if point in corpus.row_of_point]
        return np.array([*found, *corpus.unindexed], np.intp), []

    async def _unasked(self, request: RecallRequest, rows: Sequence[Any]) -> list[Any]:
        return await volunteering.allowed(
            self._database, self._meanings, request.user_id, _quotable(rows, request.message)
        )

    async def _rows(self, user_id: str, card_ids: Iterable[str]) -> list[Any]:
        """A card that leaves retrieval is read from SQL, never from the cache."""
        if not (wanted := list(card_ids)):
            return []
        async with reading(self._database, user_id) as scope:
            return await cards.rows(scope, wanted)


def _quotable(rows: Sequence[Any], message: str) -> list[Any]:
    """What someone else said in a transcript answers only a message that names them."""
    said = set(words(fold(message)))
    return [
        row for row in rows if row.by_user or row.speaker is None or said.intersection(words(fold(row.speaker))[:1])
    ]


def _hit(row: Any, pick: selection.Pick) -> Hit:
    return Hit(memory=to_card(row), score=sum(pick.parts.values()), parts=pick.parts, relevant=pick.relevant)
