"""Runs the emotion network and the heads over a message, a window at a time."""

from concurrent.futures import Executor
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from heartkeep.runtime.encoder import MAX_TOKENS, Encoder, Vectors, open_session
from heartkeep_perception.heads import Heads, Scores
from heartkeep_perception.interpret import blend, salience
from heartkeep_perception.preprocessing import windows

NETWORK_FILE = "emotion.onnx"
DECIDING_WINDOWS = 3


class EmotionNetwork:
    """MiniLM fine-tuned for emotion. It shares the sentence encoder's vocabulary."""

    def __init__(self, folder: Path, encoder: Encoder) -> None:
        self._session = open_session(folder / NETWORK_FILE)
        self._tokenizer = Tokenizer.from_file(str(encoder.tokenizer_file))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)

    def vector(self, wording: str) -> Vectors:
        """A unit vector, followed by the network's own emotion logits."""
        ids = np.array([self._tokenizer.encode(wording).ids], np.int64)
        vector: Vectors = self._session.run(None, {"input_ids": ids})[0][0]
        return vector


class Started:
    """The network, with a message's first window already under way on a helper's thread."""

    def __init__(self, network: EmotionNetwork, wording: str, helper: Executor) -> None:
        self._network = network
        self._first = windows(wording)[0]
        self._ahead = helper.submit(network.vector, self._first)

    def vector(self, wording: str) -> Vectors:
        return self._ahead.result() if wording == self._first else self._network.vector(wording)


def score(
    wording: str, embedding: Vectors, network: EmotionNetwork | Started, heads: Heads, encoder: Encoder
) -> Scores:
    """`embedding` is the whole message's. It serves every window but those that decide the reading."""
    parts = windows(wording)
    if len(parts) == 1:
        return heads.score(wording, np.concatenate([embedding, network.vector(wording)]))
    tuned = {part: network.vector(part) for part in dict.fromkeys(parts)}
    felt = {part: salience(heads.score(part, np.concatenate([embedding, tuned[part]]))) for part in tuned}
    deciding = sorted(felt, key=felt.__getitem__, reverse=True)[:DECIDING_WINDOWS]
    own = zip(deciding, encoder.embed(deciding), strict=True)
    scores = [heads.score(part, np.concatenate([vector, tuned[part]])) for part, vector in own]
    return blend(scores, [salience(window) for window in scores])
