"""Cuts a message into clauses, and tells what the user asserts from what they quote, ask, suppose or report."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from heartkeep.text.sentences import STOPS, sentence_spans
from heartkeep.text.words import any_of, fold, listed

Span = tuple[int, int]
QUOTED = "\ufffc"
"""Stands in for each character of quoted text."""
UNREAL = re.compile(
    r"\b(?:(?:want|like|love|going|plan|hope|need) to|wanna|gonna|would|could|should|might|will)\b|'(?:d|ll)\b"
)
"""After one of these, "and live in Spain" is only a wish."""

_QUOTATION = re.compile(
    r'"[^"]{1,600}"|[“„][^“”„]{1,600}[”“"]|«[^«»]{1,600}»|「[^「」]{1,600}」'
    r"|(?<![\w'’])['‘](?=\w)(?!(?:em|til|cause|\d\ds)\b)(?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,300}(?<! )['’](?!\w)"
)
_PASTED = re.compile(r"^ {0,4}>.*|```[^`]*```", re.MULTILINE)
_NEW_SUBJECT = r"(?:i|im|ive|my|our|we|he|she|hes|shes|his|her name|it|its|they|that's|now|please|what|whats|can you)\b"
_CLAUSE_END = re.compile(
    rf"(?:(?<!^remember)[,;]| [-–—]|—) ?(?:(?:and|but|so) )?(?={_NEW_SUBJECT})(?!my \w+, (?:is|has|was)\b)|[;，；] ?"
    r"|, ?(?=(?:forget|delete|erase|remember|do you|could you|who|where|when is)\b)"
    rf"|(?<={QUOTED}) (?:[-–] )?(?=(?:please|can you|could you|remember|don'?t forget|i want you)\b)"
    rf"| (?:and|but|so|because|cause|cuz|though|although) (?=(?:honestly |actually |tbh )?{_NEW_SUBJECT})"
    r"(?!(?<=and )i(?: just| have)* (?:broke up|broken up|split up|got divorced))"
)
_ASKS = re.compile(
    r"(?:(?:what|where|when|who|why|how|which)(?:'?s| (?:is|are|was|do|does|did|can|should|would|will))"
    r"|(?:do|does|did|is|are|was|were|am|can|could|should|would|will|have|has) (?:i|you|u|my|we|he|she|it|they))\b"
)
_SUPPOSES = listed("""
    if unless suppose supposing imagine imagined imagining pretend pretending hypothetically wish wished whether
    let's_say lets_say dreamt dreamed in_my_dream in_a_dream had_a_dream roleplay role_play in_my_story in_my_novel
    in_the_game as_though not_true not_like lied for_example
""")
_REPORTS = listed("""
    asked_me she_asked he_asked said says saying thinks claims claimed wrote writes texted told_me tells_me telling_me
    told_him told_her told_them told_myself tell_myself telling_myself told_everyone tell_people assumes assumed
    believes insists heard people_think they_think thought was_like
""")
_DISOWNS = re.compile(rf"\b{any_of(_SUPPOSES | _REPORTS)}\b")
_HARMLESS = re.compile(
    r"\b(?:like|as) i said\b|\bthat (?:being )?said\b"
    r"|\bi(?: (?:shouldn'?t|should not) have| never)? said (?:that|too)\b"
    r"|\bif (?:i'?m honest|that helps|possible|you (?:can|could|would|don'?t mind))\b|\bsecond thought"
    r"|\b(?:stop|quit|you keep|you'?re always|you'?re) telling me\b"
)
_TAKEN_BACK = re.compile(r"\b(?:just kidding|only joking|just joking|jk)\b")
_LONGEST_CLAUSE = 400


@dataclass(frozen=True)
class Clause:
    start: int
    folded: str
    """In lower case, with quoted text blanked out."""
    asks: bool
    asserted_until: int
    """How much of the clause comes before any word that supposes or reports."""
    disowned: bool
    """The whole clause is inside a supposition, a report or a joke."""
    sentence: int
    """Where its sentence starts."""

    @property
    def end(self) -> int:
        return self.start + len(self.folded)

    def asserts(self, position: int) -> bool:
        return not self.asks and position < self.asserted_until


def quotations(text: str) -> list[Span]:
    """Each quotation, with its marks. An apostrophe neither opens nor closes one."""
    return [found.span() for found in _QUOTATION.finditer(text)]


def clauses(text: str) -> list[Clause]:
    own = _QUOTATION.sub(_blank, _PASTED.sub(_blank, text))
    folded = fold(own)
    found: list[Clause] = []
    for start, stop in sentence_spans(own):
        end = start + len(folded[start:stop].rstrip(f"{STOPS} "))
        mark = folded[end:stop]
        joking = _TAKEN_BACK.search(folded, start, end + 20) is not None
        found.extend(_clauses_of(folded, start, end, "?" in mark or "？" in mark, disowned=joking))
    return found


def _clauses_of(folded: str, first: int, last: int, questioned: bool, *, disowned: bool) -> Iterator[Clause]:
    pieces = list(_pieces(folded, first, last))
    asked = False
    for start, end, joint in pieces:
        words = folded[start : min(end, start + _LONGEST_CLAUSE)]
        asked = asked or _ASKS.match(words) is not None
        doubt = _DISOWNS.search(_HARMLESS.sub(_blank, words))
        until = 0 if disowned else doubt.start() if doubt else len(words)
        yield Clause(start, words, asked or (questioned and end == pieces[-1][1]), until, disowned, first)
        runs_on = doubt is not None and not (doubt[0] in _REPORTS and QUOTED in words)
        disowned = (disowned or runs_on) and "but" not in joint


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    """A sentence's clauses without their outer spaces, each with the joint that ends it."""
    cuts = [(cut.start(), cut.end(), cut[0]) for cut in _CLAUSE_END.finditer(text, start, end)]
    for stop, resume, mark in [*cuts, (end, end, "")]:
        piece = text[start:stop]
        if piece.strip():
            yield stop - len(piece.lstrip()), start + len(piece.rstrip()), mark
        start = resume


def _blank(found: re.Match[str]) -> str:
    return QUOTED * len(found[0])
