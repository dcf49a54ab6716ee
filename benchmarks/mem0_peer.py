"""mem0 in its default embedded set-up, offline, with Heartkeep's encoder. `speed.py` runs it in mem0's own Python.

It answers each line of input, `[method, argument]`, with one line of output.
"""

import hashlib
import json
import os
import sys
import uuid
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

USER = "resident"
NO_LLM = {"provider": "openai", "config": {"api_key": "unused", "openai_base_url": "http://127.0.0.1:9/v1"}}


class SameEncoder:
    """`heartkeep.runtime.encoder.Encoder`, which cannot be imported here, as a mem0 embedder."""

    def __init__(self, model: str, tokenizer: str) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(tokenizer)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(256)

    def embed(self, text: str, memory_action: str | None = None) -> list[float]:
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._session.run(None, feed)[0][0].mean(axis=0)
        return list((mean / np.linalg.norm(mean)).tolist())

    def embed_batch(self, texts: list[str], memory_action: str | None = None) -> list[list[float]]:
        return [self.embed(text) for text in texts]


def open_memory(folder: Path, encoder: SameEncoder) -> Any:
    os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=str(folder), HF_HUB_OFFLINE="1")
    import en_core_web_sm  # noqa: F401  # Without it, mem0 would try to download it.
    from fastembed import SparseTextEmbedding
    from mem0 import Memory
    from spacy.lang.en import STOP_WORDS

    store = {"path": str(folder / "qdrant"), "embedding_model_dims": len(encoder.embed(""))}
    memory = Memory.from_config(
        {"vector_store": {"provider": "qdrant", "config": store}, "llm": NO_LLM, "embedder": NO_LLM}
    )
    memory.embedding_model = encoder
    # All that BM25 would download is a list of stop words.
    (folder / "english.txt").write_text("\n".join(sorted(STOP_WORDS)))
    bm25 = SparseTextEmbedding("Qdrant/bm25", specific_model_path=str(folder))
    memory.vector_store._bm25_encoder = bm25  # noqa: SLF001  # mem0 has no setting for it.
    return memory


def fill(memory: Any, texts: list[str]) -> None:
    """The points that `add` would write, in one go. Only the history table, which no search reads, stays empty."""
    from mem0.utils.lemmatization import lemmatize_for_bm25

    now = datetime.now(UTC).isoformat()
    common = {"user_id": USER, "role": "user", "created_at": now, "updated_at": now}
    payloads = [
        common
        | {"data": text, "hash": hashlib.md5(text.encode()).hexdigest(), "text_lemmatized": lemmatize_for_bm25(text)}
        for text in texts
    ]
    ids = [str(uuid.uuid4()) for _ in texts]
    memory.vector_store.insert(vectors=memory.embedding_model.embed_batch(texts), payloads=payloads, ids=ids)


def main() -> None:
    folder, model, tokenizer = sys.argv[1:]
    memory = open_memory(Path(folder), SameEncoder(model, tokenizer))
    mine, store = {"user_id": USER}, memory.vector_store
    methods = {
        "fill": lambda texts: fill(memory, texts),
        "add": lambda text: len(memory.add(text, user_id=USER, infer=False)["results"]),
        "search": lambda text: len(memory.search(text, top_k=10, filters=mine)["results"]),
        "describe": lambda text: {
            "version": version("mem0ai"),
            "memories": store.client.count(store.collection_name).count,
            "keyword search": bool(store.keyword_search(text, top_k=1, filters=mine)),
        },
    }
    for line in sys.stdin:
        method, argument = json.loads(line)
        print(json.dumps(methods[method](argument)), flush=True)
    store.client.close()


if __name__ == "__main__":
    main()
