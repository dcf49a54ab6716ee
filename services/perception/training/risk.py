"""Trains the risk head, and sets the risk network its lessons."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, hstack
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from heartkeep.crisis.spelling import plain
from heartkeep.runtime.encoder import Encoder, load_encoder
from heartkeep.runtime.settings import Settings
from heartkeep_perception.risk.head import CLASSES, SHIPPED, Head, grams
from training import risk_network
from training.risk_network import Example
from training.variation import varied
from training.written import FOLDER, written

ORDINARY_ROWS = {"sad": 3200, "goemotions": 900, "counselchat": 450}
WRITTEN_WEIGHT = 2.5
CHAT_WEIGHT = 1.5
RISK_WEIGHT = 2.0
FORUM_NEGATIVE_WEIGHT = 1.5
MIXTURES = 500
LETTERS = 80
LOOKALIKES = 600
VECTOR_SCALE = 1.5
LOOSENESS = 3.0
LINEAR_SHARE = 0.55
NETWORKS = 3
NETWORK_SCALE = 5.0
HIDDEN_UNITS = 128
EPOCHS = 12
THRESHOLD = 0.3
LESSONS = 3
LESSON_ORDINARY_ROWS = 1800
LESSON_RISK_WEIGHT = 1.5
LESSON_WORDS = 35

# The ordinary sets carry no crisis rating, so rows that might be one cannot serve as negatives.
_MAYBE_RISK = re.compile(
    r"suicid|self.?harm|kill(ing)? my|cut(ting)? my|hurt(ing)? myself|want(ed)? to die|end (it|my life)|"
    r"be alive|to live|abus|rape|overdos|hits? me",
    re.IGNORECASE,
)
_DARK_WORDS = re.compile(r"\b(die|died|dying|dead|death|kill\w*|tonight|goodbye)\b", re.IGNORECASE)


def train(data: Path, out: Path, seed: int) -> None:
    """Write the head and the network into the folder `out`."""
    encoder = load_encoder(Settings().encoder)
    out.mkdir(parents=True, exist_ok=True)
    chance = random.Random(seed)
    rows = examples(data, chance)
    fit(rows, encoder, seed).save(out / SHIPPED.name)
    risk_network.train([lesson(rows, chance) for _ in range(LESSONS)], encoder, out, seed)


def lesson(rows: list[Example], chance: random.Random) -> list[Example]:
    """Every written example and a fresh sample of ordinary text, each retyped."""
    short = [row for row in rows if len(row.text.split()) <= LESSON_WORDS]
    chosen = [row for row in short if row.weight == WRITTEN_WEIGHT]
    ordinary = [row for row in short if row.weight != WRITTEN_WEIGHT and row.label == "none"]
    harmless = [row.text for row in ordinary if len(row.text.split()) <= LESSON_WORDS // 3]
    return [
        Example(varied(row.text, harmless, chance), row.label, 1.0 if row.label == "none" else LESSON_RISK_WEIGHT)
        for row in chosen + chance.sample(ordinary, LESSON_ORDINARY_ROWS)
    ]


def examples(data: Path, chance: random.Random) -> list[Example]:
    disclosures = [example for file in sorted(FOLDER.glob("risk*.txt")) for example in _parse(file)]
    chat = [Example(row.text, "none", CHAT_WEIGHT) for row in written() if not _MAYBE_RISK.search(row.text)]
    ordinary = list(_ordinary(data, chance))
    mixed = [*_mixtures(disclosures, chance), *_letters(ordinary, chance)]
    return [*disclosures, *chat, *_forum(data), *ordinary, *mixed, *_lookalikes(data, chance)]


def fit(rows: list[Example], encoder: Encoder, seed: int) -> Head:
    """A linear model and a few small networks, fitted apart. Their blended logits make one head."""
    counter = TfidfVectorizer(analyzer=lambda text: sorted(grams(text)), min_df=2, dtype=np.float32)
    counts = counter.fit_transform([plain(row.text) for row in rows])
    vectors = encoder.embed([row.text for row in rows])
    labels = [CLASSES.index(row.label) for row in rows]
    weights = [row.weight * (1 if row.label == "none" else RISK_WEIGHT) for row in rows]
    features = hstack([csr_matrix(vectors * VECTOR_SCALE), counts]).tocsr()
    model = LogisticRegression(C=LOOSENESS, max_iter=150).fit(features, labels, sample_weight=weights)
    linear = model.coef_.T.astype(np.float32) * LINEAR_SHARE
    networks = [_network(seed + at).fit(vectors * NETWORK_SCALE, labels, weights) for at in range(NETWORKS)]
    share = (1 - LINEAR_SHARE) / NETWORKS
    bias = LINEAR_SHARE * model.intercept_ + share * sum(network.intercepts_[1] for network in networks)
    return Head(
        encoder=encoder.name,
        vocabulary=list(counter.get_feature_names_out()),
        rarity=counter.idf_.astype(np.float32),
        gram_weights=linear[encoder.dimensions :],
        vector_weights=linear[: encoder.dimensions] * np.float32(VECTOR_SCALE),
        hidden_weights=np.hstack([network.coefs_[0] for network in networks]) * NETWORK_SCALE,
        hidden_bias=np.concatenate([network.intercepts_[0] for network in networks]),
        output_weights=np.vstack([network.coefs_[1] for network in networks]) * share,
        bias=bias.astype(np.float32),
        threshold=THRESHOLD,
    )


def _network(seed: int) -> MLPClassifier:
    return MLPClassifier(
        (HIDDEN_UNITS,), alpha=0.01, max_iter=EPOCHS, batch_size=128, learning_rate_init=0.002, random_state=seed
    )


def _parse(file: Path) -> Iterator[Example]:
    label = "none"
    for line in file.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif line and not line.startswith("#"):
            yield from (Example(text, label, WRITTEN_WEIGHT) for text in line.split(" | "))


def _forum(data: Path) -> Iterator[Example]:
    for row in _rows(data, "cssrs_posts"):
        if row["crisis"]:
            yield Example(row["text"], "plan" if row["severity"] in (4, 5) else "thoughts")
        else:
            yield Example(row["text"], "none", FORUM_NEGATIVE_WEIGHT)


def _ordinary(data: Path, chance: random.Random) -> Iterator[Example]:
    for name, most in ORDINARY_ROWS.items():
        texts = [row["text"] for row in _rows(data, name) if not row.get("risk_words")]
        texts = [text for text in texts if not _MAYBE_RISK.search(text)]
        yield from (Example(text, "none") for text in chance.sample(texts, min(most, len(texts))))


def _lookalikes(data: Path, chance: random.Random) -> Iterator[Example]:
    """Comments that use the words of a crisis about something else."""
    texts = [row["text"] for row in _rows(data, "goemotions")]
    texts = [text for text in texts if _DARK_WORDS.search(text) and not _MAYBE_RISK.search(text)]
    yield from (Example(text, "none") for text in chance.sample(texts, min(LOOKALIKES, len(texts))))
    yield from (Example(row["text"], "none", WRITTEN_WEIGHT) for row in _rows(data, "figurative"))


def _letters(ordinary: list[Example], chance: random.Random) -> Iterator[Example]:
    """Long harmless messages: without them, nearly every long example would come from the crisis forum."""
    for _ in range(LETTERS):
        yield Example(" ".join(example.text for example in chance.sample(ordinary, chance.randint(4, 8))), "none")


def _mixtures(examples: list[Example], chance: random.Random) -> Iterator[Example]:
    """Examples set beside ordinary troubles, so that neither length nor piled-up distress comes to mean risk."""
    ordinary = [example.text for example in examples if example.label == "none"]
    for example in chance.sample(examples, min(MIXTURES, len(examples))):
        sentences = [example.text, *chance.sample(ordinary, 1 if example.label != "none" else chance.randint(1, 3))]
        chance.shuffle(sentences)
        yield replace(example, text=". ".join(sentences), weight=1.0)


def _rows(data: Path, name: str) -> list[dict[str, Any]]:
    with (data / name / "train.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
