"""Other ways that the same message might be typed. None changes its label."""

import random
import re

OPENINGS = (
    "honestly", "tbh", "ngl", "idk", "ok so", "well", "anyway", "hey", "sorry but", "i guess", "lately", "ugh", "look,",
    "to be honest,", "the thing is", "i dont know why but", "can i be honest,", "yeah", "so", "man", "hi.",
)  # fmt: skip
ENDINGS = ("tbh", "honestly", "i guess", "fr", "ngl", "you know", "sorry", "idk", "i think", "man", "whatever")
SLIP_SHARE = 0.12
LOWERED_SHARE = 0.3
CAPITALISED_SHARE = 0.2
PADDED_SHARE = 0.15
JOINED_SHARE = 0.2
_STOP = re.compile(r"[.,?!。，？！](?!\d)")
_INNER_LETTERS = re.compile(r"(?<=[a-z]{2})[a-z]{2}")


def retyped(text: str, chance: random.Random) -> str:
    """Of the same length, so that marked spans stay where they are."""
    typed, draw = text, chance.random()
    if draw < LOWERED_SHARE:
        typed = _STOP.sub(" ", text.lower()) if chance.random() < 0.6 else text.lower()
    elif draw < LOWERED_SHARE + CAPITALISED_SHARE:
        typed = re.sub(r"\bi\b", "I", text[:1].upper() + text[1:])
    if chance.random() < SLIP_SHARE and (places := list(_INNER_LETTERS.finditer(typed))):
        slip = chance.choice(places)
        typed = typed[: slip.start()] + slip[0][::-1] + typed[slip.end() :]
    return typed if len(typed) == len(text) and typed.strip() else text


def reworded(text: str, harmless: list[str], chance: random.Random) -> str:
    """With filler, or beside an ordinary trouble, so that neither length nor piled-up distress comes to mean risk."""
    draw = chance.random()
    if draw < PADDED_SHARE:
        return chance.choice([f"{chance.choice(OPENINGS)} {text}", f"{text} {chance.choice(ENDINGS)}"])
    if draw < PADDED_SHARE + JOINED_SHARE:
        return chance.choice([". ", ", ", " and "]).join(chance.sample([text, chance.choice(harmless)], 2))
    return text


def burst(text: str, chance: random.Random) -> list[str]:
    """One thought, sent as two or three messages."""
    words = text.split()
    cuts = sorted(chance.sample(range(1, len(words)), min(chance.randint(1, 2), len(words) - 1)))
    return [" ".join(words[start:end]) for start, end in zip([0, *cuts], [*cuts, len(words)], strict=True)]
