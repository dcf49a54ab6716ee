"""Linear heads over a text's vectors and its tf-idf terms, held as one matrix with a column for each label."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from heartkeep.problems import Misconfigured
from heartkeep.runtime.encoder import Encoder, Vectors
from heartkeep_perception.preprocessing import words

WEIGHTS = Path(__file__).parent / "weights"
HEADS_FILE = "heads.npz"
FORMAT = 2
TRAINED_ON = "Xenova/all-MiniLM-L6-v2"
PROBE = "I worried about the interview all week, and it went well."
SAME_ENCODER = 0.93

Shares = dict[str, float]


@dataclass(frozen=True)
class Scores:
    """What the heads make of one text. Each `Shares` sums to 1."""

    emotion: Shares
    polarity: Shares
    feeling: Shares
    intent: Shares
    act: Shares
    topic: Shares
    source: Shares
    """Which kind of training text it resembles: a `comment`, a `subtitle`, or a `personal` account."""
    strength: float


def terms(text: str) -> set[str]:
    """A plain text's words, word pairs, word stems, opening word and marks."""
    found = words(text)
    pairs = (f"{first} {second}" for first, second in pairwise(["^", *found]))
    stems = (f"{word[:5]}-" for word in found if len(word) >= 5)
    return {*found, *pairs, *stems, *(mark for mark in "?!" if mark in text)}


def weigh(text: str, index: Mapping[str, int], rarity: Vectors) -> tuple[list[int], Vectors]:
    """The rows of the text's known terms, and their tf-idf weights at unit length."""
    known = sorted(index[term] for term in terms(text) if term in index)
    return known, rarity[known] / np.float32(np.linalg.norm(rarity[known]) or 1)


class Heads:
    def __init__(self, folder: Path = WEIGHTS) -> None:
        with np.load(folder / HEADS_FILE, allow_pickle=False) as stored:
            if stored["format"] != FORMAT:
                raise Misconfigured(f"{folder / HEADS_FILE} has format {stored['format']}, not {FORMAT}")
            self._index = {term: row for row, term in enumerate(stored["terms"].tobytes().decode().split("\n"))}
            self._rarity, self._by_term, self._by_vector, self._bias = (
                stored[name].astype(np.float32) for name in ("rarity", "by_term", "by_vector", "bias")
            )
            self._columns = [column.split(".") for column in stored["columns"].tolist()]
            self._probe: Vectors = stored["probe"]
            self.calibration: list[float] = stored["calibration"].tolist()

    def suit(self, encoder: Encoder) -> bool:
        """Whether this is the encoder that the heads were trained on, under whatever name."""
        probe = encoder.embed([PROBE])[0]
        return probe.shape == self._probe.shape and float(probe @ self._probe) > SAME_ENCODER

    def rarity(self, word: str) -> float:
        row = self._index.get(word)
        return float(self._rarity.max() if row is None else self._rarity[row])

    def score(self, text: str, vector: Vectors) -> Scores:
        known, weights = weigh(text, self._index, self._rarity)
        outputs = weights @ self._by_term[known] + vector @ self._by_vector + self._bias
        heads: dict[str, dict[str, float]] = {}
        for (head, label), output in zip(self._columns, outputs.tolist(), strict=True):
            heads.setdefault(head, {})[label] = output
        strength = min(max(heads.pop("strength")["value"], 0.0), 1.0)
        return Scores(strength=strength, **{head: _softmax(logits) for head, logits in heads.items()})


def normalised(weights: Mapping[str, float]) -> Shares:
    total = sum(weights.values())
    return {label: weight / total for label, weight in weights.items()}


def _softmax(logits: dict[str, float]) -> Shares:
    values = np.array(list(logits.values()))
    return normalised(dict(zip(logits, np.exp(values - values.max()).tolist(), strict=True)))
