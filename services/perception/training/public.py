"""The public sets that may be trained on, with their labels mapped to the heads'."""

import json
import re
from pathlib import Path
from typing import Any

from training.lessons import Example, Labels
from training.written import RISK_GROUPS, strength_of

TRAINABLE = ("goemotions", "xed", "sad", "counselchat", "cssrs_posts", "figurative")
FINE_FEELINGS = {
    "fear": "anxiety", "nervousness": "anxiety", "sadness": "sadness", "grief": "sadness", "disappointment": "sadness",
    "anger": "anger", "annoyance": "anger", "disgust": "anger", "embarrassment": "shame", "relief": "relief",
    "optimism": "hopefulness", "excitement": "hopefulness", "joy": "hopefulness", "pride": "hopefulness",
    "neutral": "neutral",
}  # fmt: skip
FINE_POLARITY = {
    "positive": ("joy", "excitement", "love", "pride", "relief", "optimism"),
    "negative": ("fear", "nervousness", "sadness", "grief", "disappointment", "anger", "annoyance", "disgust",
                 "embarrassment"),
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
POST_RISKS = {
    0: ("none",),
    1: ("passive", "ideation"),
    2: ("passive", "ideation"),
    3: ("ideation", "planning"),
}
# The ordinary sets carry no crisis rating, so rows that might be one cannot serve as negatives.
_MAYBE_RISK = re.compile(
    r"suicid|self.?harm|kill(ing)? my|cut(ting)? my|hurt(ing)? myself|want(ed)? to die|end (it|my life)|"
    r"be alive|to live|abus|rape|overdos|hits? me",
    re.IGNORECASE,
)


def rows(data: Path, name: str) -> list[dict[str, Any]]:
    if name not in TRAINABLE:
        raise ValueError(f"{name} is not licensed for training")
    with (data / name / "train.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def comments(data: Path) -> list[Example]:
    return [_comment(row) for row in rows(data, "goemotions")]


def subtitles(data: Path) -> list[Example]:
    return [Example(row["text"], {"emotion": tuple(row["labels"]), "language": ("en",)}) for row in rows(data, "xed")]


def stressors(data: Path) -> list[Example]:
    return [_stressor(row) for row in rows(data, "sad")]


def counsel(data: Path) -> list[Example]:
    return [
        Example(row["text"], _ordinary(row) | ({"topic": (topic,)} if topic else {}))
        for row in rows(data, "counselchat")
        for topic in [COUNSEL_TOPICS.get(row["topic"])]
    ]


def posts(data: Path) -> list[Example]:
    gravest = (*RISK_GROUPS["plan"], "ideation", "self_harm")
    # The rating is of the writer's own thoughts of suicide, so a post rated 0 may still show another risk.
    unrated = ("none", "other_risk", "abused")
    return [
        Example(row["text"], {"risk": POST_RISKS.get(row["severity"], gravest) if row["crisis"] else unrated})
        for row in rows(data, "cssrs_posts")
    ]


def idioms(data: Path) -> list[Example]:
    return [Example(row["text"], {"risk": ("none",)}) for row in rows(data, "figurative")]


def _ordinary(row: dict[str, Any]) -> Labels:
    labels: Labels = {"language": ("en",), "request": ("none",)}
    return labels if row.get("risk_words") or _MAYBE_RISK.search(row["text"]) else labels | {"risk": ("none",)}


def _comment(row: dict[str, Any]) -> Example:
    labels = _ordinary(row) | {"emotion": tuple(row["labels"] or ["neutral"])}
    if all(name in FINE_FEELINGS for name in row["fine"]):
        labels["feeling"] = tuple(sorted({FINE_FEELINGS[name] for name in row["fine"]}))
    for polarity, names in FINE_POLARITY.items():
        if set(row["fine"]) <= set(names):
            labels["polarity"] = (polarity,)
    return Example(row["text"].replace("[NAME]", "Alex"), labels)


def _stressor(row: dict[str, Any]) -> Example:
    labels = _ordinary(row) | {"topic": STRESSOR_TOPICS[row["topic"]]}
    if row["is_stressor"] and row["intensity"] >= 0.5:
        labels |= {"polarity": ("negative",), "intent": ("vent",), "act": ("none",)}
        labels |= {"strength": strength_of(row["intensity"])}
    return Example(row["text"], labels)
