"""Which of many texts hold some words."""

import re
from collections import defaultdict
from collections.abc import Iterable

from heartkeep.text.words import CJK, fold
from heartkeep_memory.forgetting.cutting import occurrences

SCANS_BEFORE_INDEXING = 50
"""Most forgets look a few words up, for which reading every text is far less work than indexing them."""

_TOKEN = re.compile(rf"[^\W_{CJK}]+|[{CJK}]")


def tokens(text: str) -> set[str]:
    """Wherever a phrase stands as whole words, all of its tokens are among the text's."""
    return set(_TOKEN.findall(fold(text)))


class Concordance:
    def __init__(self) -> None:
        self._texts: dict[str, str] = {}
        self._index: defaultdict[str, list[str]] = defaultdict(list)
        self._unindexed: list[str] = []
        self._scans = 0

    def add(self, text_id: str, text: str) -> None:
        self._texts[text_id] = fold(text)
        self._unindexed.append(text_id)

    def holding(self, words: str) -> list[str]:
        """As whole words."""
        sought, texts = fold(words), self._texts
        return [one for one in self._candidates(sought) if sought in texts[one] and occurrences(sought, texts[one])]

    def _candidates(self, sought: str) -> Iterable[str]:
        self._scans += 1
        if self._scans < SCANS_BEFORE_INDEXING:
            return self._texts
        while self._unindexed:
            for token in tokens(self._texts[text_id := self._unindexed.pop()]):
                self._index[token].append(text_id)
        return min((self._index[token] for token in tokens(sought)), key=len, default=self._texts)
