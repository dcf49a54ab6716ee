"""Keeping text within a number of tokens."""

from string import ascii_letters

_GAP = " […] "
_LETTERS = f"{ascii_letters} ".encode()


def tokens_in(text: str) -> int:
    """A high estimate that needs no tokenizer: a third of a token for a letter or space, more for anything else."""
    simple = text.encode("ascii", "ignore")
    signs = len(simple.translate(None, _LETTERS))
    return -((signs - len(simple)) // 3) + signs + (len(text.encode()) - len(simple) + 1) * 2 // 3


def fit(text: str, tokens: int) -> str:
    """`text`, or its beginning and end, within `tokens`."""
    keep, fitted = len(text) // 2, text
    while (size := tokens_in(fitted)) > tokens and keep > 0:
        keep = min(keep - 1, keep * tokens // size)
        fitted = text[:keep] + _GAP + text[len(text) - keep :] if keep > 0 else ""
    return fitted
