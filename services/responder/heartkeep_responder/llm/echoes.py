"""Which memories a model's words repeat."""

from collections.abc import Iterable
from functools import cache

from heartkeep.contracts.briefing import Known
from heartkeep.contracts.cards import Card
from heartkeep.contracts.vocabulary import LANGUAGES
from heartkeep.text.traces import traces
from heartkeep.text.words import fold, has_word, words
from heartkeep_responder.briefing.sections import NAMES, is_wish
from heartkeep_responder.phrases.phrasebook import phrasebook

_LONG_WORD = 8
_PLEASANTRIES = ("outreach.", "room.", "ask.", "heard.", "glad.", "dates.")


def telling(text: str) -> set[str]:
    """Its distinctive words, less those that the companion says to anyone."""
    return traces(text) - _said_to_anyone()


def echoed(reply: str, cards: Iterable[Card], message: str, asked: bool = False) -> list[Card]:
    """A name, a number, a long word or two others that the message did not supply. One word is enough in an answer."""
    own = telling(reply) - traces(message)
    marked = {fold(word) for word in words(reply)[1:] if word.istitle() or word.isdigit() or len(word) >= _LONG_WORD}
    shared = ((card, own & traces(card.text)) for card in cards)
    return [card for card, both in shared if len(both) > (not asked) or both & marked]


def briefed(known: Known) -> list[Card]:
    """To call them by their name is not to bring up a memory."""
    cards = (one for one in (*known.cards, *known.told_in_session) if one.attribute not in NAMES and not is_wish(one))
    return [one.card for one in cards if one.card.kind != "session_summary"]


def names_any(text: str, subjects: Iterable[str]) -> bool:
    said = traces(text)
    return any(has_word(text, subject) or (traces(subject) and traces(subject) <= said) for subject in subjects)


@cache
def _said_to_anyone() -> frozenset[str]:
    books = (phrasebook(language).items() for language in LANGUAGES)
    lines = (line for book in books for key, lines in book if key.startswith(_PLEASANTRIES) for line in lines)
    return frozenset(trace for line in lines for trace in traces(line.text))
