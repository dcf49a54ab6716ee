"""One user's cards as arrays. It holds hashes of their words, never the words."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from heartkeep.contracts.vocabulary import CATEGORIES, EMOTIONS
from heartkeep.runtime.encoder import Vectors
from heartkeep_memory.retrieval.index import point_of
from heartkeep_memory.retrieval.terms import FIRST_PERSON, asking_share, characters, proper_names, terms_of, words
from heartkeep_memory.retrieval.vague_words import FILLER_TERMS, TIME_TERMS
from heartkeep_memory.storage.records import summary_id

Rows = NDArray[np.intp]
Scores = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]

NONE = -1
SOOTHING_TYPES = ("coping_strategy", "grounding_phrase")
# A new user's mean vector is little more than their few cards, so it is drawn towards zero.
MEAN_PRIOR_CARDS = 20

COLUMNS_READ = (
    *("id", "user_id", "position", "session_id", "origins", "speaker", "kind", "type", "text", "quote", "subject"),
    *("status", "resolved", "topic", "importance", "emotion", "said_at", "event_date", "indexed", "encoder", "vector"),
)
_FROM_TEXT = {"length": "f4", "content": "f4", "first_person": "?", "asking": "f4", "dated": "?"}
_LINKS = {"session": "i4", "speaker": "i4", "before": "i4", "after": "i4"}
_FROM_ORIGIN = {"drawn": "?", "topic_only": "?"}
_FROM_STATE = {
    "superseded": "?",
    "archived": "?",
    "summary": "?",
    "coping": "?",
    "soothing": "?",
    "resolved": "?",
    "topic": "i1",
    "importance": "f4",
    "valence": "f4",
    "said_at": "f8",
    "event_day": "i4",
}


@dataclass(frozen=True)
class Analysis:
    """What ranking needs from a card's text. Slow enough to be made off the event loop."""

    terms: frozenset[int]
    names: frozenset[int]
    traits: dict[str, float]


def wording(row: Any) -> str:
    """A card's text, the user's own words where they differ, and a summary's theme."""
    theme = row.subject if row.kind == "session_summary" else None
    return " ".join(dict.fromkeys(filter(None, (row.text, row.quote, theme))))


def analyse(row: Any) -> Analysis:
    said = words(wording(row))
    found = terms_of(said)
    traits = {
        "length": len(found),
        "content": len(set(found) - FILLER_TERMS),
        "first_person": not FIRST_PERSON.isdisjoint(said),
        "asking": asking_share(row.text),
        "dated": not TIME_TERMS.isdisjoint(found),
    }
    hashed = frozenset(map(hash, [*found, *characters(said)]))
    return Analysis(hashed, frozenset(map(hash, proper_names(row.text))), traits)


class Corpus:
    """A row never moves. That of a deleted card is emptied, and is filled again if the card was only reworded."""

    def __init__(self, user_id: str, dimensions: int) -> None:
        self.user_id = user_id
        self.ids: list[str] = []
        self.origins: list[tuple[str, ...]] = []
        self.row_of_id: dict[str, int] = {}
        self.row_of_point: dict[int, int] = {}
        self.unindexed: set[int] = set()
        self.vacant: dict[str, int] = {}
        self.sessions: dict[str, int] = {}
        self.speakers: dict[tuple[int, ...], int] = {}
        self._postings: defaultdict[int, array[int]] = defaultdict(lambda: array("i"))
        self._terms: dict[int, array[int]] = {}
        self._as_name: Counter[int] = Counter()
        self._last_in_session: dict[int, int] = {}
        self._vector_sum = np.zeros(dimensions, np.float64)
        self._summed = 0
        self._columns: dict[str, NDArray[Any]] = {
            **{name: np.zeros(0, kind) for name, kind in (_FROM_TEXT | _LINKS | _FROM_ORIGIN | _FROM_STATE).items()},
            "emotion": np.zeros((0, len(EMOTIONS)), np.float32),
            "vector": np.zeros((0, dimensions), np.float32),
        }

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self._columns[column][: len(self.ids)]

    def mean(self, *, exact: bool) -> Vectors:
        """Of what was said: cards that were made from it would count it twice."""
        count = max(self._summed, MEAN_PRIOR_CARDS) if exact else self._summed + MEAN_PRIOR_CARDS
        return (self._vector_sum / count).astype(np.float32)

    def rows_with(self, term: str) -> Rows:
        return np.array(self._postings.get(hash(term), ()), np.intp)

    def frequency(self, term: str) -> int:
        return len(self._postings.get(hash(term), ()))

    def is_name(self, term: str) -> bool:
        """Whether the user usually writes it with a capital."""
        return 2 * self._as_name[hash(term)] >= max(1, self.frequency(term))

    def rows_of(self, card_ids: Iterable[str]) -> Rows:
        return np.array([self.row_of_id[card_id] for card_id in card_ids if card_id in self.row_of_id], np.intp)

    def add(self, row: Any, analysis: Analysis, vector: Vectors) -> None:
        """`row` has the `COLUMNS_READ` of the `cards` table. Cards must come in order of position."""
        at, links = self.vacant.pop(row.id, len(self)), {}
        if at == len(self):
            self._make_room(at + 1)
            self.ids.append(row.id)
            self.origins.append(())
            links = self._link(at, row)
        self.row_of_id[row.id] = self.row_of_point[point_of(self.user_id, row.id)] = at
        self._terms[at] = array("q", analysis.terms)
        for term in analysis.terms:
            self._postings[term].append(at)
        self._as_name.update(analysis.names)
        made = _how_made(row)
        if not any(made.values()):
            self._vector_sum += vector
            self._summed += 1
        self._set(at, {**analysis.traits, **made, **links, "vector": vector})
        self.restate(row)

    def vacate(self, card_id: str) -> None:
        at = self.vacant[card_id] = self.row_of_id.pop(card_id)
        del self.row_of_point[point_of(self.user_id, card_id)]
        self.unindexed.discard(at)
        if not (self["drawn"][at] or self["topic_only"][at]):
            self._vector_sum -= self["vector"][at]
            self._summed -= 1
        for term in self._terms.pop(at):
            self._postings[term].remove(at)
            if not self._postings[term]:
                del self._postings[term], self._as_name[term]
        self._set(at, dict.fromkeys(self._columns.keys() - _LINKS.keys(), 0) | {"superseded": True, "event_day": NONE})

    def occupied(self, rows: Rows) -> Rows:
        return np.setdiff1d(rows, list(self.vacant.values())) if self.vacant else rows

    def restate(self, row: Any) -> None:
        at = self.row_of_id[row.id]
        self.origins[at] = (row.id,) if row.kind == "session_summary" else (row.id, *row.origins)
        (self.unindexed.discard if row.indexed else self.unindexed.add)(at)
        emotion, kind = row.emotion, row.type
        state = {
            "superseded": row.status == "superseded",
            "archived": row.status == "archived",
            "summary": row.kind == "session_summary",
            "coping": kind == "coping_strategy",
            "soothing": kind in SOOTHING_TYPES,
            "resolved": row.resolved,
            "topic": CATEGORIES.index(row.topic),
            "importance": row.importance,
            "valence": emotion["valence"],
            "emotion": [emotion["distribution"].get(name, 0) for name in EMOTIONS],
            "said_at": row.said_at.timestamp(),
            "event_day": row.event_date.toordinal() if row.event_date else NONE,
        }
        self._set(at, state)

    def _link(self, at: int, row: Any) -> dict[str, int]:
        session = self.sessions.setdefault(row.session_id or row.id, len(self.sessions))
        name = name_key(words(row.speaker or ""))
        speaker = self.speakers.setdefault(name, len(self.speakers)) if name else NONE
        before = NONE
        if row.kind == "episode":
            before = self._last_in_session.get(session, NONE)
            self._last_in_session[session] = at
            if before != NONE:
                self._columns["after"][before] = at
        return {"session": session, "speaker": speaker, "before": before, "after": NONE}

    def _set(self, at: int, values: dict[str, Any]) -> None:
        for name, value in values.items():
            self._columns[name][at] = value

    def _make_room(self, rows: int) -> None:
        if rows > len(self._columns["vector"]):
            room = math.ceil(rows * 1.25) + 8
            for name, column in self._columns.items():
                self._columns[name] = np.zeros((room, *column.shape[1:]), column.dtype)
                self._columns[name][: len(column)] = column


def _how_made(row: Any) -> dict[str, bool]:
    """Whether it was drawn from a message, or is Heartkeep's own summary, which names topics and quotes nothing."""
    if row.kind == "session_summary":
        return {"drawn": False, "topic_only": row.id == summary_id(row.user_id, row.session_id)}
    return {"drawn": any(origin != row.id for origin in row.origins), "topic_only": False}


def name_key(name: Sequence[str]) -> tuple[int, ...]:
    return tuple(map(hash, name))


def best(scores: Scores, limit: int) -> Rows:
    """Where the highest positive scores are, in no order."""
    positive = np.flatnonzero(scores > 0)
    return positive if len(positive) <= limit else positive[np.argpartition(-scores[positive], limit)[:limit]]
