"""Which strategies suit the moment. The bandit samples among these and no others."""

from dataclasses import dataclass
from typing import Literal

from heartkeep.contracts.vocabulary import LEARNED_STRATEGIES, IntentName, LearnedStrategy, Phase, Strategy
from heartkeep_planner.message_kind import Occasion

Severity = Literal["mild", "moderate", "severe"]
Strategies = tuple[LearnedStrategy, ...]

LISTENING: Strategies = LEARNED_STRATEGIES[:4]
ADVISING: Strategies = ("gentle_guidance", "problem_solving", "psychoeducation", "cognitive_reframing")
CHALLENGING: Strategies = ("cognitive_reframing", "problem_solving")
DEPTH_TO_CHALLENGE = 0.3

_FOR_OCCASION: dict[Occasion, Strategies] = {
    "advice": ADVISING,
    "distress": tuple(name for name in LEARNED_STRATEGIES if name != "positive_reinforcement"),
    "good_news": ("positive_reinforcement", "strength_recognition", "active_listening"),
}
_FOR_REFLECTING: Strategies = ("empathic_reflection", "active_listening", "gentle_guidance", "cognitive_reframing")
_OTHERWISE: Strategies = ("active_listening", "empathic_reflection")

_FOR_INTENT: dict[IntentName, LearnedStrategy] = {
    "vent": "active_listening",
    "comfort": "emotional_validation",
    "advice": "gentle_guidance",
    "reflect": "empathic_reflection",
    "share_joy": "positive_reinforcement",
    "chat": "active_listening",
}


@dataclass(frozen=True, slots=True)
class Situation:
    occasion: Occasion
    intent: IntentName
    phase: Phase
    depth: float
    severity: Severity
    declines_advice: bool = False
    fresh_sorrow: bool = False
    """They have only just said that they are sad, so being heard comes first."""
    rejected: Strategy | None = None
    """The last strategy, when they have just said that it did not help."""


def suitable(situation: Situation) -> Strategies:
    """Never empty."""
    fitting = _fitting(situation)
    return tuple(name for name in fitting if name != situation.rejected) or fitting


def by_intent(intent: IntentName, allowed: Strategies) -> LearnedStrategy:
    """The fixed map, for when sampling is switched off. The guards still hold."""
    mapped = _FOR_INTENT.get(intent, "active_listening")
    return mapped if mapped in allowed else allowed[0]


def _fitting(situation: Situation) -> Strategies:
    occasion = situation.occasion
    if situation.phase == "trough" and occasion == "advice":
        return tuple(name for name in LISTENING if name != "companionable_silence")
    fitting = _FOR_OCCASION.get(occasion) or (_FOR_REFLECTING if situation.intent == "reflect" else _OTHERWISE)
    if situation.phase == "trough":
        return tuple(name for name in fitting if name in LISTENING)
    barred = _barred(situation)
    return tuple(name for name in fitting if name not in barred)


def _barred(situation: Situation) -> set[LearnedStrategy]:
    if situation.occasion == "advice":
        return {"cognitive_reframing"} if situation.depth < DEPTH_TO_CHALLENGE else set()
    barred: set[LearnedStrategy] = set()
    if situation.declines_advice:
        barred.update(ADVISING)
    if situation.depth < DEPTH_TO_CHALLENGE or situation.severity == "severe":
        barred.update(CHALLENGING)
    if situation.fresh_sorrow:
        barred.update(name for name in LEARNED_STRATEGIES if name not in LISTENING)
    elif situation.severity != "severe":
        barred.add("companionable_silence")
    if situation.phase == "recovery":
        barred.add("problem_solving")
    return barred
