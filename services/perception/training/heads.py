"""Fits the linear heads and writes them in the format that `heartkeep_perception.heads` reads."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.svm import LinearSVC

from heartkeep.runtime.encoder import Vectors
from heartkeep_perception.heads import FORMAT, HEADS_FILE, terms, weigh
from training.corpora import CLASSES
from training.written import Example

FEWEST_TEXTS = 4
# The emotion logits are a blend: the network is better on text like its training sets, the linear head elsewhere.
NETWORK_SHARE = 0.65
LINEAR_SHARE = 0.2


@dataclass(frozen=True)
class Recipe:
    """`looseness` is the inverse of the penalty; the rest scale a kind of feature, and 0 leaves it out."""

    looseness: float
    frozen: float
    tuned: float
    terms: float
    heaviest: float = math.inf
    """A cap on an example's weight."""


RECIPES = {
    "emotion": Recipe(1.5, frozen=1, tuned=0, terms=0.7),
    "polarity": Recipe(2, frozen=1, tuned=1, terms=0.6),
    "feeling": Recipe(2, frozen=1.2, tuned=0.8, terms=0.6),
    "intent": Recipe(5, frozen=1, tuned=1, terms=1),
    "act": Recipe(10, frozen=1, tuned=0.7, terms=0.8),
    "topic": Recipe(0.1, frozen=1, tuned=0, terms=1, heaviest=1),
    "source": Recipe(1.5, frozen=1, tuned=0, terms=0.7, heaviest=1),
    "strength": Recipe(0.3, frozen=1, tuned=1, terms=0.6),
}


@dataclass
class Fitted:
    """A row for each vector dimension and then each term, and a column for each `head.label`."""

    terms: list[str]
    rarity: Vectors
    columns: list[str]
    matrix: Vectors
    bias: Vectors

    def save(self, out: Path, probe: Vectors, calibration: Sequence[float]) -> None:
        dimensions = len(self.matrix) - len(self.terms)
        np.savez_compressed(
            out / HEADS_FILE,
            format=FORMAT,
            terms=np.frombuffer("\n".join(self.terms).encode(), np.uint8),
            rarity=self.rarity,
            columns=np.array(self.columns),
            by_vector=self.matrix[:dimensions],
            by_term=compact(self.matrix[dimensions:]),
            bias=self.bias,
            probe=probe,
            calibration=np.array(calibration),
        )


def compact(weights: Vectors) -> NDArray[np.float16]:
    """Rounded, so that the file compresses."""
    return (np.round(weights * 256) / 256).astype(np.float16)


def needs_network(example: Example) -> bool:
    return any(RECIPES[head].tuned for head in example.labels)


def fit(examples: Sequence[Example], frozen: Vectors, tuned: Vectors) -> Fitted:
    vocabulary, rarity, by_term = _term_features(examples)
    columns, blocks, biases = [], [], []
    for head, recipe in RECIPES.items():
        widths = [frozen.shape[1], tuned.shape[1] - len(CLASSES), len(CLASSES), len(vocabulary)]
        scale = np.repeat([recipe.frozen, recipe.tuned, 0, recipe.terms], widths)
        taught = [(row, label) for row, example in enumerate(examples) for label in example.labels.get(head, ())]
        rows, labels = [row for row, _ in taught], [label for _, label in taught]
        weights = [min(examples[row].weight, recipe.heaviest) / len(examples[row].labels[head]) for row in rows]
        features = sparse.hstack([frozen[rows], tuned[rows], by_term[rows]], format="csr") @ sparse.diags(
            scale, dtype=np.float32
        )
        features.eliminate_zeros()
        if head == "strength":
            model = Ridge(1 / recipe.looseness).fit(features, np.array(labels, float), weights)
            columns.append("strength.value")
        else:
            model = _classifier(head, recipe).fit(features, labels, weights)
            columns += [f"{head}.{label}" for label in model.classes_]
        blocks.append(np.atleast_2d(model.coef_) * scale)
        biases.append(np.atleast_1d(model.intercept_))
    matrix, bias = np.vstack(blocks).T.astype(np.float32), np.concatenate(biases).astype(np.float32)
    for row, name in enumerate(CLASSES, start=frozen.shape[1] + tuned.shape[1] - len(CLASSES)):
        column = columns.index(f"emotion.{name}")
        matrix[:, column] *= LINEAR_SHARE
        bias[column] *= LINEAR_SHARE
        matrix[row, column] = NETWORK_SHARE
    return Fitted(vocabulary, rarity, columns, matrix, bias)


def _classifier(head: str, recipe: Recipe) -> LinearSVC | LogisticRegression:
    """Only the top topic is used, so that head needs no probabilities, and a margin ranks better."""
    if head == "topic":
        return LinearSVC(C=recipe.looseness, random_state=0)
    return LogisticRegression(C=recipe.looseness, max_iter=150)


def _term_features(examples: Sequence[Example]) -> tuple[list[str], Vectors, sparse.csr_matrix]:
    texts = [example.wording for example in examples]
    counts: Counter[str] = Counter()
    for text, example in zip(texts, examples, strict=True):
        counts.update(dict.fromkeys(terms(text), 2 if example.weight > 1 else 1))
    vocabulary = sorted(term for term, count in counts.items() if count >= FEWEST_TEXTS)
    index = {term: row for row, term in enumerate(vocabulary)}
    rarity = np.array([1 + math.log(len(texts) / counts[term]) for term in vocabulary], np.float32)
    known, weights = zip(*(weigh(text, index, rarity) for text in texts), strict=True)
    ends = np.cumsum([0, *map(len, known)])
    layout = (np.concatenate(weights), np.concatenate(known).astype(int), ends)
    return vocabulary, rarity, sparse.csr_matrix(layout, shape=(len(texts), len(vocabulary)))
