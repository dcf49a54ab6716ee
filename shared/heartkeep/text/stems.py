"""What the inflections of an English word have in common."""

from collections.abc import Sequence

import Stemmer

_NO_CACHE = 0


def stems(words: Sequence[str]) -> list[str]:
    """Of words in lower case. Nothing is kept between calls, so a forgotten word does not linger here."""
    # A stemmer cannot be shared between threads, and is cheap to make.
    found: list[str] = Stemmer.Stemmer("english", _NO_CACHE).stemWords(words)
    return found
