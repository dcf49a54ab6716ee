"""Which of a user's rows may hold a word or a link, so that a forget reads no others.

It only nominates: a row is judged by its own text. Each block covers `BLOCK_ROWS` neighbouring rows of one table with
sorted 32-bit entries, of a key's hash and then the row's place in the block. An index with a row for each word would
cost every turn some dozens of writes, and leave copies of its entries about in SQLite's pages.
"""

import zlib
from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

Key = tuple[str, object]
Place = int
"""A row's shelf and number. Places sort as cards, turns, imported messages and unread texts, each oldest first."""

ROW_BITS = 9
BLOCK_ROWS = 2**ROW_BITS
NUMBER_BITS = 48
LEAD_IN = bytes(4096)
"""SQLite keeps the start of a long value in a page that can leave stray copies, and the rest in pages that cannot."""

_ENTRY = np.dtype("<u4")


class Shelf(IntEnum):
    CARDS = 0
    TURNS = 1
    IMPORTED = 2
    UNREAD = 3


CATALOGUED = (Shelf.CARDS, Shelf.TURNS, Shelf.IMPORTED)
"""An unread text is about to become a card, and a forget reads them all."""


def place_of(shelf: int, number: int) -> Place:
    return shelf << NUMBER_BITS | number


def shelf_of(place: Place) -> int:
    return place >> NUMBER_BITS


def numbers_on(shelf: Shelf, places: Iterable[Place]) -> list[int]:
    return sorted(place % 2**NUMBER_BITS for place in places if shelf_of(place) == shelf)


def block_of(place: Place) -> int:
    return place >> ROW_BITS


def entries_of(place: Place, keys: Iterable[Key]) -> set[int]:
    return {_hashed(key) | place % BLOCK_ROWS for key in keys}


def rewritten(block: bytes, rows: Mapping[Place, Collection[int]]) -> bytes:
    """With these entries in place of all that those rows had. Empty if no entry is left."""
    old, replaced = _entries(block), np.zeros(BLOCK_ROWS, np.bool_)
    replaced[[place % BLOCK_ROWS for place in rows]] = True
    added = np.array([entry for entries in rows.values() for entry in entries], np.uint32)
    new = np.sort(np.concatenate([old[~replaced[old % BLOCK_ROWS]], added]))
    return LEAD_IN + new.astype(_ENTRY).tobytes() if len(new) else b""


class Catalogue:
    def __init__(self, blocks: Mapping[int, bytes]) -> None:
        self._blocks = [(number << ROW_BITS, _entries(block).data) for number, block in sorted(blocks.items())]
        self._found: dict[tuple[Key, ...], list[Place]] = {}

    def places(self, *keys: Key) -> Sequence[Place]:
        """In order: every row that was entered under all of the keys, and now and then another."""
        if keys not in self._found:
            hashes = list(map(_hashed, keys))
            self._found[keys] = [first + row for first, entries in self._blocks for row in _rows(entries, hashes)]
        return self._found[keys]


def _rows(entries: Sequence[int], hashes: Sequence[int]) -> list[int]:
    runs = []
    for hashed in hashes:
        start = bisect_left(entries, hashed)
        if start == len(entries) or entries[start] >= hashed + BLOCK_ROWS:
            return []
        runs.append(entries[start : bisect_left(entries, hashed + BLOCK_ROWS, start)])
    return sorted(set.intersection(*({entry % BLOCK_ROWS for entry in run} for run in runs)))


def _hashed(key: Key) -> int:
    return zlib.crc32(ascii(key).encode()) >> ROW_BITS << ROW_BITS


def _entries(block: bytes) -> NDArray[np.uint32]:
    return np.frombuffer(memoryview(block)[len(LEAD_IN) :], _ENTRY).astype(np.uint32, copy=False)
