"""Rules that find what a message states, what it asks of memory, and how it answers the last reply."""

import re

from heartkeep.contracts.cues import Cues, MemoryRequest
from heartkeep.wording.statements import unquoted

__all__ = ["find_cues"]


def find_cues(text: str) -> Cues:
    if found := re.search(r"do you remember ([^?]{1,200})", unquoted(text)):
        return Cues(request=MemoryRequest(action="recall", about=text[found.start(1) : found.end(1)]))
    return Cues()
