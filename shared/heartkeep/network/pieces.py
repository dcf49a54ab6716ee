"""Texts as the network takes them, in training and in the product alike."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

START, END = 0, 2
WINDOW_PIECES = 62
REACH = 3
"""How many segments back the network looks."""
HIDDEN = REACH + 1
_STOPS = frozenset(".!?。！？…\n")
_PAUSES = frozenset(",;，；、")

Indexes = NDArray[np.int64]


@dataclass(frozen=True)
class Segment:
    """A message, or one window of a long one."""

    pieces: tuple[int, ...]
    offsets: tuple[tuple[int, int], ...]
    """Where each piece lies in the whole text."""
    from_companion: bool = False

    def __len__(self) -> int:
        return len(self.pieces) + 2

    def last(self, count: int) -> "Segment":
        return Segment(self.pieces[-count:], self.offsets[-count:], self.from_companion)


def segments(tokenizer: Tokenizer, text: str, *, from_companion: bool = False) -> list[Segment]:
    """At least one, each ending at a sentence where it can."""
    lowered = text.lower()
    # The vocabulary spells shouted words letter by letter.
    read = lowered if text.isupper() and len(lowered) == len(text) else text
    encoded = tokenizer.encode(read, add_special_tokens=False)
    pieces, offsets = encoded.ids, encoded.offsets
    found: list[Segment] = []
    start = 0
    while start < len(pieces) or not found:
        end = _window_end(text, offsets, start)
        found.append(Segment(tuple(pieces[start:end]), tuple(offsets[start:end]), from_companion))
        start = end
    return found


def _window_end(text: str, offsets: Sequence[tuple[int, int]], start: int) -> int:
    limit = start + WINDOW_PIECES
    if limit >= len(offsets):
        return len(offsets)

    def firmness(end: int) -> int:
        around = text[max(offsets[end - 1][1] - 1, 0) : offsets[end][0] + 1]
        last, gap = around[:1], around[1:]
        return 3 if last in _STOPS or "\n" in gap else 2 if last in _PAUSES else int(" " in gap)

    return max(range(limit, start + WINDOW_PIECES // 3, -1), key=firmness)


def lay_out(threads: Sequence[Sequence[Segment]]) -> dict[str, Indexes]:
    """One row of input. A segment sees itself and those just before it in its thread, and nothing of other threads."""
    flat = [segment for thread in threads for segment in thread]
    sizes = [len(segment) for segment in flat]
    places = [place + number * HIDDEN for place, number in enumerate(n for n, t in enumerate(threads) for _ in t)]
    place = np.repeat(places, sizes)
    back = place[:, None] - place[None, :]
    return {
        "pieces": np.array([piece for segment in flat for piece in (START, *segment.pieces, END)], np.int64),
        "positions": np.concatenate([np.arange(size, dtype=np.int64) for size in sizes]),
        "speakers": np.repeat([int(segment.from_companion) for segment in flat], sizes).astype(np.int64),
        "distances": np.where((back < 0) | (back > REACH), HIDDEN, back).astype(np.int64),
    }
