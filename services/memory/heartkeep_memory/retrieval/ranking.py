"""How well each card matches a query: a linear score over a pool of likely cards."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from heartkeep.encoder import Vectors
from heartkeep_memory.retrieval.corpus import NONE, Corpus, Mask, Rows, Scores, best
from heartkeep_memory.retrieval.query import Query

DENSE_POOL = 150
KEYWORD_POOL = 80
WITH_NEIGHBOURS = 30
BM25_LENGTH_WEIGHT = 0.2
FULL_LENGTH_TERMS = 30
# People tell of a thing in the days after it.
TOLD_WITHIN_DAYS = 4
_EPOCH_DAY = date(1970, 1, 1).toordinal()

QUESTION_WEIGHTS = {
    "dense": 1.0,
    "keyword": 0.5,
    "neighbours": 0.5,
    "session": 0.5,
    "date": 0.5,
    "speaker": 0.3,
    "length": 0.2,
    "first_person": 0.05,
    "tells_when": 0.15,
    "only_asks": -0.1,
    "outdated": -0.3,
}
# A remark seldom shares words with the memory that it implies, and the turns around that memory are about other things.
STATEMENT_WEIGHTS = {"dense": 1.0, "keyword": 0.1, "length": 0.05, "only_asks": -0.1, "outdated": -0.3}


@dataclass(frozen=True)
class Ranking:
    rows: Rows
    similarity: Scores
    """The plain cosine, which unlike the score means the same for every user."""
    parts: dict[str, Scores]

    @property
    def scores(self) -> Scores:
        return sum(self.parts.values(), np.zeros(len(self.rows)))


def probe(corpus: Corpus, query: Query) -> Vectors:
    """What to ask the index for. Without the mean, what is said all the time matches everything."""
    return query.vector - corpus.mean


def scan(corpus: Corpus, query: Query) -> Rows:
    """What the index would have answered."""
    return np.argsort(-np.einsum("ij,j->i", corpus["vector"], probe(corpus, query)))[:DENSE_POOL]


def rank(corpus: Corpus, query: Query, nominated: Rows) -> Ranking:
    """`nominated` are the rows that the index found, and any others that the caller wants scored."""
    keyword, session_keyword = _keyword_scores(corpus, query)
    rows = np.union1d(nominated, best(keyword, KEYWORD_POOL))
    if query.period:
        rows = np.union1d(rows, best(in_period(corpus, query) * (keyword + 1), KEYWORD_POOL))
    similarity, dense = np.zeros(len(corpus)), np.zeros(len(corpus))
    similarity[rows], dense[rows] = _cosines(corpus, query, rows)
    if query.asks:
        added = np.setdiff1d(_around(corpus, rows[best(_match(dense[rows], keyword[rows]), WITH_NEIGHBOURS)]), rows)
        similarity[added], dense[added] = _cosines(corpus, query, added)
        rows = np.concatenate([rows, added])
    features = {"dense": dense[rows], "keyword": keyword[rows]} | _priors(corpus, query, rows)
    if query.asks:
        features |= _context(corpus, query, rows, _match(dense, keyword), session_keyword)
    weights = QUESTION_WEIGHTS if query.asks else STATEMENT_WEIGHTS
    return Ranking(rows, similarity[rows], {name: weight * features[name] for name, weight in weights.items()})


def rarity(corpus: Corpus, term: str) -> float:
    """BM25's inverse document frequency."""
    frequency = corpus.frequency(term)
    return float(np.log1p((len(corpus) - frequency + 0.5) / (frequency + 0.5)))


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


def _keyword_scores(corpus: Corpus, query: Query) -> tuple[Scores, Scores]:
    """BM25 for each card and each session, as shares of the most that the query's known terms could give."""
    cards, sessions, most = np.zeros(len(corpus)), np.zeros(len(corpus.sessions)), 0.0
    for term in query.terms if query.asks else query.content:
        if len(rows := corpus.rows_with(term)):
            weight = rarity(corpus, term)
            cards[rows] += weight
            sessions[corpus["session"][rows]] += weight
            most += weight
    if not most:
        return cards, sessions
    length = corpus["length"]
    return cards / (most * (1 + BM25_LENGTH_WEIGHT * (length / length.mean() - 1))), sessions / most


def _cosines(corpus: Corpus, query: Query, rows: Rows) -> tuple[Scores, Scores]:
    """Plain, and with the user's mean vector taken from both sides."""
    vectors, mean = corpus["vector"][rows], corpus.mean
    # einsum, because BLAS would wake a pool of threads for a product this small.
    plain, with_mean = np.einsum("ij,j->i", vectors, query.vector), np.einsum("ij,j->i", vectors, mean)
    lengths = np.sqrt(np.maximum(1 - 2 * with_mean + mean @ mean, 1e-6)) * np.linalg.norm(query.vector - mean)
    return plain, (plain - with_mean - query.vector @ mean + mean @ mean) / lengths


def _match(dense: Scores, keyword: Scores) -> Scores:
    return QUESTION_WEIGHTS["dense"] * np.maximum(dense, 0) + QUESTION_WEIGHTS["keyword"] * keyword


def _step(corpus: Corpus, link: str, rows: Rows) -> Rows:
    return np.where(rows == NONE, NONE, corpus[link][rows])


def _around(corpus: Corpus, rows: Rows) -> Rows:
    before, after = _step(corpus, "before", rows), _step(corpus, "after", rows)
    near = np.concatenate([before, after, _step(corpus, "before", before), _step(corpus, "after", after)])
    return near[near != NONE]


def _priors(corpus: Corpus, query: Query, rows: Rows) -> dict[str, Scores]:
    return {
        "length": np.minimum(np.log1p(corpus["length"][rows]) / np.log1p(FULL_LENGTH_TERMS), 1),
        "first_person": corpus["first_person"][rows] * 1.0,
        "tells_when": corpus["dated"][rows] * float(query.asks_when),
        "only_asks": corpus["asking"][rows],
        "outdated": corpus.outdated()[rows] * 1.0,
    }


def _context(corpus: Corpus, query: Query, rows: Rows, match: Scores, session_keyword: Scores) -> dict[str, Scores]:
    """An answer often lacks the question's words, which are in the turn that prompted it or elsewhere that day."""
    match = np.append(match, 0)  # So that row NONE matches nothing.
    before, after = _step(corpus, "before", rows), _step(corpus, "after", rows)
    prompted = corpus["asking"][before] > 0
    second = np.maximum(match[_step(corpus, "before", before)], match[_step(corpus, "after", after)])
    session = corpus["session"][rows]
    best_in_session = np.zeros(len(corpus.sessions))
    np.maximum.at(best_in_session, session, match[rows])
    return {
        "neighbours": np.where(prompted, 1, 0.3) * match[before] + 0.3 * match[after] + 0.3 * second,
        "session": 0.7 * best_in_session[session] + 0.3 * session_keyword[session],
        "date": in_period(corpus, query)[rows],
        "speaker": (corpus["speaker"][rows] == query.speaker) * float(query.speaker != NONE),
    }
