"""A cheap guess, in any language, at which texts are worth the network's time."""

from collections import Counter
from collections.abc import Sequence, Set

from heartkeep.text.words import content_words, is_cjk, unaccented

ROOT_LETTERS = 4


def roots(text: str) -> frozenset[str]:
    """How its content words begin, and its CJK characters."""
    said = content_words(unaccented(text))
    return frozenset(root for word in said for root in (word if is_cjk(word) else [word[:ROOT_LETTERS]]))


def overlaps(sought: Set[str], held: Sequence[Set[str]]) -> list[float]:
    """For each of `held`, the roots that it shares, where one that few others share counts for more."""
    shared = [sought & one for one in held]
    holders = Counter(root for found in shared for root in found)
    return [sum(holders[root] ** -0.5 for root in found) for found in shared]
