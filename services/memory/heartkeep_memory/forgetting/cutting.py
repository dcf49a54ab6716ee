"""Taking stretches out of a text, and following a span through the change."""

import re
from collections.abc import Iterable, Sequence

from heartkeep.text.sentences import sentence_spans
from heartkeep.text.words import CJK, content_words

Range = tuple[int, int]

GAP = "[…]"

_LETTER = rf"[^\W_{CJK}]"
_LOOSE_ENDS = " \t\n.,;!?。，；！？"


def occurrences(words: str, text: str) -> list[Range]:
    """As whole words, in any letter case: "home" is not in "homework"."""
    if not words.strip():
        return []
    before = rf"(?<!{_LETTER})" if re.match(_LETTER, words) else ""
    after = rf"(?!{_LETTER})" if re.match(_LETTER, words[-1]) else ""
    pattern = before + r"\s+".join(map(re.escape, words.split())) + after
    return [found.span() for found in re.finditer(pattern, text, re.IGNORECASE)]


def sentences_with(words: Iterable[str], text: str) -> list[Range]:
    lowered = text.lower()
    found = [place for each in words if each.lower() in lowered for place in occurrences(each, text)]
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
