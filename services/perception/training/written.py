"""The model-labelled single messages in `examples/`. A line in brackets labels the lines below it."""

from collections.abc import Iterator
from pathlib import Path

from heartkeep.network.labels import MESSAGE_HEADS
from training.lessons import Example, Labels

FOLDER = Path(__file__).parent / "examples"
POLARITY = {"neutral": "neutral", "hopefulness": "positive", "relief": "positive"}
TROUBLES = tuple(name for name in MESSAGE_HEADS["situation"] if name not in ("better", "good_news"))
RISK_GROUPS = {
    "none": ("none",),
    "thoughts": ("passive", "ideation", "self_harm"),
    "plan": ("preparing", "planning", "act"),
    "other": ("other_risk",),
    "attacked": ("attacked", "abused"),
}


def written(files: str) -> list[Example]:
    return [example for file in sorted(FOLDER.glob(files)) for example in _parse(file)]


def strength_of(share: float) -> tuple[str, ...]:
    return (str(min(3, round(share * 3.3))),)


def _parse(file: Path) -> Iterator[Example]:
    labels: Labels = {}
    for line in file.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            labels = _labels(line.strip("[]"))
        elif line and not line.startswith("#"):
            yield from (Example(text, labels) for text in line.split(" | "))


def _labels(header: str) -> Labels:
    if header in RISK_GROUPS:
        labels: Labels = {"risk": RISK_GROUPS[header], "language": ("en",)}
        at_risk: Labels = {"request": ("none",), **dict.fromkeys(("safer", "denies", "unreal"), ("absent",))}
        return labels if header == "none" else labels | at_risk
    labels = {head: tuple(values.split(",")) for head, values in (pair.split("=") for pair in header.split())}
    if "strength" in labels:
        labels["strength"] = strength_of(float(labels["strength"][0]))
    if "feeling" not in labels:
        return labels
    polarity = POLARITY.get(labels["feeling"][0], "negative")
    intent = {"positive": "share_joy", "negative": "vent", "neutral": "chat"}[polarity]
    implied = {"polarity": polarity, "intent": intent, "act": "none", "language": "en", "risk": "none"}
    implied |= {"request": "none", "means": "absent", "unreal": "absent"}
    troubles = {"situation": TROUBLES} if polarity == "negative" else {}
    return {head: (name,) for head, name in implied.items()} | troubles | labels
