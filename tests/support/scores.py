"""The network's scores written out, so that a decision can be tested apart from the weights."""

import re

import numpy as np

from heartkeep.network.labels import MESSAGE_HEADS, TOKEN_HEADS
from heartkeep.network.pieces import Segment
from heartkeep.network.reading import Scored
from heartkeep_perception.network.passes import Heard


def heard(text, tokens=(), **heads):
    """`heads` give shares beside each default. `tokens` are (words of the text, head, name, chance)."""
    offsets = tuple(found.span() for found in re.finditer(r"[a-zA-Z]{1,4}|\S", text))
    message = {}
    for head, names in MESSAGE_HEADS.items():
        given = heads.get(head, {})
        given = {"present": given} if isinstance(given, float) else given
        message[head] = dict.fromkeys(names, 0.0) | {names[0]: 1 - sum(given.values())} | given
    rows = {head: np.eye(len(names), dtype=np.float32)[[0] * len(offsets)] for head, names in TOKEN_HEADS.items()}
    for words, head, name, chance in tokens:
        first = text.index(words)
        for at, (start, _) in enumerate(offsets):
            if first <= start < first + len(words):
                rows[head][at] = 0
                rows[head][at, [0, TOKEN_HEADS[head].index(name)]] = 1 - chance, chance
    return Heard(text, [Scored(Segment((4,) * len(offsets), offsets), message, rows, np.zeros((0, 0), np.float32))])
