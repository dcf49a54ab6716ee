"""Builds what the reader needs beside the emotion network: the heads, their calibration and the English word list."""

import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from heartkeep.contracts.vocabulary import EMOTIONS
from heartkeep.runtime.encoder import Encoder, load_encoder
from heartkeep_perception.heads import PROBE, TRAINED_ON, Heads
from heartkeep_perception.interpret import evidence
from heartkeep_perception.language import ENGLISH_FILE
from heartkeep_perception.preprocessing import plain, words
from heartkeep_perception.scoring import EmotionNetwork, score
from training import heads
from training.corpora import TRAINABLE, rows
from training.labelled import PERSONAL, public
from training.written import NETWORK_FILES, Example, written

WRITTEN_WEIGHT = 4
CALIBRATION_FILES = ("calibration.txt",)
HELD_OUT_EVERY = 5


def train(data: Path, out: Path, seed: int) -> None:
    encoder = load_encoder(TRAINED_ON)
    network = EmotionNetwork(out, encoder)
    held_out = _held_out()
    chat = [
        replace(row, labels=row.labels | PERSONAL, weight=WRITTEN_WEIGHT) for row in written() if row not in held_out
    ]
    examples = public(data, random.Random(seed)) + chat
    frozen = encoder.embed([example.text for example in examples])
    unused = np.zeros_like(network.vector(PROBE))
    tuned = np.array([network.vector(row.wording) if heads.needs_network(row) else unused for row in examples])
    fitted = heads.fit(examples, frozen, tuned)
    probe = encoder.embed([PROBE])[0]
    fitted.save(out, probe, calibration=[])
    unseen = [_dev_rows(data, "goemotions"), _dev_rows(data, "xed"), held_out + written(CALIBRATION_FILES)]
    fitted.save(out, probe, _calibration(unseen, network, Heads(out), encoder))
    (out / ENGLISH_FILE).write_text("".join(f"{word}\n" for word in _english(data)), encoding="utf-8")


def _held_out() -> list[Example]:
    """First-person chat for the calibration, which the public dev rows lack."""
    seen = {row.text for row in written(NETWORK_FILES)}
    felt = [row for row in written() if row.text not in seen and set(row.labels.get("emotion", ())) & set(EMOTIONS)]
    return felt[::HELD_OUT_EVERY]


def _dev_rows(data: Path, name: str) -> list[Example]:
    return [Example(row["text"], {"emotion": tuple(row["labels"])}) for row in rows(data, name, "dev") if row["labels"]]


def _calibration(unseen: list[list[Example]], network: EmotionNetwork, fitted: Heads, encoder: Encoder) -> list[float]:
    """The odds that the top emotion is right, from sets that nothing was trained on. Each set has an equal say."""
    signs, hits, says = [], [], []
    for group in unseen:
        for row in group:
            scores = score(row.wording, encoder.embed([row.text])[0], network, fitted, encoder)
            signs.append(evidence(scores))
            hits.append(max(EMOTIONS, key=scores.emotion.__getitem__) in row.labels["emotion"])
            says.append(1000 / len(group))
    weights: list[float] = LogisticRegression(fit_intercept=False).fit(signs, hits, says).coef_[0].tolist()
    return weights


def _english(data: Path) -> list[str]:
    """Short words must be common, since many are also words of other languages."""
    counts = Counter(word for name in TRAINABLE for row in rows(data, name) for word in words(plain(row["text"])))
    common = {word for word, count in counts.items() if count >= (25 if len(word) <= 3 else 3)}
    chat = {word for example in written() for word in words(example.wording)}
    return sorted(word for word in common | chat if word.isascii() and word.replace("'", "").isalpha())
