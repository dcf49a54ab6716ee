"""The few words of a message that say what it is about."""

from collections import Counter
from collections.abc import Callable

from heartkeep.text.words import FILLER_WORDS
from heartkeep_perception.preprocessing import plain, words

MOST = 5
SHORT_WORDS = frozenset({"ex", "hr", "gp", "er"})


def keywords(text: str, rarity: Callable[[str], float]) -> list[str]:
    """The rarest content words, all of them the user's own, in the order they were said."""
    said = (word.removesuffix("'s") for word in words(text.lower().replace("’", "'")))
    counts = Counter(word for word in said if _has_content(word))
    best = set(sorted(counts, key=lambda word: -rarity(word) * counts[word] ** 0.5)[:MOST])
    return [word for word in counts if word in best]


def _has_content(word: str) -> bool:
    if word in SHORT_WORDS:
        return True
    return 3 <= len(word) <= 24 and word.isalpha() and word not in FILLER_WORDS and words(plain(word)) == [word]
