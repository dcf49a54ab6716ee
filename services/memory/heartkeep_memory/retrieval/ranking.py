"""How well each card matches a query: a linear score over a pool of likely cards."""

import math
from dataclasses import dataclass
from datetime import date

import numpy as np

from heartkeep.runtime.encoder import Vectors
from heartkeep_memory.retrieval.corpus import NONE, Corpus, Mask, Rows, Scores, best
from heartkeep_memory.retrieval.query import Form, Query

DENSE_POOL = 150
KEYWORD_POOL = 80
WITH_NEIGHBOURS = 30
BM25_LENGTH_WEIGHT = 0.2
FULL_LENGTH_TERMS = 30
# People tell of a thing in the days after it.
TOLD_WITHIN_DAYS = 4
_EPOCH_DAY = date(1970, 1, 1).toordinal()

_ALWAYS = {"dense": 1.0, "summary": -0.05, "outdated": -0.3}
WEIGHTS: dict[Form, dict[str, float]] = {
    "question": {
        **_ALWAYS,
        "keyword": 0.4,
        "neighbours": 0.45,
        "session": 0.35,
        "date": 0.5,
        "speaker": 0.4,
        "length": 0.3,
        "first_person": 0.05,
        "tells_when": 0.08,
        "only_asks": -0.15,
    },
    # A remark seldom shares words with the memory that it implies, so the words that it does share mislead.
    "remark": _ALWAYS,
    # A story calls up what happened, which stays true of its time.
    "story": {**_ALWAYS, "keyword": 0.8, "length": 0.1, "outdated": -0.05},
}


@dataclass(frozen=True)
class Ranking:
    rows: Rows
    similarity: Scores
    """The plain cosine, which unlike the score means the same for every user."""
    parts: dict[str, Scores]

    @property
    def scores(self) -> Scores:
        return sum(self.parts.values(), np.zeros(len(self.rows)))

    def with_parts(self, parts: dict[str, Scores]) -> "Ranking":
        return Ranking(self.rows, self.similarity, self.parts | parts)


def probe(query: Query) -> Vectors:
    """What to ask the index for. Without the mean, what is said all the time matches everything."""
    return query.vector - query.mean


def scan(corpus: Corpus, query: Query, limit: int = DENSE_POOL) -> Rows:
    """What the index would have answered."""
    return np.argsort(-np.einsum("ij,j->i", corpus["vector"], probe(query)))[:limit]


def rank(corpus: Corpus, query: Query, nominated: Rows) -> Ranking:
    """`nominated` are the rows that the index found, and any others that the caller wants scored."""
    keyword = _keyword_scores(corpus, query)
    rows = corpus.occupied(np.union1d(nominated, best(keyword, KEYWORD_POOL)))
    if query.period:
        rows = np.union1d(rows, best(in_period(corpus, query) * (keyword + 1), KEYWORD_POOL))
    similarity, dense = np.zeros(len(corpus)), np.zeros(len(corpus))
    similarity[rows], dense[rows] = _cosines(corpus, query, rows)
    if query.form == "question":
        leading = rows[best(_match(dense[rows], keyword[rows]), WITH_NEIGHBOURS)]
        added = corpus.occupied(np.setdiff1d(_window(corpus, leading), np.append(rows, NONE)))
        similarity[added], dense[added] = _cosines(corpus, query, added)
        rows = np.concatenate([rows, added])
    if query.form == "remark":
        _hold_to_their_messages(corpus, query, rows[corpus["drawn"][rows]], dense)
    features = {"dense": dense[rows], "keyword": keyword[rows]} | _priors(corpus, query, rows)
    if query.form == "question":
        features |= _context(corpus, query, rows, _match(dense, keyword))
    parts = {name: weight * features[name] for name, weight in WEIGHTS[query.form].items()}
    return Ranking(rows, similarity[rows], parts)


def rarity(corpus: Corpus, term: str) -> float:
    """BM25's inverse document frequency."""
    frequency = corpus.frequency(term)
    return math.log1p((len(corpus) - frequency + 0.5) / (frequency + 0.5))


def in_period(corpus: Corpus, query: Query, told_within: int = TOLD_WITHIN_DAYS) -> Scores:
    """1 for a card that was said, or whose event falls, in the named period; fading over the days after it."""
    if not query.period:
        return np.zeros(len(corpus))
    first, last = query.period.first.toordinal(), query.period.last.toordinal()
    offset = query.at.utcoffset()
    day = np.floor((corpus["said_at"] + (offset.total_seconds() if offset else 0)) / 86400) + _EPOCH_DAY
    told = (day >= first) * np.clip(1 - (day - last) / (told_within + 1), 0, 1)
    happens: Mask = (corpus["event_day"] >= first) & (corpus["event_day"] <= last)
    return np.asarray(np.maximum(told, happens))


def _keyword_scores(corpus: Corpus, query: Query) -> Scores:
    """BM25, as a share of the most that the query's known terms could give. A repeated word counts once."""
    length = corpus["length"]
    lengths = 1 + BM25_LENGTH_WEIGHT * (length / max(1, length.mean()) - 1)
    scores = np.zeros(len(corpus))
    for rows, weight in _postings(corpus, query):
        scores[rows] += weight
    return np.asarray(scores / lengths)


def _postings(corpus: Corpus, query: Query) -> list[tuple[Rows, float]]:
    """The rows that hold each known term, and its share of their rarity."""
    known = [term for term in (query.terms if query.form == "question" else query.content) if corpus.frequency(term)]
    total = sum(rarity(corpus, term) for term in known)
    return [(corpus.rows_with(term), rarity(corpus, term) / total) for term in known]


def _cosines(corpus: Corpus, query: Query, rows: Rows) -> tuple[Scores, Scores]:
    """Plain, and with the user's mean vector taken from both sides."""
    vectors, mean = corpus["vector"][rows], query.mean
    # einsum, because BLAS would wake a pool of threads for a product this small.
    plain, with_mean = np.einsum("ij,j->i", vectors, query.vector), np.einsum("ij,j->i", vectors, mean)
    lengths = np.sqrt(np.maximum(1 - 2 * with_mean + mean @ mean, 1e-6)) * max(
        np.linalg.norm(query.vector - mean), 1e-3
    )
    return plain, (plain - with_mean - query.vector @ mean + mean @ mean) / lengths


def _hold_to_their_messages(corpus: Corpus, query: Query, facts: Rows, dense: Scores) -> None:
    """A fact scores no more than the messages that it was drawn from, or those would get two chances at a rank."""
    sources = [corpus.rows_of(corpus.origins[fact]) for fact in facts]
    if sources:
        every = np.concatenate(sources)
        dense[every] = _cosines(corpus, query, every)[1]
        dense[facts] = [dense[rows].min() for rows in sources]


def _match(dense: Scores, keyword: Scores) -> Scores:
    return np.asarray(np.maximum(dense, 0) + 0.5 * keyword)


def _step(corpus: Corpus, link: str, rows: Rows) -> Rows:
    return np.where(rows == NONE, NONE, corpus[link][rows])


def _window(corpus: Corpus, rows: Rows) -> Rows:
    """For each row, a column of the five messages centred on it, with `NONE` beyond the ends of its session."""
    before, after = _step(corpus, "before", rows), _step(corpus, "after", rows)
    return np.stack([_step(corpus, "before", before), before, rows, after, _step(corpus, "after", after)])


def _priors(corpus: Corpus, query: Query, rows: Rows) -> dict[str, Scores]:
    return {
        "length": np.minimum(np.log1p(corpus["length"][rows]) / np.log1p(FULL_LENGTH_TERMS), 1),
        "first_person": corpus["first_person"][rows] * 1.0,
        "tells_when": corpus["dated"][rows] * (3.0 if query.asks_when else 1.0),
        "summary": corpus["summary"][rows] * 1.0,
        "only_asks": corpus["asking"][rows],
        "outdated": corpus["superseded"][rows] * 1.0,
    }


def _context(corpus: Corpus, query: Query, rows: Rows, match: Scores) -> dict[str, Scores]:
    """An answer often lacks the question's words, which are in the turn that prompted it or elsewhere that day."""
    session = corpus["session"][rows]
    best_in_session = np.zeros(len(corpus.sessions))
    np.maximum.at(best_in_session, session, match[rows])
    return {
        "neighbours": _neighbours(corpus, query, rows, match),
        "session": best_in_session[session],
        "date": in_period(corpus, query)[rows],
        "speaker": (corpus["speaker"][rows] == query.speaker) * float(query.speaker != NONE),
    }


def _neighbours(corpus: Corpus, query: Query, rows: Rows, match: Scores) -> Scores:
    window = _window(corpus, rows)
    _, before, _, after, _ = window
    match = np.append(match, 0)  # So that row NONE matches nothing.
    words_nearby = np.zeros(len(rows))
    for holders, weight in _postings(corpus, query):
        holds = np.zeros(len(match), bool)
        holds[holders] = True
        words_nearby += weight * holds[window].any(axis=0)
    prompted = corpus["asking"][before] > 0
    return np.asarray(np.where(prompted, 1, 0.4) * match[before] + 0.45 * match[after] + 0.7 * words_nearby)
