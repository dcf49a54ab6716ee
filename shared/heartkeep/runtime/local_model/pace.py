"""How fast the model runs here, and what follows for a call."""

from collections.abc import Sequence
from dataclasses import dataclass

LEEWAY = 3
"""A call may take this many times what is expected, since any other busy program slows the model."""
GRACE_SECONDS = 15
FEWEST_READ = 16
FEWEST_WRITTEN = 4


@dataclass(frozen=True)
class Effort:
    tokens: int = 0
    seconds: float = 0


@dataclass(frozen=True)
class Pace:
    """Tokens a second."""

    reads: float
    writes: float

    def seconds(self, unread: int, written: float) -> float:
        return unread / self.reads + written / self.writes

    def deadline(self, unread: int, most_written: int) -> float:
        return GRACE_SECONDS + LEEWAY * self.seconds(unread, most_written)

    def after(self, reading: Effort, writing: Effort) -> "Pace":
        """Half way to what a call measured. A few tokens measure only overhead."""
        return Pace(_towards(self.reads, reading, FEWEST_READ), _towards(self.writes, writing, FEWEST_WRITTEN))

    def halved(self) -> "Pace":
        return Pace(self.reads / 2, self.writes / 2)


def _towards(rate: float, effort: Effort, fewest: int) -> float:
    return (rate + effort.tokens / effort.seconds) / 2 if effort.tokens >= fewest and effort.seconds else rate


def unread(prompt: Sequence[int], cached: Sequence[int]) -> int:
    """The tokens of `prompt` after the start that it shares with `cached`."""
    differing = (place for place, (one, other) in enumerate(zip(prompt, cached, strict=False)) if one != other)
    return len(prompt) - next(differing, min(len(prompt), len(cached)))
