"""One turn's plan, as a pure function of the request and a random source."""

from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from heartkeep import affect, crisis
from heartkeep.contracts.affective import Affective
from heartkeep.contracts.plan import Plan, Recovery, Reward
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.requests import PlanRequest
from heartkeep.contracts.risk import RiskState
from heartkeep.contracts.vocabulary import Goal, Strategy
from heartkeep_planner import companion_affect, severity_and_insights, strategy_choice
from heartkeep_planner.message_kind import (
    Occasion,
    asks_for_advice,
    felt_valence,
    occasion_of,
    refuses_advice,
    sorrowful,
)
from heartkeep_planner.reward import reward_for
from heartkeep_planner.state import Bond, PlannerState, restore
from heartkeep_planner.strategy_guards import Situation
from heartkeep_planner.trajectory import advance, in_trough, usual_valence

CRISIS_VALENCE = -0.8
CLARIFY_PAUSE = 2
DEPTH_RATE = 0.12
NO_ADVICE_FOR = timedelta(days=14)

_NOTHING_KNOWN = Affective()
_DISCLOSURE: dict[Occasion, float] = {"distress": 0.7, "advice": 0.6, "good_news": 0.4, "everyday": 0.15}


def plan(request: PlanRequest, character: affect.Character, random: Random) -> Plan:
    perceived, reading, at = request.perceived, request.perceived.reading, request.at
    before = restore(request.learning.planner_state)
    bond = before.bond(request.character)
    affective = request.learning.affective if request.ablation.affective_memory else _NOTHING_KNOWN
    risk = crisis.step(request.risk, perceived, at)
    at_risk = risk.level != "none"
    declined_at = _declined_advice_at(before, request)
    wants_advice = asks_for_advice(perceived, declined_before=declined_at is not None)
    declined_at = None if wants_advice else declined_at
    occasion = occasion_of(perceived, wants_advice)
    felt = _felt(perceived, occasion, risk)

    trajectory = advance(before.trajectory, felt, usual_valence(affective.baseline), at)
    in_crisis = risk.level == "crisis" and risk.about != "other"
    trajectory = in_trough(trajectory) if in_crisis else trajectory
    recovery = Recovery(phase=trajectory.phase, direction="declining" if in_crisis else trajectory.direction)
    unusual = severity_and_insights.unusualness(affective.baseline, felt, at)
    severity = severity_and_insights.severity(
        reading, felt, recovery.direction, unusual, severity_and_insights.trigger_for(affective, reading)
    )
    situation = Situation(
        occasion,
        reading.intent.top,
        recovery.phase,
        depth=_deepen(bond.depth, perceived, occasion),
        declines_advice=declined_at is not None,
        severity="severe" if at_risk else severity,
        fresh_sorrow=occasion == "distress" and sorrowful(perceived) and not _was_already_low(request, before),
        rejected=_rejected(request),
    )

    reward = None if at_risk else reward_for(request, before, felt)
    chosen = _choose(request, before, situation, risk, reward, random)
    insight = None
    if occasion == "distress" and not at_risk and chosen.strategy != "companionable_silence":
        insight = severity_and_insights.insight_for(
            affective, reading, unusual, recovery.phase == "trough", before.insights_at, at
        )

    feeling = companion_affect.react(bond.companion, character, request, occasion, felt, risk)
    after = PlannerState(
        companion=before.companion,
        depth=before.depth,
        bonds=before.bonds,
        trajectory=trajectory,
        showed_feeling=felt is not None,
        offered_advice=wants_advice,
        turns_until_clarify=CLARIFY_PAUSE if chosen.strategy == "clarify" else max(0, before.turns_until_clarify - 1),
        rewarded_turn_id=reward.turn_id if reward else before.rewarded_turn_id,
        declined_advice_at=declined_at,
        insights_at=before.insights_at | ({insight.kind: at} if insight else {}),
    ).with_bond(request.character, Bond(companion=feeling, depth=situation.depth))
    return Plan(
        strategy=chosen.strategy,
        reason=chosen.reason,
        goal=_goal(perceived, situation, risk, affective),
        recovery=recovery,
        risk=risk,
        urgency=max(risk.urgency, reading.urgency, severity_and_insights.MOST_ATTENTION * unusual),
        relationship_depth=round(situation.depth, 4),
        context=chosen.context,
        reward=reward,
        offer_advice=after.offered_advice,
        declines_advice=situation.declines_advice,
        insight=insight,
        controls=affect.controls(feeling, character),
        companion_valence=feeling.mood.valence,
        presence=affect.presence(feeling, character),
        state=after.model_dump(mode="json"),
    )


def _choose(
    request: PlanRequest,
    before: PlannerState,
    situation: Situation,
    risk: RiskState,
    reward: Reward | None,
    random: Random,
) -> strategy_choice.Choice:
    if risk.leads_reply:
        return strategy_choice.for_risk(risk)
    if risk.level == "none":
        return strategy_choice.choose(request, situation, reward, _may_clarify(request, before, situation), random)
    # Ordinary talk while the protocol keeps watch is too delicate to learn from.
    return replace(
        strategy_choice.choose(request, situation, reward=None, may_clarify=False, random=random), context=None
    )


def _was_already_low(request: PlanRequest, before: PlannerState) -> bool:
    recent = before.trajectory.recent
    return not request.session_is_new and before.showed_feeling and bool(recent) and recent[-1] < 0


def _felt(perceived: Perceived, occasion: Occasion, risk: RiskState) -> float | None:
    """Calm or even glad wording in a crisis is no sign of getting better."""
    felt = felt_valence(perceived, occasion)
    if not risk.leads_reply or risk.about == "other":
        return felt
    if risk.level == "crisis" and perceived.risk.kind != "none":
        return min(felt or 0.0, CRISIS_VALENCE)
    return felt if felt is not None and felt < 0 else None


def _deepen(depth: float, perceived: Perceived, occasion: Occasion) -> float:
    """Depth grows with what they choose to share. Small talk does not undo it."""
    shared = _DISCLOSURE.get(occasion, 0.0)
    if shared and perceived.reading.intent.top == "reflect":
        shared = max(shared, 0.6)
    disclosure = min(1.0, shared * (1 + 0.5 * max(perceived.reading.emotion.intensity, perceived.sensitivity)))
    return depth + DEPTH_RATE * max(0.0, disclosure - depth)


def _declined_advice_at(before: PlannerState, request: PlanRequest) -> datetime | None:
    if refuses_advice(request.perceived):
        return request.at
    declined_at = before.declined_advice_at
    return declined_at if declined_at and request.at - declined_at <= NO_ADVICE_FOR else None


def _rejected(request: PlanRequest) -> Strategy | None:
    last = request.learning.last_turn
    learns = request.ablation.thompson_sampling
    return last.strategy if learns and last and request.perceived.cues.feedback == "did_not_help" else None


def _may_clarify(request: PlanRequest, before: PlannerState, situation: Situation) -> bool:
    last = request.learning.last_turn
    just_asked = before.turns_until_clarify > 0 or (last is not None and last.strategy == "clarify")
    return not (just_asked and not request.session_is_new) and situation.phase != "trough"


def _goal(perceived: Perceived, situation: Situation, risk: RiskState, affective: Affective) -> Goal:
    if risk.leads_reply:
        return "crisis_assessment"
    if situation.occasion == "memory_request":
        request = perceived.cues.request
        return "exact_recall" if (request.action if request else situation.intent) == "recall" else "default"
    if situation.occasion == "advice":
        return "recovery"
    if situation.intent == "reflect":
        return "reflection"
    if situation.occasion != "distress":
        return "default"
    came_through_before = situation.phase == "trough" and affective.recovery_curve.low_periods > 0
    return "recovery" if situation.phase == "recovery" or came_through_before else "validation"
