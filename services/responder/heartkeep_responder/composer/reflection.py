"""Saying a person's own words back to them, only where that is sure to be grammatical and kind."""

import re

from heartkeep.text.sentences import split_sentences
from heartkeep_responder.phrases.prose import plain

_FEELINGS = (
    "worried|anxious|nervous|scared|afraid|stressed|sad|upset|angry|frustrated|annoyed|tired|exhausted|overwhelmed"
    "|confused|unsure|disappointed|hurt|concerned|lonely|depressed|down|torn|embarrassed|terrified|heartbroken"
)
_I_FEEL = r"(?:i'?m|i am|i feel|i'?ve been|i have been)(?: (?:just|so|really|very|pretty|quite|a bit|kind of|feeling))*"
_REST = r"(?P<rest>[a-z][a-z0-9' -]{2,70})"
_FRAMES = (
    (
        rf"{_I_FEEL} (?P<feeling>{_FEELINGS}) (?P<link>about|because of|because|that|with|by|over) {_REST}",
        "you're {feeling} {link} {rest}",
    ),
    (rf"{_I_FEEL} (?P<feeling>{_FEELINGS})(?: today| lately| right now| tonight)?", "you're feeling {feeling}"),
    (
        rf"(?:i'?m|i am) (?:really )?(?:struggling|having trouble|having a hard time) with {_REST}",
        "you're having a hard time with {rest}",
    ),
    (rf"i (?:just |really |still )*miss {_REST}", "you miss {rest}"),
    (rf"i (?:just )?can'?t stop (?P<verb>thinking|worrying) about {_REST}", "you keep {verb} about {rest}"),
    (
        rf"i (?:just |really )?(?:don'?t|do not) know (?P<how>how to|what to|whether to) {_REST}",
        "you're not sure {how} {rest}",
    ),
)
_PATTERNS = tuple(
    (re.compile(rf"(?:(?:and|but|so|well|yeah|yes|honestly),? )?{frame}", re.I), says) for frame, says in _FRAMES
)
_SWAPS = {"i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself", "am": "are"}
_SWAPS |= {"im": "you're", "ive": "you've", "i'll": "you'll", "i'd": "you'd"}
# Other persons do not swap cleanly, a second clause runs on, and a judgement or a harm must never be repeated.
_UNSAFE = re.compile(
    r"\b(?:you\w*|u|ur|we|weve|us|our\w*|and|but|so|because|was|ill|id|lol|am|im|being|such|fail\w*|stupid|idiot|dumb"
    r"|ugly|fat|\w+less|loser|burden|pathetic|trash|weak|broken|enough|fault|deserve\w*|hate\w*|nobody|no one|everyone"
    r"|never|kill\w*|die|dying|dead|live|hurt\w*|cut\w*|end|fuck\w*|shit\w*|bitch\w*)\b"
)
_MOST_WORDS = 9


def reflect(message: str) -> str | None:
    """A clause such as "you're worried about your exam"."""
    for sentence in split_sentences(message[:600].replace("’", "'")):
        for pattern, says in _PATTERNS:
            found = pattern.fullmatch(sentence.strip().rstrip(".!"))
            if found and (rest := _turned_round(found.groupdict().get("rest", ""))) is not None:
                return says.format_map(
                    {name: part.lower() for name, part in found.groupdict().items()} | {"rest": rest}
                )
    return None


def _turned_round(words: str) -> str | None:
    if _UNSAFE.search(plain(words)) or len(words.split()) > _MOST_WORDS:
        return None
    spoken = (words.lower() if words.isupper() else words).split()
    return " ".join(_SWAPS.get(word.lower()) or _SWAPS.get(plain(word), word) for word in spoken)
