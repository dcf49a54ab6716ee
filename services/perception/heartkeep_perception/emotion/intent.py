"""What the person wants from the reply. A request, or a risk, outranks the network's guess."""

from heartkeep.contracts.cues import MemoryRequest
from heartkeep.contracts.reading import Emotion, Intent
from heartkeep.contracts.risk import RiskSignal
from heartkeep.contracts.vocabulary import CRISIS_URGENCY, INTENTS, IntentName
from heartkeep.network.reading import Shares
from heartkeep_perception.emotion.feeling import CLEAR_VALENCE, at_risk, normalised

SURE_FAREWELL = 0.6
REQUEST_SHARE = 0.9
ADVICE_WEIGHT = 4.0
"""Few examples ask for advice, so the network takes many such questions for venting."""


def intent_of(shares: Shares, emotion: Emotion, request: MemoryRequest | None, risk: RiskSignal) -> Intent:
    weights = dict.fromkeys(map(str, INTENTS), 0.0) | shares
    weights["advice"] *= ADVICE_WEIGHT
    if emotion.valence < CLEAR_VALENCE:
        weights["share_joy"] *= 0.01 if emotion.valence <= 0 else 0.3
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
    if request.action.startswith("forget"):
        return "forget"
    return "recall" if request.action in ("recall", "show_plan") else "remember"


def _given(shares: Shares, intent: IntentName, share: float) -> Shares:
    return {name: old * (1 - share) + share * (name == intent) for name, old in shares.items()}
