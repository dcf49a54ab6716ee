"""MiniLM fine-tuned for risk. It reads word order, which the head's pooled vector loses."""

import lzma
import zlib
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from heartkeep.problems import Misconfigured
from heartkeep.runtime.encoder import Encoder, Vectors
from heartkeep_perception.heads import WEIGHTS
from heartkeep_perception.scoring import NETWORK_FILE

RISK_NETWORK_FILE = "risk.onnx.xz"
MAX_TOKENS = 64


class RiskNetwork:
    def __init__(self, encoder: Encoder, folder: Path = WEIGHTS) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        graph = lzma.decompress((folder / RISK_NETWORK_FILE).read_bytes())
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        self._words = _word_table(folder / NETWORK_FILE, self._session.get_modelmeta().custom_metadata_map)
        self._tokenizer = tokenizer(encoder)

    def logits(self, plain_text: str) -> Vectors:
        """One for each of the head's classes."""
        words = self._words[token_ids(self._tokenizer, plain_text)].astype(np.float32)
        logits: Vectors = self._session.run(None, {"words": words[None]})[0][0]
        return logits


def tokenizer(encoder: Encoder) -> Tokenizer:
    loaded = Tokenizer.from_file(str(encoder.tokenizer_file))
    loaded.no_padding()
    loaded.enable_truncation(MAX_TOKENS)
    return loaded


def token_ids(loaded: Tokenizer, plain_text: str) -> list[int]:
    ids: list[int] = loaded.encode(plain_text.replace("\n", ". ")).ids
    return ids


def _word_table(file: Path, place: dict[str, str]) -> NDArray[np.uint8]:
    """The word vectors are half of MiniLM and neither network tunes them, so this one reads the other's copy."""
    rows, width = int(place["rows"]), int(place["width"])
    table = np.fromfile(file, np.uint8, rows * width, offset=int(place["offset"]))
    if zlib.crc32(table.data) != int(place["checksum"]):
        raise Misconfigured(f"{RISK_NETWORK_FILE} was not trained with this {file}; retrain it with `--only risk`")
    return table.reshape(rows, width)
