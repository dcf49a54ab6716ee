"""A head for the disclosures that no phrase list foresees: word n-grams, the sentence vector and a layer over it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np

from heartkeep.runtime.encoder import Vectors

SHIPPED = Path(__file__).parent.parent / "weights" / "risk.npz"
FORMAT = 2
CLASSES = ("none", "thoughts", "plan", "other", "attacked")


def grams(plain_text: str) -> set[str]:
    words = plain_text.replace(",", " ").split()
    return {*words, *map(" ".join, pairwise(words))}


def probabilities(logits: Vectors) -> dict[str, float]:
    odds = np.exp(logits - logits.max())
    return dict(zip(CLASSES, (odds / odds.sum()).tolist(), strict=True))


@dataclass(frozen=True)
class Head:
    encoder: str
    vocabulary: Sequence[str]
    rarity: Vectors
    gram_weights: Vectors
    vector_weights: Vectors
    hidden_weights: Vectors
    hidden_bias: Vectors
    output_weights: Vectors
    bias: Vectors
    threshold: float
    """The probability of risk at which urgency reaches 0.5."""

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {gram: row for row, gram in enumerate(self.vocabulary)}

    def logits(self, plain_text: str, vector: Vectors) -> Vectors:
        hidden = np.maximum(vector @ self.hidden_weights + self.hidden_bias, 0)
        scores: Vectors = self.bias + vector @ self.vector_weights + hidden @ self.output_weights
        if rows := sorted(self._rows[gram] for gram in grams(plain_text) if gram in self._rows):
            rarity = self.rarity[rows]
            scores += (rarity / np.linalg.norm(rarity)) @ self.gram_weights[rows]
        return scores

    def save(self, file: Path) -> None:
        np.savez_compressed(
            file,
            format=FORMAT,
            encoder=self.encoder,
            vocabulary=np.frombuffer("\n".join(self.vocabulary).encode(), np.uint8),
            rarity=self.rarity.astype(np.float16),
            gram_weights=self.gram_weights.astype(np.float16),
            vector_weights=self.vector_weights,
            hidden_weights=self.hidden_weights.astype(np.float16),
            hidden_bias=self.hidden_bias,
            output_weights=self.output_weights,
            bias=self.bias,
            threshold=self.threshold,
        )

    @classmethod
    def load(cls, file: Path = SHIPPED) -> "Head":
        with np.load(file, allow_pickle=False) as saved:
            if saved["format"] != FORMAT:
                raise ValueError(f"{file} has format {saved['format']}, and this version reads format {FORMAT}")
            return cls(
                encoder=str(saved["encoder"]),
                vocabulary=saved["vocabulary"].tobytes().decode().split("\n"),
                rarity=saved["rarity"].astype(np.float32),
                gram_weights=saved["gram_weights"].astype(np.float32),
                vector_weights=saved["vector_weights"],
                hidden_weights=saved["hidden_weights"].astype(np.float32),
                hidden_bias=saved["hidden_bias"],
                output_weights=saved["output_weights"],
                bias=saved["bias"],
                threshold=float(saved["threshold"]),
            )
