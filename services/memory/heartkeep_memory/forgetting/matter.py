"""What a request to forget is about: which cards, which messages, and which stretches of messages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from heartkeep_memory.forgetting.cutting import Range
from heartkeep_memory.forgetting.holdings import Holdings

LOOKED_BACK = 3


@dataclass(frozen=True)
class Matter:
    ids: frozenset[str] = frozenset()
    """Cards and messages that go whole."""
    cuts: Mapping[str, Sequence[Range]] = field(default_factory=dict)
    named_as: tuple[str, ...] = ()
    """The words by which the user named it."""
    rewording: tuple[str, str] | None = None
    """A card that stays, and the text that it is to have."""
    kept: str = ""
    """All that the reworded card will say, none of which is to be forgotten."""


class LateTurn(NamedTuple):
    id: str
    session_id: str
    at: datetime
    strategy: str
    kept: bool


def last_said(held: Holdings, latest: Sequence[LateTurn]) -> Matter:
    """What "that" is, unless an opener has just raised something: the latest message that said anything.

    `latest` are the last `LOOKED_BACK` turns, newest first.
    """
    passed: list[str] = []
    for turn in latest:
        message = held.messages.get(turn.id)
        if not (message and message.text) or turn.session_id != latest[0].session_id:
            break
        passed.append(turn.id)
        answered = message.used_ids if turn.strategy == "direct_answer" and not message.saved_ids else []
        if message.saved_ids or answered or not turn.kept:
            return Matter(frozenset([*passed, *answered]))
    return Matter(frozenset(passed[:1]))
