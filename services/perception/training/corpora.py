"""The public sets that may be trained on."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from heartkeep.contracts.vocabulary import EMOTIONS
from heartkeep_perception.preprocessing import plain

TRAINABLE = ("goemotions", "xed", "sad", "counselchat")
CLASSES = (*EMOTIONS, "neutral")


@dataclass(frozen=True)
class Felt:
    """A plain text, its Plutchik labels (or `neutral`), and any finer labels that its source gives."""

    text: str
    labels: tuple[str, ...]
    fine: tuple[str, ...] = ()


def rows(data: Path, name: str, split: str = "train") -> list[dict[str, Any]]:
    if name not in TRAINABLE:
        raise ValueError(f"{name} is not licensed for training")
    with (data / name / f"{split}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def felt(data: Path, name: str, split: str = "train") -> list[Felt]:
    return [
        Felt(plain(row["text"]), tuple(row["labels"] or ["neutral"]), tuple(row.get("fine", ())))
        for row in rows(data, name, split)
    ]
