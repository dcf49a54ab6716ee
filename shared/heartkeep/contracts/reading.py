"""What perception makes of one message."""

from typing import Literal

from pydantic import Field

from heartkeep.contracts.base import Contract
from heartkeep.contracts.cues import Cues, MemoryRequest
from heartkeep.contracts.risk import RiskSignal
from heartkeep.contracts.vocabulary import EMOTIONS, Category, EmotionName, Feeling, Goal, IntentName, Phase


class Emotion(Contract):
    distribution: dict[EmotionName, float]
    dominant: EmotionName
    feeling: Feeling
    intensity: float = Field(ge=0, le=1)
    confidence: float = Field(ge=0, le=1)
    valence: float = Field(ge=-1, le=1)

    @classmethod
    def unknown(cls) -> "Emotion":
        flat = dict.fromkeys(EMOTIONS, 1 / len(EMOTIONS))
        return cls(distribution=flat, dominant="surprise", feeling="neutral", intensity=0, confidence=0, valence=0)


class Intent(Contract):
    top: IntentName
    probabilities: dict[IntentName, float]


class Topic(Contract):
    category: Category
    keywords: list[str] = []


class Reading(Contract):
    emotion: Emotion
    intent: Intent
    topic: Topic
    urgency: float
    language: str
    """An ISO 639-1 code, or `und`."""


class Embedding(Contract):
    encoder: str
    vector: bytes
    """Little-endian float32, of unit length."""


SocialAct = Literal[
    "greeting",
    "how_are_you",
    "thanks",
    "apology",
    "acknowledgement",
    "asks_if_real",
    "asks_about_companion",
    "asks_general_question",
    "insults_companion",
]


class Perceived(Contract):
    """The public reading, and what the other services need beside it."""

    reading: Reading
    risk: RiskSignal = RiskSignal()
    cues: Cues = Cues()
    acts: list[SocialAct] = []
    sensitivity: float = 0.0
    embedding: Embedding | None = None

    def as_recall(self) -> "Perceived":
        """The reading once memory has answered it, which shows that it was a request to recall."""
        shares = {name: float(name == "recall") for name in self.reading.intent.probabilities}
        reading = self.reading.model_copy(update={"intent": Intent(top="recall", probabilities=shares)})
        cues = self.cues.model_copy(update={"request": MemoryRequest(action="recall"), "possible_request": None})
        return self.model_copy(update={"reading": reading, "cues": cues})


class Opinion(Contract):
    """An LLM's reading of a message."""

    model: str
    emotion: Emotion
    urgency: float
    phase: Phase
    goal: Goal
    risk: RiskSignal = RiskSignal()
