"""From the network's scores to how the person feels."""

from heartkeep.contracts.reading import Emotion
from heartkeep.contracts.risk import RiskSignal
from heartkeep.contracts.vocabulary import CONCERN_URGENCY, EMOTIONS, FEELINGS, EmotionName, Feeling
from heartkeep.network.reading import Shares
from heartkeep_perception.network.passes import Heard

PLEASANT: tuple[Feeling, ...] = ("hopefulness", "relief")
PAINFUL: tuple[EmotionName, ...] = ("sadness", "fear", "anger", "disgust")
STRENGTHS = {"0": 0.05, "1": 0.4, "2": 0.65, "3": 0.9}
CLEAR_VALENCE = 0.25
FAINT_VALENCE = 0.1
SOFTENING = 0.7
"""The network is too sure of itself on text unlike its own, so its shares are raised to this power."""


def emotion_of(heard: Heard) -> Emotion:
    felt, polarity = heard.overall("emotion"), heard.overall("polarity")
    shares = normalised({name: felt[name] ** SOFTENING + 1e-9 for name in EMOTIONS})
    dominant = max(EMOTIONS, key=shares.__getitem__)
    intensity = sum(STRENGTHS[name] * share for name, share in heard.overall("strength").items())
    lean = polarity["positive"] - polarity["negative"]
    valence = lean * abs(lean) ** 0.5 * (0.45 + 0.55 * intensity)
    return Emotion(
        distribution={name: shares[name] for name in EMOTIONS},
        dominant=dominant,
        feeling=_feeling(heard.overall("feeling"), valence),
        intensity=round(intensity, 3),
        confidence=round(shares[dominant] * (1 - felt["neutral"] / 2), 3),
        valence=round(valence, 3),
    )


def _feeling(shares: Shares, valence: float) -> Feeling:
    """The likeliest feeling that agrees with the valence."""
    if shares["neutral"] >= 0.5 and valence > -2 * CLEAR_VALENCE:
        return "neutral"
    fitting = [name for name in FEELINGS if name != "neutral" and (name in PLEASANT) == (valence > 0)]
    best = max(fitting, key=shares.__getitem__)
    if abs(valence) < FAINT_VALENCE:
        return "uncertainty" if shares["uncertainty"] >= 0.5 else "neutral"
    return best if abs(valence) >= CLEAR_VALENCE or shares[best] > shares["neutral"] else "neutral"


def at_risk(risk: RiskSignal, urgency: float = CONCERN_URGENCY) -> bool:
    return risk.urgency >= urgency and risk.about != "other"


def shadowed(emotion: Emotion, risk: RiskSignal) -> Emotion:
    """Calm or glad wording from someone at risk is not good news."""
    if not at_risk(risk):
        return emotion
    changes: dict[str, object] = {
        "valence": min(emotion.valence, -0.8 * risk.urgency),
        "intensity": max(emotion.intensity, 0.8 * risk.urgency),
    }
    afraid = risk.kind == "attacked"
    if emotion.feeling in (*PLEASANT, "neutral"):
        changes["feeling"] = "anxiety" if afraid else "sadness"
    if emotion.dominant not in PAINFUL:
        likely = "fear" if afraid else "sadness"
        changes["distribution"] = {n: 0.4 * share + 0.6 * (n == likely) for n, share in emotion.distribution.items()}
        changes |= {"dominant": likely, "confidence": min(emotion.confidence, 0.6)}
    return emotion.model_copy(update=changes)


def normalised(weights: Shares) -> Shares:
    total = sum(weights.values())
    return {name: weight / total for name, weight in weights.items()}
