"""Answers to a question about no one thing: what is known of the user, or what a talk was about."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from heartkeep_memory.retrieval.corpus import NONE, Corpus, Rows
from heartkeep_memory.retrieval.query import Query
from heartkeep_memory.retrieval.ranking import in_period

_FIRST_KINDS = ("me", "name", "home", "work", "job", "person", "like", "goal")


def about_them(newest_facts: Sequence[Any]) -> list[Any]:
    """The latest of each kind before the second of any, and the plainest kinds first."""
    seen: Counter[str] = Counter()
    places = {}
    facts = [card for card in newest_facts if card.status == "current" and card.by_user and not card.exact_value]
    for card in facts:
        kind = _FIRST_KINDS.index(card.attribute) if card.attribute in _FIRST_KINDS else len(_FIRST_KINDS)
        places[card.id] = seen[card.attribute], kind
        seen[card.attribute] += 1
    return sorted(facts, key=lambda card: places[card.id])


def last_talk(corpus: Corpus, query: Query, session_id: str) -> Rows:
    """What mattered most in the period that the question names, or else in the last session."""
    usable = ~corpus["superseded"] & (corpus["said_at"] <= query.at.timestamp())
    if query.period:
        among = usable & (in_period(corpus, query, told_within=0) == 1)
    else:
        before = usable & (corpus["session"] != corpus.sessions.get(session_id, NONE))
        earlier = before if before.any() else usable
        among = earlier & (corpus["session"] == corpus["session"][np.argmax(corpus["said_at"] * earlier)])
    rows = np.flatnonzero(among)
    return rows[np.argsort(-corpus["importance"][rows], kind="stable")]
