"""Other ways that the same message might be typed. None changes its label."""

import random

OPENINGS = (
    "honestly", "tbh", "ngl", "idk", "ok so", "well", "anyway", "hey", "sorry but", "i guess", "lately", "ugh", "look,",
    "to be honest,", "the thing is", "i dont know why but", "can i be honest,", "yeah", "so", "man", "hi.",
)  # fmt: skip
ENDINGS = ("tbh", "honestly", "i guess", "fr", "ngl", "you know", "sorry", "idk", "i think", "man", "whatever")
SLIP_SHARE = 0.15
PADDED_SHARE = 0.2
JOINED_SHARE = 0.15
SHORTEST_SLIP = 4


def varied(text: str, harmless: list[str], chance: random.Random) -> str:
    if chance.random() < SLIP_SHARE:
        text = _slip(text, chance)
    draw = chance.random()
    if draw < PADDED_SHARE:
        return chance.choice([f"{chance.choice(OPENINGS)} {text}", f"{text} {chance.choice(ENDINGS)}"])
    if draw < PADDED_SHARE + JOINED_SHARE:
        return chance.choice([". ", ", ", " and "]).join(chance.sample([text, chance.choice(harmless)], 2))
    return text


def _slip(text: str, chance: random.Random) -> str:
    """One letter dropped, doubled or swapped with the next."""
    words = text.split()
    if long := [at for at, word in enumerate(words) if len(word) >= SHORTEST_SLIP]:
        at = chance.choice(long)
        cut = chance.randrange(1, len(words[at]) - 1)
        first, second = words[at][cut : cut + 2]
        words[at] = words[at][:cut] + chance.choice([second, first * 2 + second, second + first]) + words[at][cut + 2 :]
    return " ".join(words)
