"""The passages of an oversized message that are worth screening. It is refused, so it must cost little."""

from heartkeep.crisis.spelling import rough, undisguised
from heartkeep.crisis.warning_patterns import phrasebooks

BLOCK = 200
"""Characters. A risk word keeps its own block and both neighbours, which covers all the context that is judged."""


def skim(message: str) -> str:
    """The opening, where an answer would stand, and every passage around a risk word."""
    text = rough(message)
    searched = undisguised(text)
    kept = {0, 1}
    for word in {word for book in phrasebooks() for word in book.risk_words}:
        at = searched.find(word)
        while at >= 0:
            block = at // BLOCK
            kept.update((block - 1, block, block + 1))
            at = searched.find(word, (block + 1) * BLOCK)
    pieces = (
        ("" if block - 1 in kept else "\n") + text[block * BLOCK : (block + 1) * BLOCK] for block in sorted(kept - {-1})
    )
    return "".join(pieces)
