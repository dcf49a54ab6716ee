"""From scores to a short list."""

from dataclasses import dataclass

import numpy as np

from heartkeep_memory.retrieval.corpus import Corpus, Mask, Rows
from heartkeep_memory.retrieval.mood import Mood, mood_parts
from heartkeep_memory.retrieval.query import Query
from heartkeep_memory.retrieval.ranking import Ranking


@dataclass(frozen=True)
class Pick:
    card_id: str
    parts: dict[str, float]
    relevant: bool


def with_mood(corpus: Corpus, query: Query, ranking: Ranking, relevant: Mask, mood: Mood | None) -> Ranking:
    parts = mood_parts(corpus, query, ranking.rows, mood) if mood else {}
    return Ranking(ranking.rows, ranking.similarity, ranking.parts | {name: parts[name] * relevant for name in parts})


def best_first(ranking: Ranking, among: Mask | None = None) -> Rows:
    """Places in the ranking. Of equal scores, the later card comes first."""
    order = np.lexsort((-ranking.rows, -ranking.scores))
    return order if among is None else order[among[order]]


def pick(corpus: Corpus, ranking: Ranking, relevant: Mask, places: Rows, limit: int) -> list[Pick]:
    """The first `limit` places, where a message and the cards drawn from it count as one."""
    picks: list[Pick] = []
    taken: set[str] = set()
    for place in places:
        if len(picks) == limit:
            break
        row = ranking.rows[place]
        if taken.isdisjoint(corpus.origins[row]):
            taken.update(corpus.origins[row])
            parts = {name: float(part[place]) for name, part in ranking.parts.items()}
            picks.append(Pick(corpus.ids[row], parts, bool(relevant[place])))
    return picks
