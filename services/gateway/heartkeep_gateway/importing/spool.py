"""Long sequences, kept compressed in memory. A temporary file would leave users' words on the disk."""

import heapq
import pickle
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, Generic, TypeVar

from heartkeep.runtime.pacing import give_way

Item = TypeVar("Item")

BLOCK_BYTES = 2**15
MOST_IN_A_BLOCK = 128
RUN_BYTES = 2**20


class _HoldsALongSpool(Exception):
    pass


class Spool(Generic[Item]):
    """What is put in must not be changed afterwards."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self.clear()
        self.extend(items)

    def clear(self) -> None:
        self._blocks: list[bytes | tuple[Item]] = []
        self._open: list[Item] = []
        # An item's size is only known once it is pickled, so each block's length follows from the one before.
        self._room = 4
        self._length = 0
        self.bytes = 0
        """Before compression."""

    def append(self, item: Item) -> None:
        give_way()
        self._open.append(item)
        self._length += 1
        if len(self._open) >= self._room:
            self._close_block()

    def extend(self, items: Iterable[Item]) -> None:
        for item in items:
            self.append(item)
        self._close_block()

    def drained(self) -> Iterator[Item]:
        """Its items for the last time. Each block is let go once it has been read."""
        blocks, last = self._blocks[::-1], self._open
        self.clear()
        while blocks:
            yield from _items_of(blocks.pop())
        yield from last

    def __iter__(self) -> Iterator[Item]:
        return chain(chain.from_iterable(map(_items_of, self._blocks)), self._open)

    def __len__(self) -> int:
        return self._length

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Spool | list):
            return NotImplemented
        return len(self) == len(other) and all(one == two for one, two in zip(self, other, strict=True))

    def __getstate__(self) -> object:
        if self.bytes > BLOCK_BYTES:
            raise _HoldsALongSpool
        return vars(self)

    def _close_block(self) -> None:
        items, self._open = self._open, []
        if items:
            self.bytes += (size := self._keep(items))
            self._room = max(1, min(len(items) * BLOCK_BYTES // size, 4 * self._room, MOST_IN_A_BLOCK))

    def _keep(self, items: list[Item]) -> int:
        """An item that holds a long spool is small already, and is kept as it is rather than copied."""
        try:
            pickled = pickle.dumps(items, pickle.HIGHEST_PROTOCOL)
        except _HoldsALongSpool:
            if len(items) > 1:
                return sum(self._keep([item]) for item in items)
            self._blocks.append((items[0],))
            return BLOCK_BYTES + 1
        self._blocks.append(zlib.compress(pickled, 1) if len(pickled) > BLOCK_BYTES // 16 else pickled)
        return len(pickled)


def sorted_by(items: Iterable[Item], key: Callable[[Item], Any]) -> Iterator[Item]:
    """As `sorted`, with only a few megabytes of them unpacked at a time."""
    rest = iter(items)
    if len(first := list(islice(rest, 3))) < 3:
        return iter(sorted(first, key=key))
    runs, run, last, is_in_order = [], Spool[Item](), key(first[0]), True
    for item in chain(first, rest):
        if run.bytes >= RUN_BYTES and (not is_in_order or key(item) < last):
            runs.append(run if is_in_order else Spool(sorted(run.drained(), key=key)))
            run, last, is_in_order = Spool(), key(item), True
        is_in_order = is_in_order and last <= (last := key(item))
        run.append(item)
    ending = run.drained() if is_in_order else sorted(run.drained(), key=key)
    return heapq.merge(*(one.drained() for one in runs), ending, key=key)


def _items_of(block: bytes | tuple[Item]) -> Iterator[Item]:
    """Only a spool's own pickles are loaded, and never a file's bytes."""
    if isinstance(block, tuple):
        yield block[0]
        return
    for item in pickle.loads(block if block.startswith(pickle.PROTO) else zlib.decompress(block)):
        give_way()
        yield item
