"""What a request to forget is about: which cards, which messages, and which stretches of messages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from heartkeep_memory.forgetting.cutting import Range
from heartkeep_memory.forgetting.user_texts import Holdings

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


def last_said(held: Holdings, latest: Sequence[LateTurn], session_id: str) -> Matter:
    """What "that" is: what an opener has just raised, or else the latest message that said anything.

    `latest` are the last `LOOKED_BACK` turns, newest first.
    """
    if raised := _raised_by_opener(held, latest[0] if latest else None, session_id):
        return Matter(raised)
    passed: list[str] = []
    for turn in latest:
        message = held.messages[turn.id]
        if not message.text or turn.session_id != latest[0].session_id:
            break
        passed.append(turn.id)
        answered = message.used_ids if turn.strategy == "direct_answer" and not message.saved_ids else []
        if message.saved_ids or answered or not turn.kept:
            return Matter(frozenset([*passed, *answered]))
    return Matter(frozenset(passed[:1]))


def _raised_by_opener(held: Holdings, last: LateTurn | None, session_id: str) -> frozenset[str]:
    if last and last.session_id == session_id:
        return frozenset()
    latest = max((card.last_used_at for card in held.cards.values() if card.last_used_at), default=None)
    if latest is None or (last and latest <= last.at):
        return frozenset()
    return frozenset(card.id for card in held.cards.values() if card.last_used_at == latest)
