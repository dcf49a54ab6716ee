"""How much a card matters, and when one that matters little is archived."""

import math
from datetime import datetime, timedelta

from heartkeep.contracts.base import LATEST
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.vocabulary import CardType

HALF_LIFE_DAYS = 90
ARCHIVED_BELOW = 0.1
LASTING_IMPORTANCE = 0.7

TYPE_IMPORTANCE: dict[CardType, float] = {
    "communication_script": 0.95,
    "grounding_phrase": 0.9,
    "remembered_phrase": 0.9,
    "follow_up_intent": 0.8,
    "unresolved_theme": 0.78,
    "user_goal": 0.78,
    "relationship_context": 0.75,
    "emotional_pattern": 0.75,
    "coping_strategy": 0.72,
    "personal_fact": 0.7,
    "session_summary": 0.65,
    "preference": 0.6,
    "recurring_theme": 0.6,
}


def episode_importance(text: str, perceived: Perceived) -> float:
    asked = perceived.cues.request is not None and perceived.cues.request.action == "remember"
    weight = (
        0.15
        + 0.35 * perceived.reading.emotion.intensity
        + 0.15 * (perceived.reading.topic.category != "everyday")
        + 0.15 * bool(perceived.cues.facts)
        + 0.1 * min(1, len(text) / 300)
        + 0.3 * perceived.reading.urgency
    )
    return min(1.0, max(weight, 0.9 * asked))


def fading_time(at: datetime, importance: float, intensity: float) -> datetime | None:
    """When retention, which halves every `HALF_LIFE_DAYS`, falls to `ARCHIVED_BELOW`. Never, if it matters enough."""
    if importance >= LASTING_IMPORTANCE:
        return None
    retention = max(importance, ARCHIVED_BELOW) * (1 + 3 * max(0, intensity - 0.5))
    fades_at = at + timedelta(days=HALF_LIFE_DAYS * math.log2(retention / ARCHIVED_BELOW))
    return fades_at if fades_at < LATEST else None
