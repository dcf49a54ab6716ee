"""From scores to a short list."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.requests import RecallRequest
from heartkeep_memory.retrieval import relevance_gate
from heartkeep_memory.retrieval.corpus import NONE, Corpus, Mask, Rows
from heartkeep_memory.retrieval.mood_and_recency import Mood, mood_parts
from heartkeep_memory.retrieval.query import Query
from heartkeep_memory.retrieval.ranking import Ranking

MOST_CANDIDATES = 5
LATEST_WAYS_OF_COPING = 50
JUST_BELOW = 0.001


@dataclass(frozen=True)
class Pick:
    parts: dict[str, float]
    relevant: bool


def for_search(
    corpus: Corpus, query: Query, ranking: Ranking, perceived: Perceived, mood: Mood | None, limit: int
) -> dict[str, Pick]:
    """By card id, best first, whether or not the gate passes them."""
    relevant = relevance_gate.passes(corpus, query, ranking, perceived)
    ranking = _adjusted(corpus, query, ranking, relevant, mood)
    order = best_first(ranking)
    return {
        corpus.ids[ranking.rows[place]]: Pick(
            {name: float(part[place]) + 0.0 for name, part in ranking.parts.items()}, bool(relevant[place])
        )
        for place in order[distinct(corpus, ranking.rows[order], limit)]
    }


def for_turn(corpus: Corpus, query: Query, ranking: Ranking, request: RecallRequest) -> list[str]:
    """The ids of the cards that a reply may bring up unasked, best first."""
    relevant = relevance_gate.passes(corpus, query, ranking, request.perceived)
    helped = (
        relevance_gate.helped_before(corpus, ranking, relevant, request.perceived) if request.offer_advice else False
    )
    mood = Mood(request.goal, request.perceived.reading.emotion, request.companion_valence) if request.mar else None
    order = best_first(_adjusted(corpus, query, ranking, relevant, mood))
    just_said = corpus["session"] == corpus.sessions.get(request.session_id, NONE)
    allowed = ~(just_said | corpus["archived"] | outdated(corpus))[ranking.rows]
    order = np.concatenate([order[(allowed & first)[order]] for first in (helped, relevant)])
    rows = ranking.rows[order]
    return [corpus.ids[row] for row in rows[distinct(corpus, rows, MOST_CANDIDATES)]]


def matching(corpus: Corpus, query: Query, ranking: Ranking, perceived: Perceived) -> set[str]:
    """The ids of all that the gate passes, and of all that hold every term in some form."""
    passed = ranking.rows[relevance_gate.passes(corpus, query, ranking, perceived)]
    holding = reduce(np.intersect1d, map(corpus.rows_with, query.terms)) if query.terms else ()
    return {corpus.ids[row] for row in (*passed, *holding)}


def ways_of_coping(corpus: Corpus) -> Rows:
    """They seldom sound like the trouble that they helped with, so the index would not nominate them."""
    return np.flatnonzero(corpus["coping"])[-LATEST_WAYS_OF_COPING:]


def best_first(ranking: Ranking) -> Rows:
    """Places in the ranking. Of equal scores, the later card comes first."""
    return np.lexsort((-ranking.rows, -ranking.scores))


def distinct(corpus: Corpus, rows: Rows, limit: int) -> Rows:
    """The places of the first `limit` rows, where a message and the cards drawn from it count as one."""
    places: list[int] = []
    taken: set[str] = set()
    for place, row in enumerate(rows):
        if len(places) == limit:
            break
        if taken.isdisjoint(corpus.origins[row]):
            taken.update(corpus.origins[row])
            places.append(place)
    return np.array(places, np.intp)


def outdated(corpus: Corpus) -> Mask:
    """What is superseded, and a message that stated it. The message's other facts speak for themselves."""
    found: Mask = corpus["superseded"].copy()
    ended = np.flatnonzero(found & corpus["drawn"])
    found[corpus.rows_of(origin for row in ended for origin in corpus.origins[row])] = True
    return found


def _adjusted(corpus: Corpus, query: Query, ranking: Ranking, relevant: Mask, mood: Mood | None) -> Ranking:
    moody = _with_mood(corpus, query, ranking, relevant, mood) if mood else ranking
    return _own_words_first(corpus, moody, relevant)


def _with_mood(corpus: Corpus, query: Query, ranking: Ranking, relevant: Mask, mood: Mood) -> Ranking:
    parts = mood_parts(corpus, query, ranking.rows, mood)
    if mood.goal == "default":
        # With no goal to serve, mood reorders the best matches and cannot displace one.
        relevant = relevant & (ranking.scores >= np.sort(ranking.scores)[-MOST_CANDIDATES:].min(initial=np.inf))
    return ranking.with_parts({name: part * relevant for name, part in parts.items()})


def _own_words_first(corpus: Corpus, ranking: Ranking, relevant: Mask) -> Ranking:
    """A summary that only names a topic falls below the best of the other cards, and all that pass the gate."""
    topic_only = corpus["topic_only"][ranking.rows]
    if topic_only.all() or not topic_only.any():
        return ranking
    scores = ranking.scores
    ceiling = scores[relevant & ~topic_only].min(initial=scores[~topic_only].max()) - JUST_BELOW
    # The best of them lands on the ceiling, and the others keep their order.
    excess = max(0, scores[topic_only].max() - ceiling)
    return ranking.with_parts({"summary": ranking.parts["summary"] - excess * topic_only})
