"""Taking stretches out of a text, and following a span through the change."""

from collections.abc import Iterable, Sequence

from heartkeep.text.sentences import sentence_spans
from heartkeep.text.words import content_words, fold, is_cjk

Range = tuple[int, int]

GAP = "[…]"

_LOOSE_ENDS = " \t\n.,;!?。，；！？"


def occurrences(words: str, text: str) -> list[Range]:
    """As whole words, in any letter case: "home" is not in "homework"."""
    sought, found = fold(words.strip()), []
    searched = fold(text) if sought else ""
    start = searched.find(sought) if sought else -1
    while start >= 0:
        end = start + len(sought)
        if not (_joined(searched[start - 1 : start], sought[0]) or _joined(sought[-1], searched[end : end + 1])):
            found.append((start, end))
        start = searched.find(sought, end)
    return found


def _joined(one: str, other: str) -> bool:
    return one.isalnum() and other.isalnum() and not is_cjk(one + other)


def sentences_with(words: Iterable[str], text: str) -> list[Range]:
    folded = fold(text)
    found = [place for each in words if fold(each) in folded for place in occurrences(each, text)]
    return [sentence for sentence in sentence_spans(text) if overlaps(sentence, found)] if found else []


def overlaps(one: Range, others: Iterable[Range]) -> bool:
    return any(start < one[1] and one[0] < end for start, end in others)


def without(ranges: Iterable[Range], spared: Iterable[Range]) -> list[Range]:
    left = list(ranges)
    for first, last in spared:
        pieces = (piece for start, end in left for piece in ((start, min(end, first)), (max(start, last), end)))
        left = [(start, end) for start, end in pieces if start < end]
    return left


def tidied(text: str, ranges: Iterable[Range]) -> list[Range]:
    """In order, with neighbours joined, and without those that would take nothing but punctuation."""
    joined: list[Range] = []
    for start, end in sorted(ranges):
        piece = text[start:end]
        if not piece.strip(_LOOSE_ENDS):
            continue
        start, end = start + len(piece) - len(piece.lstrip(_LOOSE_ENDS)), start + len(piece.rstrip())
        if joined and not text[joined[-1][1] : start].strip(_LOOSE_ENDS):
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return joined


def cut(text: str, ranges: Sequence[Range]) -> str:
    """`ranges` must be tidied."""
    for start, end in reversed(ranges):
        text = text[:start] + GAP + text[end:]
    return text


def moved(span: Range, ranges: Sequence[Range]) -> Range:
    """Where a span lies once `ranges` are cut."""

    def place(position: int, past_the_gap: bool) -> int:
        shift = 0
        for start, end in ranges:
            if start < position < end:
                return start + shift + len(GAP) * past_the_gap
            shift += len(GAP) - (end - start) if end <= position else 0
        return position + shift

    return place(span[0], False), place(span[1], True)


def says_something(text: str) -> bool:
    return bool(content_words(text))
