"""A network that knows only what a test has taught it, so that the test holds with any weights."""

import numpy as np

from heartkeep.network.labels import RELATIONS


class Taught:
    def __init__(self):
        self.read = []
        self._chances = {}
        self._slots = {}

    def unlearn(self):
        self.read.clear()
        self._chances.clear()

    def teach(self, probe, memory, **chances):
        self._chances[probe, memory] = chances

    def fills(self, text, slot, value):
        self._slots[text] = slot, value

    def meaning(self, text):
        self.read.append(text)
        return np.array([list(text.encode())], np.float32)

    def relate(self, probe, memories):
        return [dict.fromkeys(RELATIONS, 0.0) | self._relate(_text(probe), _text(memory)) for memory in memories]

    def _relate(self, probe, memory):
        one, other = self._slots.get(probe), self._slots.get(memory)
        if (probe, memory) not in self._chances and one and other and one[0] == other[0]:
            return {"repeats" if one == other else "ends": 1.0}
        return self._chances.get((probe, memory), {})


def _text(meaning):
    return meaning.astype(np.uint8).tobytes().decode()


TAUGHT = Taught()
