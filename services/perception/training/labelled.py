"""The public sets' labels, mapped to the heads'."""

import random
import re
from pathlib import Path
from typing import Any

from training.corpora import rows
from training.written import Example

NEUTRAL_ROWS = 2000
ROWS_A_LABEL = 300
SUBTITLE_ROWS = 3000
PERSONAL: dict[str, tuple[str, ...]] = {"source": ("personal",)}

FINE_FEELINGS = {
    "fear": "anxiety", "nervousness": "anxiety", "sadness": "sadness", "grief": "sadness", "disappointment": "sadness",
    "anger": "anger", "annoyance": "anger", "disgust": "anger", "embarrassment": "shame", "relief": "relief",
    "optimism": "hopefulness", "excitement": "hopefulness", "joy": "hopefulness", "pride": "hopefulness",
    "neutral": "neutral", "curiosity": "neutral",
}  # fmt: skip
FINE_POLARITY = {
    "positive": ("joy", "excitement", "love", "pride", "relief", "optimism", "admiration", "gratitude"),
    "negative": ("fear", "nervousness", "sadness", "grief", "disappointment", "anger", "annoyance", "disgust",
                 "embarrassment"),
    "neutral": ("neutral", "curiosity", "realization"),
}  # fmt: skip
STRESSOR_TOPICS = {
    "work": ("work",), "school": ("study",), "money": ("money",), "family": ("family",), "health": ("health",),
    "emotional_turmoil": ("self",), "everyday_decisions": ("everyday",), "other": ("everyday",),
    "relationships": ("romance", "friendship"),
}  # fmt: skip
COUNSEL_TOPICS = {
    "relationships": "romance", "intimacy": "romance", "marriage": "romance", "relationship-dissolution": "romance",
    "family-conflict": "family", "parenting": "family", "self-esteem": "self", "depression": "self", "anxiety": "self",
    "social-relationships": "friendship", "workplace-relationships": "work", "sleep-improvement": "health",
}  # fmt: skip
_PARTNER = re.compile(r"friend(?<=[yl]friend)|\b(bf|gf|ex|wife|husband|partner|spouse|relationship|dat(e|ing)|fianc)")
_FRIEND = re.compile(r"\b(friend|roommate|neighbou?r|people|social)")


def public(data: Path, chance: random.Random) -> list[Example]:
    counsel = [row for row in rows(data, "counselchat") if row["topic"] in COUNSEL_TOPICS]
    return [
        *map(_comment, _balanced(rows(data, "goemotions"), chance)),
        *(
            Example(row["text"], {"emotion": tuple(row["labels"]), "source": ("subtitle",)})
            for row in chance.sample(rows(data, "xed"), SUBTITLE_ROWS)
        ),
        *map(_stressor, rows(data, "sad")),
        *(Example(row["text"], {"topic": (COUNSEL_TOPICS[row["topic"]],), **PERSONAL}) for row in counsel),
    ]


def _balanced(comments: list[dict[str, Any]], chance: random.Random) -> list[dict[str, Any]]:
    by_label: dict[str, list[dict[str, Any]]] = {}
    for row in chance.sample(comments, len(comments)):
        by_label.setdefault(row["fine"][0], []).append(row)
    return [
        row for name, group in by_label.items() for row in group[: NEUTRAL_ROWS if name == "neutral" else ROWS_A_LABEL]
    ]


def _comment(row: dict[str, Any]) -> Example:
    labels = {"emotion": tuple(row["labels"] or ["neutral"]), "source": ("comment",)}
    if all(name in FINE_FEELINGS for name in row["fine"]):
        labels["feeling"] = tuple(sorted({FINE_FEELINGS[name] for name in row["fine"]}))
    for polarity, names in FINE_POLARITY.items():
        if set(row["fine"]) <= set(names):
            labels["polarity"] = (polarity,)
    return Example(row["text"], labels)


def _stressor(row: dict[str, Any]) -> Example:
    labels = {"strength": (str(row["intensity"]),), "topic": _topics(row), **PERSONAL}
    if row["is_stressor"] and row["intensity"] >= 0.5:
        labels |= {"polarity": ("negative",), "intent": ("vent",), "act": ("none",)}
    return Example(row["text"], labels)


def _topics(row: dict[str, Any]) -> tuple[str, ...]:
    """The source has one label for partners and friends; the wording tells which is meant."""
    if row["topic"] == "relationships":
        if _PARTNER.search(row["text"].lower()):
            return ("romance",)
        if _FRIEND.search(row["text"].lower()):
            return ("friendship",)
    return STRESSOR_TOPICS[row["topic"]]
