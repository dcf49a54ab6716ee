"""Finding the phrases of `refused_phrases/` in a text, whichever language it is in."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import yaml

from heartkeep.text.phrase_lists import expanded
from heartkeep.text.words import fold

FOLDER = Path(__file__).with_name("refused_phrases")
_COMMON_TERMS = {
    "start": r"^|(?<=[,;:—–-] )|(?<=[,;:—–¡¿])",
    "end": r"(?= ?([^\w\s'-]|- |$))",
    "word": r"[\w'-]+ ",
    "number": r"(?<![\d.,])\d{1,12}([.,]\d{1,3})?",
}
_UNSEEN = str.maketrans(dict.fromkeys("*\u00ad\u200b\u200c\u200d\u2060\ufeff"))


def spelt(text: str) -> str:
    """Accents are kept, since they tell "I called" from "that he call" in Spanish."""
    text = fold(unicodedata.normalize("NFKC", text.translate(_UNSEEN))).replace("ß", "ss")
    return " ".join(text.split()).lstrip("-–—•¡¿_( ")


def found(name: str, text: str) -> Iterator[re.Match[str]]:
    for patterns in languages():
        yield from patterns[name].finditer(text)


def has(name: str, text: str) -> bool:
    return any(found(name, text))


def asserts(name: str, text: str, *, unless_reported: bool = False) -> bool:
    """Whether such a phrase stands without a denial before it, in its own language."""
    excuses = ["denied_before", *["reported_before"] * unless_reported]
    return any(
        not any(patterns[excuse].search(text, 0, match.start()) for excuse in excuses)
        for patterns in languages()
        for match in patterns[name].finditer(text)
    )


def conditions_in(text: str) -> set[str]:
    """By their English names, so that a Spanish answer can rest on English notes."""
    return {name for name in languages()[0] if name.startswith("condition_") and has(name, text)}


@cache
def languages() -> tuple[dict[str, re.Pattern[str]], ...]:
    return tuple(_load(file) for file in sorted(FOLDER.glob("*.yaml")))


def _load(file: Path) -> dict[str, re.Pattern[str]]:
    document = yaml.safe_load(file.read_text(encoding="utf-8"))
    conditions = {f"condition_{name}": phrases for name, phrases in document["conditions"].items()}
    terms = _COMMON_TERMS | document["terms"] | {"condition": list(conditions.values())}
    start, end = (r"(?<!\w)", r"(?!\w)") if document.get("spaced", True) else ("", "")
    return {
        name: re.compile(start + expanded(phrases, terms) + (" ?$" if name.endswith("_before") else end))
        for name, phrases in (document["phrases"] | conditions).items()
    }
