"""From the bytes of a file, in any encoding that JSON allows, to its records."""

import json
import re
from collections.abc import Iterator

from heartkeep.problems import Invalid, TooLarge

# Between records: also the marks that joining two files leaves behind, and DOS's end-of-file character.
_GAP = re.compile(r"[\s\ufeff\x1a\x1e]*")

MOST_MARKS = 6_000_000
"""Commas and opening brackets: more than 50 MB of one-letter messages has. Parsing `[[],[],...` would take 1 GB."""


def decode(content: bytes) -> str:
    encoding = json.detect_encoding(content)
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        raise Invalid(
            f"the file is not text, or its encoding is not {encoding.removesuffix('-sig').upper()} "
            f"(see byte {error.start}) and another would have to be guessed; save it as UTF-8"
        ) from None


def records_in(text: str) -> Iterator[object]:
    """One object, an array, or JSON Lines."""
    if sum(map(text.count, ",[{")) > MOST_MARKS:
        raise TooLarge(f"the file has more than {MOST_MARKS:,} commas and brackets; split it")
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, strict=False)
    position = _skip_gap(text, 0)
    if position == len(text):
        raise Invalid("the file is empty; send it as the request's body")
    while position < len(text):
        try:
            value, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise Invalid(
                f"the file is not valid JSON at line {error.lineno}, column {error.colno}: {_cause(error)}"
            ) from None
        except (RecursionError, ValueError):
            line = text.count("\n", 0, position) + 1
            raise Invalid(f"the JSON that starts on line {line} is nested too deeply or has an absurd number") from None
        yield from value if isinstance(value, list) else [value]
        position = _skip_gap(text, position)


def _cause(error: json.JSONDecodeError) -> str:
    """In plain words, for what editors and chat models leave in a file."""
    before, after = error.doc[: error.pos].rstrip()[-1:], error.doc[error.pos : error.pos + 3]
    if after == "```":
        return "remove the Markdown fence around it"
    if after.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    if before == "," and after.startswith(("]", "}")):
        return "remove the comma before the closing bracket"
    return error.msg


def _skip_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise Invalid(f"the key {key[:60]!r} appears twice in one object, with different values")
    return found
