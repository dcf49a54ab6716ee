"""Recognising the common troubles for which the composer has particular words."""

import re
from collections.abc import Sequence
from functools import cache

from heartkeep_responder.phrasebook import phrasebook
from heartkeep_responder.text import plain

_READ_CHARACTERS = 1500
_UNREAL = re.compile(
    r"\b(?:not|never|no|nobody|if|didnt|dont|wont|isnt|wasnt|havent|hasnt|almost|nearly|might|could|would|will|may"
    r"|hope|wish|dreamt|dreamed|afraid|scared|fear|going to|gonna|used to|about to)(?: [a-z]+){0,2} $"
    r"|\bill (?:be |get )?$"
)
_BETTER = re.compile(
    r"(?:^|\b(?:i|im|i am|today|things) )(?:feel|feeling|doing|is|was|are) (?:a bit |a little |a lot |much |so much )?"
    r"(?:better|calmer|lighter)\b(?! (?:before|when|off|than|alone|without))"
)
_HELPED = re.compile(r"(?<!nothing )(?<!nothing has )(?<!nothing really )(?<!hardly )(?<!\bi )\b(?:helped|calmed me)\b")


@cache
def _cues() -> tuple[tuple[str, re.Pattern[str]], ...]:
    return tuple(
        (key.removesuffix(".cues"), re.compile(rf"\b(?:{'|'.join(patterns)})\b"))
        for key, patterns in phrasebook().items()
        if key.startswith("situations.") and key.endswith(".cues")
    )


def situation_in(message: str) -> str | None:
    """The phrasebook key of the first situation that the message states, rather than denies or imagines."""
    text = plain(message[:_READ_CHARACTERS])
    for key, cue in _cues():
        if _states(cue, text):
            return key
    return None


def says_better(message: str) -> bool:
    text = plain(message[:_READ_CHARACTERS])
    return " but " not in text and _states(_BETTER, text)


def says_what_helped(message: str) -> bool:
    """As in "I was in a state, but a walk helped": the trouble is named, and is over."""
    return _states(_HELPED, plain(message[:_READ_CHARACTERS]).rpartition(" but ")[2])


def _states(cue: re.Pattern[str], text: str) -> bool:
    return any(not _UNREAL.search(text, max(0, hit.start() - 40), hit.start()) for hit in cue.finditer(text))


def latest_situation(messages: Sequence[str]) -> str | None:
    return next(filter(None, map(situation_in, reversed(messages))), None)
