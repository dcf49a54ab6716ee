"""Which of many texts hold some words."""

import re
from collections import defaultdict
from collections.abc import Iterable

from heartkeep.text.words import CJK, fold
from heartkeep_memory.forgetting.cutting import occurrences

SCANS_BEFORE_INDEXING = 50
"""Most forgets look a few words up, for which reading every text is far less work than indexing them."""

_TOKEN = re.compile(rf"[^\W_{CJK}]+")


class Concordance:
    def __init__(self) -> None:
        self._texts: dict[str, str] = {}
        self._index: defaultdict[str, list[str]] = defaultdict(list)
        self._lookups = 0

    def add(self, text_id: str, text: str) -> None:
        """Before the first lookup."""
        self._texts[text_id] = fold(text)

    def holding(self, words: str) -> list[str]:
        """As whole words."""
        sought, texts = fold(words), self._texts
        return [one for one in self._candidates(sought) if sought in texts[one] and occurrences(sought, texts[one])]

    def _candidates(self, sought: str) -> Iterable[str]:
        self._lookups += 1
        if self._lookups == SCANS_BEFORE_INDEXING:
            for text_id, text in self._texts.items():
                for token in set(_TOKEN.findall(text)):
                    self._index[token].append(text_id)
        tokens = _TOKEN.findall(sought) if self._lookups >= SCANS_BEFORE_INDEXING else []
        return self._index[min(tokens, key=lambda token: len(self._index[token]))] if tokens else self._texts
