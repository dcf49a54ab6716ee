"""Runs the network on ONNX Runtime. Blocking, and safe to share between threads."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from heartkeep.network.labels import MESSAGE_HEADS, RELATIONS, TOKEN_HEADS, columns
from heartkeep.network.pieces import Segment, lay_out, segments
from heartkeep.runtime.encoder import Vectors, open_session

WEIGHTS = Path(__file__).parent / "weights"
READER_FILE = "reader.onnx"
MATCHER_FILE = "matcher.onnx"
TOKENIZER_FILE = "tokenizer.json"

Shares = dict[str, float]

_MESSAGE_COLUMNS = columns(MESSAGE_HEADS)
_TOKEN_COLUMNS = columns(TOKEN_HEADS)


@dataclass(frozen=True)
class Scored:
    """What the heads make of one segment."""

    segment: Segment
    message: dict[str, Shares]
    tokens: dict[str, Vectors]
    """For each token head, a row of probabilities for each piece."""
    meaning: Vectors
    """A row for each piece, and for the two ends. `Network.relate` compares these."""


class Network:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._reader = open_session(folder / READER_FILE)
        self._matcher = open_session(folder / MATCHER_FILE)

    def segments(self, text: str, *, from_companion: bool = False) -> list[Segment]:
        return segments(self._tokenizer, text, from_companion=from_companion)

    def read(self, said: Sequence[Segment], before: Sequence[Segment] = ()) -> list[Scored]:
        """One pass over `said`, which follows `before`."""
        thread = [*before, *said]
        messages, tokens, meanings = self._reader.run(None, lay_out([thread]))
        scored, start = [], sum(map(len, before))
        for segment in said:
            end = start + len(segment)
            logits = messages[start:end].mean(axis=0)
            shares = {
                head: dict(zip(MESSAGE_HEADS[head], _softmax(logits[place]).tolist(), strict=True))
                for head, place in _MESSAGE_COLUMNS.items()
            }
            by_piece = {head: _softmax(tokens[start + 1 : end - 1, place]) for head, place in _TOKEN_COLUMNS.items()}
            scored.append(Scored(segment, shares, by_piece, meanings[start:end]))
            start = end
        return scored

    def meaning(self, text: str) -> Vectors:
        """Of a short text on its own. Only a long one's first window is read."""
        meanings: Vectors = self._reader.run(["meaning"], lay_out([self.segments(text)[:1]]))[0]
        return meanings

    def relate(self, probe: Vectors, memories: Sequence[Vectors]) -> list[Shares]:
        """For each memory's meaning, the probability of each of `RELATIONS` to the probe's."""
        if not memories:
            return []
        padded = np.zeros((len(memories), max(map(len, memories)), probe.shape[1]), np.float32)
        present = np.zeros(padded.shape[:2], np.float32)
        for row, meaning in enumerate(memories):
            padded[row, : len(meaning)], present[row, : len(meaning)] = meaning, 1
        feed = {"probe": probe.astype(np.float32), "memories": padded, "present": present}
        chances = 1 / (1 + np.exp(-self._matcher.run(None, feed)[0].clip(-30, 30)))
        return [dict(zip(RELATIONS, row, strict=True)) for row in chances.tolist()]


def _softmax(logits: Vectors) -> Vectors:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Vectors = odds / odds.sum(axis=-1, keepdims=True)
    return shares


@cache
def load_network(folder: Path = WEIGHTS) -> Network:
    """Services in one process share it."""
    return Network(folder)
