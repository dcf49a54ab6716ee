"""Whether a card holds what was typed into a search box."""

import re
from collections.abc import Callable
from typing import Any

from heartkeep.text.words import CJK, fold, unaccented


def holding(typed: str) -> Callable[[Any], bool]:
    """Each piece must start a word, so half a word will do. In a script without spaces it may stand anywhere."""
    pieces = [re.compile(_anchored(piece)) for piece in dict.fromkeys(_plain(typed).split())]

    def holds(card: Any) -> bool:
        text = _plain(" ".join(filter(None, (card.text, card.exact_value, card.speaker))))
        return bool(pieces) and all(piece.search(text) for piece in pieces)

    return holds


def _plain(text: str) -> str:
    return unaccented(fold(text)).replace("'", "")


def _anchored(piece: str) -> str:
    needs_a_start = re.match(rf"[^\W{CJK}]", piece)
    return (rf"(?<![^\W{CJK}])" if needs_a_start else "") + re.escape(piece)
