"""Closed forms that can be recognised away from their message: exact values, names and numbers."""

from collections.abc import Callable, Iterator

from heartkeep.text.quotations import quotations
from heartkeep.text.sentences import sentences
from heartkeep.text.traces import traces
from heartkeep.text.words import MONTHS, WEEKDAYS, content_words, fold, is_cjk, words
from heartkeep_memory.forgetting.cutting import Range, occurrences, overlaps, sentences_with
from heartkeep_memory.forgetting.holdings import Holdings
from heartkeep_memory.forgetting.user_texts import HeldCard

IsOrdinary = Callable[[str], bool]
"""Whether a word is so common that anyone might use it."""

SHORTEST_NUMBER = 3


def marks_in(text: str, is_ordinary: IsOrdinary, named: bool = False) -> set[str]:
    """Its names and numbers, in lower case. In a `named` thing, a name may be typed without its capital."""
    found = set()
    for sentence in sentences(text):
        distinctive = traces(sentence).difference(MONTHS, WEEKDAYS)
        for place, word in enumerate(words(sentence)):
            lower, capital = fold(word), word[0].isupper() and not sentence.isupper()
            if word[0].isdigit():
                marked = len(word) >= SHORTEST_NUMBER
            elif capital and (place or named):
                marked = lower in distinctive
            else:
                marked = (
                    named if is_cjk(word) else (capital or named) and lower in distinctive and not is_ordinary(lower)
                )
            found |= {lower} if marked else set()
    return found


def copies_of(card: HeldCard, held: Holdings, is_ordinary: IsOrdinary) -> Iterator[tuple[str, list[Range]]]:
    """Where an exact value was repeated, and where an import has yet to read a fact's own words.

    A value that could be ordinary talk, such as "home", counts only in quotes or beside its label.
    """
    for message_id in held.unread.keys() & held.saying(card.quote) if card.quote and held.unread else ():
        yield message_id, occurrences(card.quote or "", held.text(message_id))
    value = card.exact_value
    if not value:
        return
    unusual = any(not is_ordinary(word) for word in words(fold(value)))
    unmistakable = unusual or (len(words(value)) > 1 and bool(traces(value))) or len(content_words(value)) > 2
    label = traces(card.described) - traces(value)
    for message_id in filter(held.is_passage, held.saying(value)):
        text = held.text(message_id)
        found = occurrences(value, text)
        if not unmistakable:
            quoted = [(start, end) for start, end in quotations(text) if end - start <= len(value) + 3]
            labelled = sentences_with(label, text)
            found = [place for place in found if overlaps(place, quoted + labelled)]
        yield message_id, found
