"""Runs the network over a message: with those before it, and a long one in several passes."""

from collections.abc import Sequence
from dataclasses import dataclass

from heartkeep.contracts.cues import Earlier
from heartkeep.network.pieces import Segment
from heartkeep.network.reading import Network, Scored, Shares
from heartkeep.text.sentences import sentences

SURE = 0.5
EARLIER_MESSAGES = 2
EARLIER_PIECES = 20
"""Of all the earlier messages together, since each piece costs as much to read as one of the message's own."""
FRAGMENT_PIECES = 4
EARLIER_CHARACTERS = 200
ANSWER_PIECES = 16
"""Only a message this short is read after the companion's question. A longer one speaks for itself."""
WINDOWS_A_PASS = 2
FIRST_WINDOWS, LAST_WINDOWS = 72, 24
"""All of the longest English message. Of denser text the middle is left to the phrase screen, to keep the deadline."""


@dataclass(frozen=True)
class Heard:
    """A message with the network's scores, a window at a time."""

    text: str
    windows: Sequence[Scored]

    def overall(self, head: str) -> Shares:
        """One felt sentence outweighs pages of plain ones."""
        weights = [(1 - window.message["polarity"]["neutral"]) ** 6 + 1e-9 for window in self.windows]
        return {
            name: sum(weight * window.message[head][name] for weight, window in zip(weights, self.windows, strict=True))
            / sum(weights)
            for name in self.windows[0].message[head]
        }

    def plainest(self, head: str) -> Shares:
        """Of the window that is least likely to have the head's default."""
        return min((window.message[head] for window in self.windows), key=lambda shares: next(iter(shares.values())))

    def closing(self, head: str) -> Shares:
        return self.windows[-1].message[head]

    def chance(self, flag: str) -> float:
        return self.plainest(flag)["present"]


def hear(network: Network, text: str, before: Sequence[Earlier] = ()) -> Heard:
    segments = network.segments(text)
    segments = segments[:FIRST_WINDOWS] + segments[FIRST_WINDOWS:][-LAST_WINDOWS:]
    context = _context(network, before, sum(len(segment.pieces) for segment in segments))
    windows: list[Scored] = []
    known: dict[tuple[tuple[int, ...], ...], list[Scored]] = {}
    for start in range(0, len(segments), WINDOWS_A_PASS):
        part = segments[start : start + WINDOWS_A_PASS]
        words = tuple(segment.pieces for segment in part)
        if words not in known:
            known[words] = network.read(part, context)
        windows += [
            Scored(segment, one.message, one.tokens, one.meaning)
            for segment, one in zip(part, known[words], strict=True)
        ]
        context = [part[-1].last(EARLIER_PIECES)]
    return Heard(text, windows)


def likeliest(shares: Shares, sure: float = 0.0) -> str | None:
    """None if that is "none", or is less likely than `sure`."""
    name = max(shares, key=shares.__getitem__)
    return name if name != "none" and shares[name] >= sure else None


def _context(network: Network, before: Sequence[Earlier], pieces: int) -> list[Segment]:
    own = [earlier.text for earlier in before if not earlier.from_companion and earlier.text.strip()]
    context: list[Segment] = []
    for text in reversed(own[-EARLIER_MESSAGES:]):
        if (room := EARLIER_PIECES - sum(len(segment.pieces) for segment in context)) >= FRAGMENT_PIECES:
            context.insert(0, network.segments(text[-EARLIER_CHARACTERS:])[-1].last(room))
    if before and before[-1].from_companion and pieces <= ANSWER_PIECES and (question := _question_in(before[-1].text)):
        context.append(network.segments(question[-EARLIER_CHARACTERS:], from_companion=True)[-1].last(EARLIER_PIECES))
    return context


def _question_in(reply: str) -> str | None:
    return next(
        (one for one in reversed(sentences(reply[-2 * EARLIER_CHARACTERS :])) if one.endswith(("?", "？"))), None
    )
