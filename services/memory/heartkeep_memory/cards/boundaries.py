"""Subjects to leave alone and techniques to stop. A `row` is a `StoredCard`, or a row with the same attributes."""

from collections.abc import Sequence
from typing import Any, get_args

from heartkeep.contracts.cues import LEAVE, STOP, Boundaries, Technique
from heartkeep.contracts.vocabulary import HIGH_SENSITIVITY

BOUNDARIES = (LEAVE, STOP)
MOST_BOUNDARIES = 50
MOST_WISHES = 10


def stated(rows: Sequence[Any]) -> Boundaries:
    """`rows` are boundary cards, newest first. Wishes go to a chat model, so none is highly sensitive."""
    stopped = {row.value for row in rows if row.attribute == STOP}
    return Boundaries(
        techniques=[technique for technique in get_args(Technique) if technique in stopped],
        wishes=list(dict.fromkeys(row.text for row in rows if row.sensitivity < HIGH_SENSITIVITY))[:MOST_WISHES],
        has_subjects=any(row.attribute == LEAVE for row in rows),
    )
