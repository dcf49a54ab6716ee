"""Recognising the questions that the composer has an honest answer to."""

import re

from heartkeep.text.sentences import split_sentences
from heartkeep_responder.phrases.phrasebook import cue_patterns
from heartkeep_responder.phrases.prose import plain

_READ_CHARACTERS = 400
_LAST_SENTENCES = 2
_LEAD_IN = re.compile(r"^(?:(?:and(?! (?:if|you|u|yourself)\b)|but|so|or|ok|okay|well|hi|hey|hello|um|yeah)\b[, ]*)+")
_OPENS_A_QUESTION = re.compile(
    r"(?:whats?|why|how|where|who|(?:do|does|did|is|was|are|am|can|could|have|will|would|should) "
    r"(?:i|you|u|he|she|they|we|it|this|that|there|any\w+))\b"
)


def question_in(message: str) -> str | None:
    """The phrasebook key of the kind of question that the message ends with, or all but ends with."""
    for sentence in reversed(split_sentences(plain(message[-_READ_CHARACTERS:]))[-_LAST_SENTENCES:]):
        words = _LEAD_IN.sub("", sentence).rstrip("?!. ")
        if "?" not in sentence and not _OPENS_A_QUESTION.match(words):
            continue
        last_clause = _LEAD_IN.sub("", words.rpartition(", ")[2])
        for key, cue in cue_patterns("questions"):
            if cue.search(words) or cue.search(last_clause):
                return key
    return None
