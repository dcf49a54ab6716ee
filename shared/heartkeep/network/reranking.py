"""A cross-encoder, which reads a question and a memory together. English only. Blocking, and safe to share."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from heartkeep.network.reading import WEIGHTS
from heartkeep.runtime.encoder import open_session

RERANKER_FILE = "reranker.onnx"
RERANKER_TOKENIZER_FILE = "reranker_tokenizer.json"
PAIR_PIECES = 96
READ_CHARACTERS = 600


class Reranker:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / RERANKER_TOKENIZER_FILE))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(PAIR_PIECES)
        self._session = open_session(folder / RERANKER_FILE)

    def relevance(self, question: str, texts: Sequence[str]) -> list[float]:
        """In log odds. One pass a text, so that no score depends on the others."""
        pairs = (self._tokenizer.encode(question[:READ_CHARACTERS], text[:READ_CHARACTERS]) for text in texts)
        feeds = ({"pieces": np.array(one.ids, np.int64), "sides": np.array(one.type_ids, np.int64)} for one in pairs)
        return [float(self._session.run(None, feed)[0][0]) for feed in feeds]


@cache
def load_reranker(folder: Path = WEIGHTS) -> Reranker:
    return Reranker(folder)
