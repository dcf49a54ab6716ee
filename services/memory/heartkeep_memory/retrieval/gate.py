"""The relevance gate: is a card about what the message is about? The best of a bad lot is not."""

import numpy as np

from heartkeep_memory.retrieval.corpus import Corpus, Mask, Rows, Scores
from heartkeep_memory.retrieval.query import Query
from heartkeep_memory.retrieval.ranking import Ranking, rarity

THRESHOLD = 0.5


def passes(corpus: Corpus, query: Query, ranking: Ranking) -> Mask:
    evidence = ranking.similarity + 0.3 * coverage(corpus, query.content, ranking.rows)
    return np.asarray((evidence >= THRESHOLD) & (corpus["content"][ranking.rows] > 0) & bool(query.content))


def coverage(corpus: Corpus, terms: list[str], rows: Rows) -> Scores:
    """The share of `terms` that each row holds, with rare ones counting for more."""
    held, most = np.zeros(len(corpus)), 1e-9
    for term in terms:
        weight = 1 + rarity(corpus, term)
        held[corpus.rows_with(term)] += weight
        most += weight
    return held[rows] / most
