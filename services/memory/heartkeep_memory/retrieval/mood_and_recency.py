"""Terms for mood, recency and importance. They are added to relevant cards only, and never stand in for relevance."""

from dataclasses import dataclass

import numpy as np

from heartkeep.contracts.reading import Emotion
from heartkeep.contracts.vocabulary import EMOTIONS, Goal
from heartkeep_memory.retrieval.corpus import Corpus, Rows, Scores
from heartkeep_memory.retrieval.query import Query

RECENCY_HALF_LIFE_DAYS = 30
CONGRUENCE_WEIGHT = 0.03

GOAL_WEIGHTS: dict[Goal, dict[str, float]] = {
    "default": {"emotion": 0.03, "recency": 0.04, "importance": 0.04},
    "validation": {"emotion": 0.25, "recency": 0.05, "importance": 0.05},
    # Enough to outweigh any difference in similarity between two relevant cards.
    "recovery": {"got_through": 0.6, "helped": 0.5, "importance": 0.05},
    "reflection": {"emotion": 0.12, "importance": 0.15},
    "crisis_assessment": {"helped": 0.35, "departure": 0.2, "recency": 0.1},
    "exact_recall": {},
}


@dataclass(frozen=True)
class Mood:
    goal: Goal
    emotion: Emotion
    companion_valence: float = 0.0


def mood_parts(corpus: Corpus, query: Query, rows: Rows, mood: Mood) -> dict[str, Scores]:
    if mood.goal == "exact_recall" or (mood.goal == "default" and query.form == "question"):
        return {}
    valence = corpus["valence"][rows]
    now = np.array([mood.emotion.distribution.get(name, 0) for name in EMOTIONS])
    age_days = np.maximum(query.at.timestamp() - corpus["said_at"][rows], 0) / 86400
    features = {
        "emotion": np.minimum(corpus["emotion"][rows], now).sum(axis=1),
        "recency": 0.5 ** (age_days / RECENCY_HALF_LIFE_DAYS),
        "importance": corpus["importance"][rows],
        "got_through": corpus["resolved"][rows] & ((valence < 0) | ~corpus["summary"][rows]),
        "helped": corpus["soothing"][rows],
        "departure": np.clip(corpus["valence"].mean() - valence, 0, 1),
    }
    parts = {name: weight * features[name] for name, weight in GOAL_WEIGHTS[mood.goal].items()}
    return parts | {"congruence": CONGRUENCE_WEIGHT * np.clip(valence * mood.companion_valence, 0, 1)}
