"""Mends slips of the thumb in the few words on which reading a question depends."""

import re

from heartkeep.text.subjects import RELATIONS
from heartkeep.text.words import listed

_SHORTHAND = {"wat": "what", "wht": "what", "wats": "whats", "whts": "whats", "wut": "what", "wen": "when"}
_SHORTHAND |= {"wher": "where", "wich": "which", "abt": "about", "u": "you", "ur": "your", "rember": "remember"}
_KEY_WORDS = listed("name names what whats where when remember remind favourite favorite birthday called phrase") | {
    word + ending for word in RELATIONS if word.isascii() and word.isalpha() and len(word) > 5 for ending in ("", "s")
}
_REAL_WORDS = listed("bother bothers mane amen were huskies spose dentists finance finances")
_LONG = 7
_WORD = re.compile(r"\b[a-z]+\b|^[A-Z][a-z]+\b")


def _slips(word: str) -> set[str]:
    """Two neighbours swapped or, in a long word, a letter dropped."""
    inner = range(1, len(word) - 1)
    swapped = {word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in inner}
    return swapped | {word[:at] + word[at + 1 :] for at in inner if len(word) >= _LONG}


_MENDED = {slip: word for word in sorted(_KEY_WORDS) for slip in _slips(word) - _KEY_WORDS - _REAL_WORDS} | _SHORTHAND


def mended(text: str) -> str:
    return _WORD.sub(lambda word: _MENDED.get(word[0].lower(), word[0]), text)
