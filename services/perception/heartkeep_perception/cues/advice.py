"""A plain request for advice, or a refusal of it, that the trained heads may miss."""

import re

_READ_CHARACTERS = 400
_SEEKS_A_WAY = re.compile(
    r"(?:^|[.!?,] )(?:and |but |so )?"
    r"(?:what (?:else )?(?:can|could|should|do) i (?:do|try)|what would you (?:do|suggest|recommend)"
    r"|(?:(?:do you have|have you got|got) )?any (?:other |more )?(?:advice|tips|ideas|suggestions)(?=\?|$| on| for)"
    r"|how (?:do|can|could|should) i (?:stop|cope|deal|handle|calm|get (?:over|through|past)|move on))"
    r"\b[^.!?]{0,150}[.!?]*$"
)
_REFUSES = re.compile(
    r"(?:^|[.!?,] )(?:please |just |and |but )*"
    r"(?:(?:dont|do not|stop|quit) (?:tell|telling) me what (?:to|i should) do|(?:dont|do not) try (?:to|and) fix"
    r"|(?:enough|quit|stop) (?:with )?(?:the |your )?(?:advice|tips|suggestions)"
    r"|i (?:dont|do not) (?:need|want) you to (?:fix|solve|tell me what to do))\b"
)


def seeks_advice(text: str) -> bool:
    return _SEEKS_A_WAY.search(_plain(text[-_READ_CHARACTERS:])) is not None


def refuses_advice(text: str) -> bool:
    return _REFUSES.search(_plain(text[:_READ_CHARACTERS])) is not None


def _plain(text: str) -> str:
    return " ".join(text.lower().replace("'", "").replace("’", "").split())
