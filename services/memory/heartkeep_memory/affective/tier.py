"""The affective tier, as a pure fold over a user's turns in order."""

import statistics
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Protocol

from heartkeep.contracts.affective import REAL_LOW_HOURS, Baseline, Trigger
from heartkeep.contracts.reading import Emotion
from heartkeep.contracts.vocabulary import EMOTIONS, LEARNED_STRATEGIES, Category
from heartkeep_memory.storage.records import Low, Tier

SLOWEST_RATE = 0.02
PRIOR_TURNS = 4
"""The baseline starts as if this many neutral turns had been seen, so that a bad first day is not "normal"."""
HALF_CONFIDENT_TURNS = 10
MIN_CONFIDENCE = 0.2
LOW_VALENCE = -0.35
LIFTED_VALENCE = 0.1
CLEARLY_LIFTED_VALENCE = 0.35
KEPT_PERIODS = 20
KEPT_HELP = 5
LONGEST_ABSENCE = timedelta(days=4)
"""After more, the time until they were next seen well measures only how long they stayed away."""


class Expressed(Protocol):
    @property
    def emotion(self) -> Emotion: ...
    @property
    def topic(self) -> Category: ...


class Observed(Expressed, Protocol):
    @property
    def at(self) -> datetime: ...
    @property
    def strategy(self) -> str: ...
    @property
    def used_ids(self) -> Sequence[str]: ...
    @property
    def saved_ids(self) -> Sequence[str]: ...


def fold(tier: Tier, turn: Observed) -> Tier:
    tier = _with_hour(tier, turn.at.hour)
    if turn.emotion.confidence < MIN_CONFIDENCE:
        return tier
    return _with_recovery(fold_feeling(tier, turn), turn)


def fold_feeling(tier: Tier, said: Expressed) -> Tier:
    """The baseline and triggers alone: all that an imported message can teach, having no time or reply of its own."""
    if said.emotion.confidence < MIN_CONFIDENCE:
        return tier
    return _with_trigger(_knowing(tier, baseline=_moved(tier.known.baseline, said.emotion)), said)


def _knowing(tier: Tier, **changes: object) -> Tier:
    return tier.model_copy(update={"known": tier.known.model_copy(update=changes)})


def _with_hour(tier: Tier, hour: int) -> Tier:
    counts = tier.hour_counts | {hour: tier.hour_counts.get(hour, 0) + 1}
    total = max(1, sum(counts.values()))
    baseline = tier.known.baseline.model_copy(update={"hours": [counts.get(each, 0) / total for each in range(24)]})
    return _knowing(tier.model_copy(update={"hour_counts": counts}), baseline=baseline)


def _moved(baseline: Baseline, emotion: Emotion) -> Baseline:
    turns = baseline.turns + 1
    rate = max(SLOWEST_RATE, 1 / (turns + PRIOR_TURNS))

    def step(mean: float, variance: float, seen: float) -> tuple[float, float]:
        return mean + rate * (seen - mean), (1 - rate) * (variance + rate * (seen - mean) ** 2)

    flat = 1 / len(EMOTIONS)
    steps = {
        name: step(baseline.mean.get(name, flat), baseline.variance.get(name, 0), emotion.distribution.get(name, 0))
        for name in EMOTIONS
    }
    valence, valence_variance = step(baseline.valence, baseline.valence_variance, emotion.valence)
    return Baseline(
        mean={name: mean for name, (mean, _) in steps.items()},
        variance={name: variance for name, (_, variance) in steps.items()},
        valence=valence,
        valence_variance=valence_variance,
        confidence=turns / (turns + HALF_CONFIDENT_TURNS),
        turns=turns,
        hours=baseline.hours,
    )


def _with_trigger(tier: Tier, turn: Expressed) -> Tier:
    if turn.topic == "everyday":
        return tier
    old = tier.known.triggers.get(turn.topic) or Trigger(emotion="trust", valence=0, intensity=0, count=0, confidence=0)
    count = old.count + 1

    def toward(mean: float, seen: float) -> float:
        return mean + (seen - mean) * max(0.1, 1 / count)

    before = tier.trigger_emotions.get(turn.topic, {})
    emotions = {name: toward(before.get(name, 0), turn.emotion.distribution.get(name, 0)) for name in EMOTIONS}
    trigger = Trigger(
        emotion=max(emotions, key=emotions.__getitem__),
        valence=toward(old.valence, turn.emotion.valence),
        intensity=toward(old.intensity, turn.emotion.intensity),
        count=count,
        confidence=count / (count + 2),
    )
    tier = tier.model_copy(update={"trigger_emotions": tier.trigger_emotions | {turn.topic: emotions}})
    return _knowing(tier, triggers=tier.known.triggers | {turn.topic: trigger})


def _with_recovery(tier: Tier, turn: Observed) -> Tier:
    low, valence = tier.low, turn.emotion.valence
    if valence <= LOW_VALENCE:
        return _with_low(tier, _deepened(low, turn))
    if low is None or valence < LIFTED_VALENCE:
        return tier
    if valence < CLEARLY_LIFTED_VALENCE and not low.lifted_turns:
        return _with_low(tier, low.model_copy(update={"lifted_turns": 1}))
    return _recovered(tier, low, turn)


def _deepened(low: Low | None, turn: Observed) -> Low:
    return Low(
        since=min(low.since, turn.at) if low else turn.at,
        topics=list(dict.fromkeys([*(low.topics if low else []), turn.topic])),
        strategy=turn.strategy if turn.strategy in LEARNED_STRATEGIES else None,
        card_ids=list(turn.used_ids),
        latest=turn.at,
    )


def _with_low(tier: Tier, low: Low | None) -> Tier:
    curve = tier.known.recovery_curve.model_copy(update={"low_since": low.since if low else None})
    return _knowing(tier.model_copy(update={"low": low}), recovery_curve=curve)


def _recovered(tier: Tier, low: Low, turn: Observed) -> Tier:
    old = tier.known.recovery_curve
    hours = tier.low_hours
    if turn.at - (low.latest or low.since) <= LONGEST_ABSENCE:
        hours = [*hours, max(0.0, (turn.at - low.since).total_seconds() / 3600)][-KEPT_PERIODS:]
    changes = {
        "low_periods": old.low_periods + 1,
        "typical_hours": statistics.median(hours) if hours else None,
        "timed_periods": sum(lasted >= REAL_LOW_HOURS for lasted in hours),
        "helped": list(dict.fromkeys(filter(None, [low.strategy, *old.helped])))[:KEPT_HELP],
        "helped_card_ids": list(dict.fromkeys([*turn.saved_ids, *low.card_ids, *old.helped_card_ids]))[:KEPT_HELP],
    }
    tier = _knowing(tier.model_copy(update={"low_hours": hours}), recovery_curve=old.model_copy(update=changes))
    return _with_low(tier, None)


def overcome_topics(low: Low, turn: Observed) -> list[Category]:
    """What the turn that ended a low period shows to be over. Good news on another subject shows nothing."""
    if turn.topic in low.topics and turn.topic != "everyday":
        return [turn.topic]
    feels_better = turn.emotion.feeling in ("relief", "hopefulness") and turn.topic in ("everyday", "self", "health")
    return low.topics if feels_better else []
