"""One message in, one reading out. Blocking, and safe to share between threads."""

from concurrent.futures import Executor
from pathlib import Path

from heartkeep.contracts.cues import Cues
from heartkeep.contracts.reading import Emotion, Perceived, Reading, SocialAct, Topic
from heartkeep.contracts.risk import RiskSignal
from heartkeep.contracts.vocabulary import CATEGORIES
from heartkeep.runtime.encoder import Encoder, load_encoder
from heartkeep_perception.cues import find_cues
from heartkeep_perception.heads import TRAINED_ON, WEIGHTS, Heads
from heartkeep_perception.interpret import acts_of, emotion_of, intent_of, shadowed
from heartkeep_perception.keywords import keywords
from heartkeep_perception.language import Languages
from heartkeep_perception.preprocessing import plain
from heartkeep_perception.risk import RiskReader, sensitivity
from heartkeep_perception.scoring import EmotionNetwork, Started, score

UNREAD_INTENT = {"chat": 0.4, "vent": 0.3, "comfort": 0.1, "advice": 0.1, "reflect": 0.1}


class Reader:
    def __init__(self, encoder: Encoder, weights: Path = WEIGHTS) -> None:
        self._heads = Heads(weights)
        # Memory can search with any encoder, but the heads, the risk head among them, understand only their own.
        self._encoder = encoder if self._heads.suit(encoder) else load_encoder(TRAINED_ON)
        self._network = EmotionNetwork(weights, self._encoder)
        self._languages = Languages(weights)
        self._risk = RiskReader(self._encoder)

    def read(self, text: str, helper: Executor | None = None) -> Perceived:
        """With a `helper`, the emotion network runs beside the encoder and the rules. The reading is the same."""
        return self._read(text, helper, closely=True)

    def glance(self, text: str, helper: Executor | None = None) -> Perceived:
        return self._read(text, helper, closely=False)

    def _read(self, text: str, helper: Executor | None, *, closely: bool) -> Perceived:
        wording = plain(text)
        language = self._languages.identify(wording)
        network = Started(self._network, wording, helper) if helper and language == "en" else self._network
        embedding = self._encoder.embed([text])[0]
        risk = self._risk.assess(text, embedding, language) if closely else RiskSignal()
        cues = find_cues(text) if closely else Cues()
        emotion, intents, topic = Emotion.unknown(), UNREAD_INTENT, Topic(category="everyday")
        acts: list[SocialAct] = []
        if language == "en":
            scores = score(wording, embedding, network, self._heads, self._encoder)
            emotion, intents, acts = emotion_of(scores, self._heads.calibration), scores.intent, acts_of(scores)
            category = max(CATEGORIES, key=scores.topic.__getitem__)
            topic = Topic(category=category, keywords=keywords(text, self._heads.rarity))
        emotion = shadowed(emotion, risk)
        intent = intent_of(intents, emotion, cues.request, risk)
        return Perceived(
            reading=Reading(emotion=emotion, intent=intent, topic=topic, urgency=risk.urgency, language=language),
            risk=risk,
            cues=cues,
            acts=acts,
            sensitivity=sensitivity(text, risk) if closely else 0,
            embedding=self._encoder.pack(embedding),
        )
