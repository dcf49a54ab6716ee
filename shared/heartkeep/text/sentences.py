"""Where sentences end. Chat is often all in lower case, so a missing capital rarely counts against an ending."""

import re
from collections.abc import Iterator
from itertools import pairwise

STOPS = ".!?…。！？"

_ENDING = re.compile(
    r"""
    # Not inside a run of stops, which keeps the search linear, nor inside "[…]", which stands for forgotten words.
    (?<![.!?…\[]) (?P<stops>[.!?…]++)
    (?:
        (?P<closers>(?:\s»|["”“’'»«)\]*_])*) (?:\s++|\Z)
        # The space was left out: "tired.Nobody", "tired.i cried".
        | (?=(?i:i|my)[ '’]) | (?<=[a-z]{2}.)(?=[A-Z][a-z])
    )
    | [。！？][。！？.!?…]*+ [”’」』）》)]*+ \s*+
    | [\n\r\v\f\x85\u2028\u2029] \s*+
    """,
    re.VERBOSE,
)
# In capitals these are other things: "I have MS."
_LEADS_ON = re.compile(
    r"\b(?:[Dd]ra?|[Mm](?:rs?|s|x|me|lle|t)|[Pp]rof|[Ss](?:t|r|ra|rta)|vs|bzw|[Ee]\.g|[Ii]\.e|z\.B)\Z"
)
_INITIALS = re.compile(r"(?<![\w.])(?:[^\W\d_]\.){1,3}[^\W\d_]\Z")
_LONGEST_ABBREVIATION = 7


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Each sentence with its closing punctuation, and without the space around it."""
    spans = []
    for start, end in pairwise([0, *_cuts(text), len(text)]):
        piece = text[start:end]
        if words := piece.lstrip():
            spans.append((end - len(words), start + len(piece.rstrip())))
    return spans


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def split_sentences(text: str) -> list[str]:
    """Pieces that join to `text`: each sentence with the space after it."""
    return [text[start:end] for start, end in pairwise([0, *_cuts(text), len(text)]) if start < end]


def finished_sentences(text: str) -> tuple[list[str], str]:
    """Of a text that is still arriving: the pieces that nothing more can change, and the rest."""
    *finished, rest = split_sentences(text) or [""]
    return finished, rest


def _cuts(text: str) -> Iterator[int]:
    """Where each sentence but the first starts."""
    for ending in _ENDING.finditer(text, len(text) - len(text.lstrip())):
        if ending.end() < len(text) and not _goes_on(text, ending):
            yield ending.end()


def _goes_on(text: str, ending: re.Match[str]) -> bool:
    if not ending["stops"] or len(f"{ending[0]}.".splitlines()) > 1:
        return False
    lower_case_follows = text[ending.end()].islower()
    if ending["closers"]:
        return lower_case_follows and ending["stops"][-1] in "!?"  # "Why?" she asked.
    if ending["stops"] != ".":
        return False
    word = max(0, ending.start() - _LONGEST_ABBREVIATION), ending.start()
    return bool(_LEADS_ON.search(text, *word) or (lower_case_follows and _INITIALS.search(text, *word)))
