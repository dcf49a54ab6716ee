"""Vectors for cards and queries, made afresh only when the given one is from another encoder."""

import asyncio
from collections.abc import Sequence
from typing import Any

import numpy as np

from heartkeep.contracts.reading import Embedding
from heartkeep.runtime.encoder import Encoder, Vectors, unpack


def has_vector(row: Any, encoder: Encoder) -> bool:
    return _fits(row.encoder, row.vector, encoder)


async def card_vectors(rows: Sequence[Any], encoder: Encoder) -> Vectors:
    missing = [row.text for row in rows if not has_vector(row, encoder)]
    made = iter(await asyncio.to_thread(encoder.embed, missing) if missing else ())
    return np.array([unpack(row.vector) if has_vector(row, encoder) else next(made) for row in rows], np.float32)


async def query_vector(text: str, given: Embedding | None, encoder: Encoder) -> Vectors:
    if given and _fits(given.encoder, given.vector, encoder):
        return unpack(given.vector)
    return np.asarray((await asyncio.to_thread(encoder.embed, [text]))[0])


def _fits(name: str | None, vector: bytes | None, encoder: Encoder) -> bool:
    return name == encoder.name and vector is not None and len(vector) == 4 * encoder.dimensions
