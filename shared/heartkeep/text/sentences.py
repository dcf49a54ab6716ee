"""Cut a reply into the pieces that are streamed."""

import re

_BOUNDARY = re.compile(r"(?<=[.!?…]\s)(?=\S)|(?<=[。！？\n])(?=\S)")


def split_sentences(text: str) -> list[str]:
    """The pieces join to `text` again."""
    return [piece for piece in _BOUNDARY.split(text) if piece]
