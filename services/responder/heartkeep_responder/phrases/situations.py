"""Recognising the common troubles for which the composer has particular words."""

import re
from collections.abc import Iterator, Sequence

from heartkeep.text.sentences import split_sentences
from heartkeep_responder.phrases.phrasebook import cue_patterns
from heartkeep_responder.phrases.prose import plain

_READ_CHARACTERS = 1500
_UNREAL = re.compile(
    r"\b(?:not|never|no|nobody|if|didnt|dont|wont|isnt|wasnt|havent|hasnt|almost|nearly|might|could|would|will|may"
    r"|hope|wish|dreamt|dreamed|afraid|scared|fear|going to|gonna|used to|about to)(?: [a-z]+){0,2} $"
    r"|\bill (?:be |get )?$"
)
_SOMEWHAT = r"(?:(?:a|little|bit|lot|much|so|way|slightly|actually|finally|really|definitely|already) )*"
_BETTER = re.compile(
    rf"(?:^|\b(?:i|im|i am|ive been|today|things|its|it|and|now) ){_SOMEWHAT}"
    rf"(?:feel|feels|feeling|doing|is|was|are|getting|(?:is|are) getting) {_SOMEWHAT}"
    r"(?:better|calmer|lighter|happier|less (?:awful|bad|terrible|sad|low|anxious|stressed|heavy|lonely|scared))\b"
    rf"|\bthings (?:are|have been) {_SOMEWHAT}(?:looking up|improving)|\b(?:im|i am) {_SOMEWHAT}on the mend"
)
_TAKEN_BACK = re.compile(
    r"\b(?:before|when|whenever|off|alone|without|if|until|then|only|for a|not|though|although|yet|still|except"
    r"|than(?! (?:yesterday|before|last|i did|i was|this morning)))\b|\?"
)
_HELPED = re.compile(
    r"(?<!nothing )(?<!nothing has )(?<!nothing really )(?<!hardly )(?<!\bi )\b(?:helped|calmed me)\b"
    r"|(?<!nothing )(?<!one )(?<!body )\b(?:really|always|usually) helps\b"
)
_WISH = re.compile(
    r"\b(?:if only|i wish|wish i)\b|\bif (?:i|we|he|she|they)\b.*\b(?:id|wed|would)\b"
    r"|\b(?:id|wed|would) be\b.*\bif\b"
)


def situation_in(message: str) -> str | None:
    """The phrasebook key of the first situation that the message states, rather than denies or imagines."""
    text = plain(message[:_READ_CHARACTERS])
    for key, cue in cue_patterns("situations"):
        if _states(cue, text):
            return key
    return None


def says_better(message: str) -> bool:
    """An improvement that no "but" follows."""
    text = plain(message[-_READ_CHARACTERS:]).rpartition(" but ")[2]
    return any(not _TAKEN_BACK.search(split_sentences(text[hit.end() :] + " ")[0]) for hit in stated(_BETTER, text))


def ends_better(message: str) -> bool:
    """As in "It was an awful week. Today I feel calmer": the trouble only sets the scene."""
    last = "".join(split_sentences(message[-_READ_CHARACTERS:].strip())[-1:])
    ending = re.split(r"\bbut\b|,|\band (?=i |my |the |everything )", plain(last))[-1]
    return says_better(last) and says_better(ending)


def only_wishes(message: str) -> bool:
    """As in "I'd be so happy if she called": glad words for something that has not happened."""
    return all(_WISH.search(plain(sentence)[:300]) for sentence in split_sentences(message[:_READ_CHARACTERS].strip()))


def says_what_helped(message: str) -> bool:
    """As in "I was in a state, but a walk helped": the trouble is named, and is over."""
    return _states(_HELPED, plain(message[:_READ_CHARACTERS]).rpartition(" but ")[2])


def stated(cue: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """The matches that are not denied, wished for or imagined."""
    return (hit for hit in cue.finditer(text) if not _UNREAL.search(text, max(0, hit.start() - 40), hit.start()))


def _states(cue: re.Pattern[str], text: str) -> bool:
    return any(stated(cue, text))


def latest_situation(messages: Sequence[str]) -> str | None:
    return next(filter(None, map(situation_in, reversed(messages))), None)
