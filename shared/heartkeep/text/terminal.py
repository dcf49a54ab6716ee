"""Keep out of what is printed the characters that could drive a terminal, or reorder what it shows."""

import re

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Line breaks and tabs stay."""
    return _CONTROL.sub("", text)


def printable_line(text: str) -> str:
    return re.sub("[\n\t]", " ", printable(text))


def printable_json(document: str) -> str:
    """The same JSON, with escapes for the characters that JSON allows raw."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", document)
