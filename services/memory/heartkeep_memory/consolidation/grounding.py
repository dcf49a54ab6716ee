"""Whether the user's words bear out a model's. It compares words, and leaves what they mean to the models."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from heartkeep.text.sentences import sentence_spans, sentences
from heartkeep.text.words import EVERYDAY_WORDS, FUNCTION_WORDS, fold, has_word, listed, unaccented, words
from heartkeep_memory.forgetting.cutting import Range
from heartkeep_memory.meanings.overlap import roots

MOSTLY = 0.75
DENIAL_CHARACTERS = 16
SUMMARY_SENTENCES = 3
SUMMARY_CHARACTERS = 600
LEAST_OF_A_SUMMARY = 0.5
"""The share of a sentence's words that must be the user's."""

_DENIALS = listed("""
    no not never nobody without cannot dont doesnt didnt isnt wasnt arent cant wont havent hasnt
    nunca ni sin nicht nie kein keine keinen keinem ohne ne pas jamais sans 不 没
""")


class Source(NamedTuple):
    """Words beside the quote that a sentence may borrow, with the card or turn that holds them."""

    id: str
    text: str
    sensitivity: float
    by_user: bool = True
    """The companion's words vouch for no name or number."""


def find(quote: str, text: str) -> Range | None:
    """Where the quote stands, whatever its case, accents, spacing and punctuation."""
    sought = "".join(letter for _, letter in _letters(quote))
    letters = list(_letters(text))
    start = "".join(letter for _, letter in letters).find(sought)
    return (letters[start][0], letters[start + len(sought) - 1][0] + 1) if sought and start >= 0 else None


def as_stated(span: Range, text: str) -> Range | None:
    """As whole words, and from the start of its clause if it left out a "not". None for a part of a question."""
    start, end = span
    first, last = next((one for one in sentence_spans(text) if one[1] > start), span)
    while start and text[start - 1].isascii() and text[start - 1].isalnum():
        start -= 1
    while text[end : end + 1].isascii() and text[end : end + 1].isalnum():
        end += 1
    clause = max(first, *(text.rfind(pause, first, start) + 1 for pause in ",;，；"))
    if denies(text[clause:start][-DENIAL_CHARACTERS:]):
        start = start - len(text[clause:start].lstrip())
    return None if end >= last - 1 and text[last - 1] in "?？" else (start, end)


def borrowed_for(claim: str, quote: str, sources: Sequence[Source]) -> list[Source] | None:
    """The sources that give it words. None unless it keeps what the quote says, and every other word was said."""
    vouched = "\n".join([quote, *(source.text for source in sources if source.by_user)])
    if not keeps(claim, quote) or not _particulars(claim) <= _spelt(vouched):
        return None
    lacking, borrowed = roots(claim) - roots(quote), []
    for source in sources:
        if lacking & roots(source.text):
            borrowed.append(source)
            lacking -= roots(source.text)
    return None if lacking else borrowed


def keeps(claim: str, text: str) -> bool:
    """Whether it has the text's names, numbers and denial, and most of its other words."""
    telling = roots(" ".join(word for word in words(text) if fold(word) not in EVERYDAY_WORDS)) or roots(text)
    has_most = len(roots(claim) & telling) >= MOSTLY * len(telling) > 0
    return has_most and _particulars(text) <= _spelt(claim) and denies(claim) == denies(text)


def denies(text: str) -> bool:
    return "n't" in fold(text) or any(has_word(text, word) for word in _DENIALS)


def summary(text: str, told: Sequence[str], context: Sequence[Source]) -> tuple[str, list[Source]]:
    """Its sentences that keep to what was `told`, and the `context` that any of their other words may be from."""
    heard = roots("\n".join(told))
    vouched = _spelt("\n".join([*told, *(source.text for source in context if source.by_user)]))

    def retells(sentence: str) -> bool:
        is_theirs = len(roots(sentence) & heard) >= LEAST_OF_A_SUMMARY * len(roots(sentence)) > 0
        # Its first word could be a name too.
        return is_theirs and _particulars(f"a {sentence}") <= vouched

    kept = list(filter(retells, sentences(text)))[:SUMMARY_SENTENCES]
    while sum(map(len, kept)) > SUMMARY_CHARACTERS:
        kept.pop()
    added = roots(" ".join(kept)) - heard
    return " ".join(kept), [source for source in context if roots(source.text) & added]


def _particulars(text: str) -> set[str]:
    """Its numbers, and the words that have a capital without opening a sentence."""
    said = (found for sentence in sentences(text) for found in enumerate(words(sentence)))
    marked = (word for place, word in said if (place and word.istitle()) or any(map(str.isdigit, word)))
    return _spelt(" ".join(word for word in marked if fold(word) not in FUNCTION_WORDS))


def _spelt(text: str) -> set[str]:
    return set(words(unaccented(fold(text))))


def _letters(text: str) -> Iterator[tuple[int, str]]:
    return ((place, letter) for place, one in enumerate(fold(text)) for letter in unaccented(one) if letter.isalnum())
