"""One message's risk."""

from heartkeep.contracts.risk import RiskSignal
from heartkeep.crisis import screen
from heartkeep.encoder import Encoder, Vectors


class RiskReader:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    def assess(self, text: str, embedding: Vectors, language: str) -> RiskSignal:
        return screen(text)
