"""One message in, one reading out. Blocking, and safe to share between threads."""

from collections.abc import Sequence
from concurrent.futures import Executor

from heartkeep.contracts.cues import Cues, Earlier
from heartkeep.contracts.reading import Perceived, Reading, Topic
from heartkeep.contracts.risk import RiskSignal
from heartkeep.contracts.vocabulary import CATEGORIES
from heartkeep.network.reading import Network
from heartkeep.runtime.encoder import Encoder
from heartkeep_perception.cues import cues_of
from heartkeep_perception.emotion.feeling import emotion_of, shadowed
from heartkeep_perception.emotion.intent import intent_of
from heartkeep_perception.keywords import keywords
from heartkeep_perception.language import language_of, telling_text
from heartkeep_perception.network.passes import SURE, hear, likeliest
from heartkeep_perception.risk.bursts import screen_after
from heartkeep_perception.risk.sensitivity import sensitivity_of
from heartkeep_perception.risk.signal import risk_of


class Reader:
    def __init__(self, network: Network, encoder: Encoder) -> None:
        """The encoder only gives the vector that memory searches with."""
        self._network = network
        self._encoder = encoder

    def read(self, text: str, before: Sequence[Earlier] = (), helper: Executor | None = None) -> Perceived:
        """With a `helper`, the encoder runs beside the network. The reading is the same."""
        return self._read(text, before, helper, closely=True)

    def glance(self, text: str, helper: Executor | None = None) -> Perceived:
        return self._read(text, (), helper, closely=False)

    def _read(self, text: str, before: Sequence[Earlier], helper: Executor | None, *, closely: bool) -> Perceived:
        embedding = helper.submit(self._encoder.embed, [text]) if helper else None
        heard = hear(self._network, text, before)
        telling = telling_text(heard, before)
        language = language_of(hear(self._network, telling) if telling else heard)
        risk = risk_of(heard, screen_after(text, before), language) if closely else RiskSignal()
        cues = cues_of(self._network, heard, before) if closely else Cues()
        emotion = shadowed(emotion_of(heard), risk)
        category = max(CATEGORIES, key=heard.overall("topic").__getitem__)
        act = likeliest(heard.closing("act"), SURE) if len(heard.windows) == 1 and not cues.request else None
        return Perceived.model_validate(
            {
                "reading": Reading(
                    emotion=emotion,
                    intent=intent_of(heard.closing("intent"), emotion, cues.request, risk),
                    topic=Topic(category=category, keywords=keywords(text) if language == "en" else []),
                    urgency=risk.urgency,
                    language=language,
                ),
                "risk": risk,
                "cues": cues,
                "acts": [act] if act else [],
                "sensitivity": sensitivity_of(heard, risk) if closely else 0,
                "embedding": self._encoder.pack((embedding.result() if embedding else self._encoder.embed([text]))[0]),
            }
        )
