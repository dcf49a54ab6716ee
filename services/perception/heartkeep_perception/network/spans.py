"""From the token heads' scores to stretches of the message: its clauses worth keeping, and the marks within them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from heartkeep.network.labels import TOKEN_HEADS
from heartkeep.runtime.encoder import Vectors
from heartkeep.text.sentences import sentence_spans
from heartkeep.text.words import content_words, is_cjk
from heartkeep_perception.network.passes import Heard

KEEP_FROM = 0.12
"""A word counts for keeping its clause above this chance, and against it below."""
EDGE_COST = 3.0
"""In log odds, for each end of a clause within a sentence, so that one doubtful word neither makes nor splits one."""
NEW_CLAUSE = 0.8
SHORTEST_CLAUSE = 2
_EDGES = " \t\n,;:.!?-–—，。；：！？、"


@dataclass(frozen=True)
class Word:
    start: int
    end: int
    scores: dict[str, Vectors]


@dataclass(frozen=True)
class Mark:
    name: str
    start: int
    end: int


@dataclass(frozen=True)
class Clause:
    start: int
    end: int
    kind: str
    leans: float
    changes: float


def words_of(heard: Heard) -> list[Word]:
    """Pieces joined into words, so that none is cut in the middle. Each sign, and each Chinese piece, is one."""
    text = heard.text
    groups: list[tuple[int, int, list[dict[str, Vectors]]]] = []
    for window in heard.windows:
        for at, (start, end) in enumerate(window.segment.offsets):
            scores = {head: rows[at] for head, rows in window.tokens.items()}
            if groups and (start < groups[-1][1] or (start == groups[-1][1] and _runs_on(text, start))):
                groups[-1] = (groups[-1][0], end, [*groups[-1][2], scores])
            else:
                groups.append((start, end, [scores]))
    return [Word(start, end, _pooled(pieces)) for start, end, pieces in groups]


def _runs_on(text: str, at: int) -> bool:
    def is_letter(place: int) -> bool:
        return text[place : place + 1].isalnum() and not is_cjk(text[place])

    def is_joint(place: int) -> bool:
        return place > 0 and text[place : place + 1] in "'’-" and is_letter(place - 1) and is_letter(place + 1)

    return (is_letter(at - 1) and is_letter(at)) or is_joint(at) or is_joint(at - 1)


def _pooled(pieces: Sequence[dict[str, Vectors]]) -> dict[str, Vectors]:
    if len(pieces) == 1:
        return pieces[0]
    means = {head: np.mean([piece[head] for piece in pieces], axis=0) for head in pieces[0]}
    return means | {"opens": pieces[0]["opens"]}


def clauses_of(text: str, words: Sequence[Word]) -> list[Clause]:
    """None runs over the end of a sentence, so each can be forgotten alone. Exact words may."""
    found = []
    for sentence in _by_sentence(text, words):
        for part in _parts_kept(sentence):
            start, end = _trimmed(text, part[0].start, part[-1].end)
            kinds, leans, changes = (np.mean([w.scores[h] for w in part], axis=0) for h in ("kind", "leans", "changes"))
            if content_words(text[start:end]):
                kind = TOKEN_HEADS["kind"][1 + int(kinds[1:].argmax())]
                found.append(Clause(start, end, kind, float(leans[1]), float(changes[1])))
    return found


def _by_sentence(text: str, words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    ends, exact = {end for _, end in sentence_spans(text)}, TOKEN_HEADS["kind"].index("keep")
    start = 0
    for at, word in enumerate(words, 1):
        is_exact = all(one.scores["kind"].argmax() == exact for one in words[at - 1 : at + 1])
        if at == len(words) or (not is_exact and not ends.isdisjoint(range(word.start + 1, words[at].start + 1))):
            yield words[start:at]
            start = at


def _parts_kept(words: Sequence[Word]) -> Iterator[list[Word]]:
    for kept, run in groupby(zip(_kept(words), words, strict=True), key=lambda pair: pair[0]):
        yield from _parts([word for _, word in run]) if kept else ()


def _kept(words: Sequence[Word]) -> list[bool]:
    """The likeliest way to cut the words into runs, by Viterbi's algorithm. The sentence's own ends are free."""
    chances = np.clip([1 - word.scores["kind"][0] for word in words], 0.005, 0.98)
    gains = np.log(chances / (1 - chances)) - np.log(KEEP_FROM / (1 - KEEP_FROM))
    outside = inside = 0.0
    came_from: list[tuple[bool, bool]] = []
    for gain in gains.tolist():
        came_from.append((inside - EDGE_COST > outside, inside >= outside - EDGE_COST))
        outside, inside = max(outside, inside - EDGE_COST), max(inside, outside - EDGE_COST) + gain
    state, kept = inside > outside, []
    for before in reversed(came_from):
        kept.append(state)
        state = before[state]
    return kept[::-1]


def _parts(run: list[Word]) -> Iterator[list[Word]]:
    start = 0
    for at in range(SHORTEST_CLAUSE, len(run) - SHORTEST_CLAUSE + 1):
        if run[at].scores["opens"][1] >= NEW_CLAUSE and at - start >= SHORTEST_CLAUSE:
            yield run[start:at]
            start = at
    yield run[start:]


def marks_of(text: str, words: Sequence[Word]) -> list[Mark]:
    names = [TOKEN_HEADS["mark"][int(word.scores["mark"].argmax())] for word in words]
    marks = []
    for name, run in groupby(zip(names, words, strict=True), key=lambda pair: pair[0]):
        marked = [word for _, word in run]
        start, end = _trimmed(text, marked[0].start, marked[-1].end)
        if name != "none" and start < end:
            marks.append(Mark(name, start, end))
    return marks


def best_run(text: str, words: Sequence[Word], mark: str, floor: float) -> tuple[int, int] | None:
    """The one stretch that is likeliest to be that mark, where each word counts by its chance above `floor`."""
    column = TOKEN_HEADS["mark"].index(mark)
    best, found, total, first = 0.0, None, 0.0, 0
    for at, word in enumerate(words):
        if total <= 0:
            total, first = 0.0, at
        total += float(word.scores["mark"][column]) - floor
        if total > best:
            best, found = total, _trimmed(text, words[first].start, word.end)
    return found if found and found[0] < found[1] else None


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    said = text[start:end]
    start += len(said) - len(said.lstrip(_EDGES))
    return start, start + len(said.strip(_EDGES))
