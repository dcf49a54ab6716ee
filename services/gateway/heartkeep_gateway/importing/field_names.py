"""Match an object's keys to the known ones: in any case, with any separator, and never past a likely slip."""

import difflib
import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

_LONGEST_KEY = 60
_LIKENESS = 0.75
# Many unrelated keys lie close to these two, such as `idx` and `user_age`.
_STRICTER = {"id": 1.0, "user_name": 0.85}


def spelling(name: str) -> str:
    """Only its letters and digits, in one case and one Unicode form."""
    if name.isascii():
        return re.sub(r"[\W_]", "", name).lower()
    # Marks stay: in many scripts they are the vowels.
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in folded if unicodedata.category(letter)[0] in "LMN")


def known_keys(given: Mapping[str, Any], known: tuple[str, ...]) -> dict[str, Any]:
    """The values by their proper keys. A null or blank one counts as left out, and so does an unrelated key."""
    found: dict[str, Any] = {}
    slips: dict[str, str] = {}
    for key, value in given.items():
        name, exact = _nearest(key[:_LONGEST_KEY], known)
        if name is None or value is None:
            continue
        if not exact:
            if not _is_empty(value):
                slips.setdefault(name, key)
        elif (name == "content" or not _is_blank(value)) and found.setdefault(name, value) != value:
            raise ValueError(f"{name} is given twice, with different values")
    for name, key in slips.items():
        # Beside the key that it resembles, it is something else.
        if _is_empty(found.get(name)):
            raise ValueError(f"{key[:_LONGEST_KEY]!r} is not a known key; did you mean {name!r}?")
    return found


def _is_blank(value: object) -> bool:
    return isinstance(value, str) and not value.strip()


def _is_empty(value: object) -> bool:
    return value in (None, [], {}) or _is_blank(value)


@lru_cache(maxsize=1024)
def _nearest(key: str, known: tuple[str, ...]) -> tuple[str | None, bool]:
    """The known key that this one is or resembles, and whether it is that key."""
    written = spelling(key)
    names = {spelling(name): name for name in known}
    if written in names:
        return names[written], True
    # A slip adds a letter or two. More make another word, as in `message_count`.
    near = [proper for proper in names if len(written) <= len(proper) + 2]
    for proper in difflib.get_close_matches(written, near, cutoff=_LIKENESS):
        if difflib.get_close_matches(written, [proper], cutoff=_STRICTER.get(names[proper], _LIKENESS)):
            return names[proper], False
    stem = written.removesuffix("s")
    return next((names[proper] for proper in near if len(stem) >= 4 and proper.startswith(stem)), None), False
