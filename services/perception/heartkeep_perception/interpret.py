"""Pure decisions that turn the heads' scores into a reading."""

import math
from collections.abc import Sequence
from typing import get_args

from heartkeep.contracts.cues import MemoryRequest
from heartkeep.contracts.reading import Emotion, Intent, SocialAct
from heartkeep.contracts.risk import RiskSignal
from heartkeep.contracts.vocabulary import (
    CONCERN_URGENCY,
    CRISIS_URGENCY,
    EMOTIONS,
    FEELINGS,
    INTENTS,
    EmotionName,
    Feeling,
    IntentName,
)
from heartkeep_perception.heads import Scores, Shares, normalised

PLEASANT: tuple[Feeling, ...] = ("hopefulness", "relief")
PAINFUL: tuple[EmotionName, ...] = ("sadness", "fear", "anger", "disgust")
CLEAR_VALENCE = 0.25
FAINT_VALENCE = 0.1
SURE_ACT = 0.5
SURE_FAREWELL = 0.55
REQUEST_SHARE = 0.9


def blend(windows: Sequence[Scores], weights: Sequence[float]) -> Scores:
    def mix(head: str) -> Shares:
        each = [getattr(window, head) for window in windows]
        return normalised({name: sum(w * one[name] for w, one in zip(weights, each, strict=True)) for name in each[0]})

    strength = sum(weight * window.strength for weight, window in zip(weights, windows, strict=True)) / sum(weights)
    heads = ("emotion", "polarity", "feeling", "intent", "act", "topic", "source")
    return Scores(strength=strength, **{head: mix(head) for head in heads})


def salience(scores: Scores) -> float:
    """A window's say in a long message: steep, so that one felt sentence outweighs pages of plain ones."""
    return ((1 - scores.polarity["neutral"]) * (1 - scores.feeling["neutral"])) ** 3 + 1e-6


def evidence(scores: Scores) -> list[float]:
    """What confidence is calibrated from. The network learned few personal accounts, and is too sure of them."""
    top = max(normalised({name: scores.emotion[name] for name in EMOTIONS}).values())
    top = min(top, 0.999)
    return [1.0, math.log(top / (1 - top)), scores.emotion["neutral"], scores.source["personal"]]


def emotion_of(scores: Scores, calibration: Sequence[float]) -> Emotion:
    shares = normalised({name: scores.emotion[name] for name in EMOTIONS})
    odds = sum(weight * value for weight, value in zip(calibration, evidence(scores), strict=True))
    felt = 1 - min(scores.polarity["neutral"], scores.feeling["neutral"])
    intensity = scores.strength * felt
    lean = scores.polarity["positive"] - scores.polarity["negative"]
    valence = lean * abs(lean) ** 0.5 * (0.45 + 0.55 * intensity)
    return Emotion(
        distribution={name: shares[name] for name in EMOTIONS},
        dominant=max(EMOTIONS, key=shares.__getitem__),
        feeling=_feeling(scores.feeling, valence),
        intensity=round(intensity, 3),
        confidence=round(1 / (1 + math.exp(-odds)), 3),
        valence=round(valence, 3),
    )


def _feeling(shares: Shares, valence: float) -> Feeling:
    """The likeliest feeling that agrees with the valence."""
    if shares["neutral"] >= 0.5 and valence > -2 * CLEAR_VALENCE:
        return "neutral"
    fitting = [name for name in FEELINGS if name != "neutral" and (name in PLEASANT) == (valence > 0)]
    best = max(fitting, key=shares.__getitem__)
    if abs(valence) < FAINT_VALENCE or (valence > 0 and sum(shares[name] for name in PLEASANT) < shares["neutral"]):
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


def intent_of(shares: Shares, emotion: Emotion, request: MemoryRequest | None, risk: RiskSignal) -> Intent:
    weights = dict.fromkeys(map(str, INTENTS), 0.0) | shares
    if emotion.valence < CLEAR_VALENCE:
        weights["share_joy"] *= 0.01 if emotion.valence <= 0 else 0.3
    elif emotion.feeling in PLEASANT:
        weights["vent"] *= 0.1
    if weights["farewell"] < SURE_FAREWELL:
        weights["farewell"] *= 0.2  # Waving off someone who is still talking is the worse mistake.
    weights = normalised(weights)
    if request:
        weights = _given(weights, _requested(request), REQUEST_SHARE)
    if at_risk(risk, CRISIS_URGENCY):
        weights = _given(weights, "crisis", risk.urgency)
    elif at_risk(risk):
        weights = _given(weights, "crisis", max(weights.values()) * risk.urgency / 2)
    return Intent(top=max(INTENTS, key=weights.__getitem__), probabilities={name: weights[name] for name in INTENTS})


def _requested(request: MemoryRequest) -> IntentName:
    return request.action if request.action == "recall" or request.action == "remember" else "forget"


def _given(shares: Shares, intent: IntentName, share: float) -> Shares:
    return {name: old * (1 - share) + share * (name == intent) for name, old in shares.items()}


def acts_of(scores: Scores) -> list[SocialAct]:
    return [act for act in get_args(SocialAct) if scores.act[act] >= SURE_ACT]
