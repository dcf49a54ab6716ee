"""The sentence encoder: int8 MiniLM on ONNX Runtime, from the model hub or a folder."""

import logging
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from heartkeep.contracts.reading import Embedding
from heartkeep.problems import Misconfigured

Vectors = NDArray[np.float32]

MODEL_FILE = "onnx/model_quantized.onnx"
TOKENIZER_FILE = "tokenizer.json"
MAX_TOKENS = 256

log = logging.getLogger(__name__)


class Encoder:
    """Blocking and safe to share between threads: call it off the event loop."""

    def __init__(self, name: str, model: Path, tokenizer: Path) -> None:
        self.name = name
        self.tokenizer_file = tokenizer
        try:
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
            self._session = open_session(model)
        except Exception as error:  # Neither library has an exception type of its own to catch.
            raise Misconfigured(f"The encoder's files in {tokenizer.parent} are damaged; fetch them again") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._inputs = {given.name for given in self._session.get_inputs()}
        self.dimensions = len(self._embed_one(""))

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Unit vectors, a row a text.

        One pass a text: dynamic quantisation picks its scale from the whole batch, so batching would make a text's
        vector depend on its neighbours.
        """
        return np.array([self._embed_one(text) for text in texts], np.float32).reshape(len(texts), self.dimensions)

    def knows(self, word: str) -> bool:
        """Whether the word is common enough to have a token of its own."""
        pieces = self._tokenizer.encode(word, add_special_tokens=False).tokens
        return len(pieces) == 1 and not pieces[0].startswith(("[", "<"))

    def pack(self, vector: Vectors) -> Embedding:
        return Embedding(encoder=self.name, vector=vector.astype("<f4").tobytes())

    def _embed_one(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean: Vectors = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0].mean(axis=0)
        return mean / np.float32(np.linalg.norm(mean))


def unpack(vector: bytes) -> Vectors:
    return np.frombuffer(vector, "<f4")


def open_session(model: Path) -> onnxruntime.InferenceSession:
    """One thread a pass: requests run side by side, and idle spinning threads would starve them."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])


@cache
def load_encoder(source: str) -> Encoder:
    """The encoder that `HEARTKEEP_ENCODER` names. Services in one process share it."""
    folder = Path(source).expanduser()
    if not folder.is_dir():
        return Encoder(source, _from_hub(source, MODEL_FILE), _from_hub(source, TOKENIZER_FILE))
    for name in (MODEL_FILE, TOKENIZER_FILE):
        if not (folder / name).is_file():
            raise Misconfigured(f"HEARTKEEP_ENCODER: the folder {folder} has no {name}")
    return Encoder(source, folder / MODEL_FILE, folder / TOKENIZER_FILE)


def _from_hub(repository: str, name: str) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        # The cache first, so that the hub is contacted once and not at every start.
        if isinstance(cached := try_to_load_from_cache(repository, name), str):
            return Path(cached)
        log.warning("Downloading %s of the encoder %s; this happens once", name, repository)
        return Path(hf_hub_download(repository, name))
    except Exception as error:
        raise Misconfigured(
            f"Could not get {name} of {repository} from the model hub ({type(error).__name__}). Check the network, or "
            f"set HEARTKEEP_ENCODER to a folder that holds {MODEL_FILE} and {TOKENIZER_FILE}."
        ) from error
