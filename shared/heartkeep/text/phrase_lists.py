"""A list of phrases from a data file, as one pattern."""

import re
from collections.abc import Mapping

_TERM = re.compile(r"<([a-z_]+)>")


def expanded(phrases: str | list[str], terms: Mapping[str, str | list[str]]) -> str:
    """A pattern for any of the phrases, in which <name> stands for a term and no group captures."""
    either = phrases if isinstance(phrases, str) else "|".join(phrases)
    return "(?:" + _TERM.sub(lambda term: expanded(terms[term[1]], terms), re.sub(r"\((?!\?)", "(?:", either)) + ")"
