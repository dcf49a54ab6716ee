"""A text as clauses: what each one says, of whom, and whether it is meant as plain fact."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, pairwise, takewhile
from typing import Literal, NamedTuple

from heartkeep.text.dates.languages import in_english
from heartkeep.text.sentences import sentence_spans
from heartkeep.text.stems import stems
from heartkeep.text.words import fold, is_cjk, unaccented, words
from heartkeep_memory.consolidation import vocabulary as known
from heartkeep_memory.forgetting.cutting import GAP, Range

MOSTLY = 0.75

_PAUSES = ",;:()—，；：、"
_MARKED = known.NEGATIONS | known.HEDGES | known.PAST | known.ENDINGS


class Stance(NamedTuple):
    denies: bool
    hedges: bool
    is_past: bool
    has_ended: bool


class Word(NamedTuple):
    folded: str
    stem: str
    """Empty for grammar."""
    is_name: bool
    """Or a number. A capital that opens a sentence shows nothing."""


@dataclass(frozen=True)
class Clause:
    span: Range
    sentence: int
    words: Sequence[Word]
    asks: bool
    is_conditional: bool

    @cached_property
    def said(self) -> frozenset[str]:
        return frozenset(word.folded for word in self.words)

    @cached_property
    def stems(self) -> list[str]:
        return [word.stem for word in self.words if word.stem]

    @cached_property
    def stance(self) -> Stance:
        hedges = self.is_conditional or self.has(known.HEDGES)
        return Stance(any(map(_denies, self.said)), hedges, self.has(known.PAST), self.has(known.ENDINGS))

    @cached_property
    def head(self) -> set[str]:
        """The stems that come before any "not", "might" or "was", and so are out of its reach."""
        plain = takewhile(lambda word: word.folded not in _MARKED and not _denies(word.folded), self.words)
        return {word.stem for word in plain if word.stem}

    @cached_property
    def opening(self) -> list[str]:
        """Its first words of substance: whom it is about, or what the speaker does."""
        skipped = known.PADDING | known.DATES
        run = takewhile(lambda word: word.stem, dropwhile(lambda word: _is_idle(word, skipped), self.words))
        kept = (word for place, word in enumerate(run) if not (place and (word.is_name or word.folded in skipped)))
        return [word.stem for word in kept]

    @cached_property
    def owner(self) -> Literal["speaker", "theirs", "other"] | None:
        """By its first "I", "my" or "she"."""
        for word, following in pairwise([*self.words, Word("", "", False)]):
            if word.folded in known.SPEAKER or (
                word.folded == "我" and not following.stem and following.folded != "的"
            ):
                return "speaker"
            if word.folded in known.POSSESSIVES:
                return "theirs"
            if word.folded in known.OTHERS:
                return "other"
        return None

    def has(self, listed: frozenset[str]) -> bool:
        return not listed.isdisjoint(self.said)


class Wording:
    def __init__(self, text: str) -> None:
        self.text = text
        self.clauses = list(_clauses(text))
        self.words = [word for clause in self.clauses for word in clause.words]
        self.stems = list(dict.fromkeys(word.stem for word in self.words if word.stem))
        self.names = list(dict.fromkeys(word.stem for word in self.words if word.is_name))
        self.gist = {word.stem for word in self.words if not _is_idle(word, known.PADDING)}
        self.stances = {clause.stance for clause in self.clauses}
        self.denies = any(stance.denies for stance in self.stances)
        self.owner = next((clause.owner for clause in self.clauses if clause.owner), None)

    @cached_property
    def dates(self) -> frozenset[str]:
        return known.DATES & set(words(in_english(fold(self.text))))

    def has(self, listed: frozenset[str]) -> bool:
        return any(clause.has(listed) for clause in self.clauses)

    def covers(self, other: "Wording", share: float = MOSTLY) -> bool:
        """Whether it keeps the other's names, numbers, dates, denial and opening, and that `share` of the rest."""
        needed = {*other.names, *(stem for clause in other.clauses[:1] for stem in clause.opening)}
        keeps_particulars = needed <= set(self.stems) and other.dates <= self.dates and self.denies == other.denies
        return keeps_particulars and len(other.gist & self.gist) >= share * len(other.gist) > 0


def find(quote: str, text: str) -> Range | None:
    """Where the quote stands, whatever its case, accents, spacing and punctuation."""
    sought = "".join(letter for _, letter in _letters(quote))
    letters = list(_letters(text))
    start = "".join(letter for _, letter in letters).find(sought)
    return (letters[start][0], letters[start + len(sought) - 1][0] + 1) if sought and start >= 0 else None


def _letters(text: str) -> Iterator[tuple[int, str]]:
    return ((place, letter) for place, one in enumerate(fold(text)) for letter in unaccented(one) if letter.isalnum())


def _denies(word: str) -> bool:
    return word in known.NEGATIONS or word.endswith("n't")


def _is_idle(word: Word, skipped: frozenset[str]) -> bool:
    return not word.stem or word.folded in skipped


def _clauses(text: str) -> Iterator[Clause]:
    for number, (first, last) in enumerate(sentence_spans(text)):
        asks, is_conditional = text[first:last].endswith(("?", "？")), False
        for start, end in _between_pauses(text, first, last):
            if found := _words(text[start:end], opens_a_sentence=start == first):
                clause = Clause((start, end), number, found, asks, is_conditional)
                is_conditional = is_conditional or clause.has(known.CONDITIONS)
                yield clause


def _between_pauses(text: str, first: int, last: int) -> Iterator[Range]:
    folded, start = fold(text[first:last]), 0
    for place in range(len(folded) + 1):
        in_a_number = folded[place - 1 : place].isdigit() and folded[place + 1 : place + 2].isdigit()
        pause = next((one for one in (*_PAUSES, GAP, *known.CONJUNCTIONS) if folded.startswith(one, place)), None)
        if place == len(folded) or (pause and not in_a_number):
            piece = folded[start:place]
            yield first + place - len(piece.lstrip()), first + start + len(piece.rstrip(" .!。！"))
            start = place + len(pause or "")


def _words(clause: str, opens_a_sentence: bool) -> list[Word]:
    typed = [piece for word in words(clause) for piece in _pieces(word)]
    folded = list(map(fold, typed))
    found = []
    for place, stem in enumerate(stems(list(map(unaccented, folded)))):
        word = folded[place]
        is_capital = typed[place].istitle() and word not in known.SPEAKER and not (opens_a_sentence and place == 0)
        is_name = (is_capital and word != "user") or any(map(str.isdigit, word)) or word in known.DATES
        found.append(Word(word, stem if is_name or not (word in known.GRAMMAR or _denies(word)) else "", is_name))
    return found


def _pieces(word: str) -> Sequence[str]:
    """Chinese by the character, and French without its elisions."""
    head, _, tail = word.partition("'")
    return word if is_cjk(word) else [f"{head}'", tail] if tail and fold(head) in known.ELIDED else [word]
