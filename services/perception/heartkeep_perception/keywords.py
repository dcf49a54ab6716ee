"""The few words of a message that say what it is about."""

from collections import Counter

from heartkeep.text.words import FILLER_WORDS, fold, words

MOST = 5
LENGTHS = range(3, 25)
SHORT_WORDS = frozenset({"ex", "hr", "gp", "er"})


def keywords(text: str) -> list[str]:
    """The longest and most repeated content words, all of them the user's own, in the order they were said."""
    counts = Counter(word for word in (word.removesuffix("'s") for word in words(fold(text))) if _has_content(word))
    best = set(sorted(counts, key=lambda word: -len(word) * counts[word] ** 0.5)[:MOST])
    return [word for word in counts if word in best]


def _has_content(word: str) -> bool:
    return word in SHORT_WORDS or (len(word) in LENGTHS and word.isalpha() and word not in FILLER_WORDS)
