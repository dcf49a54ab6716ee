"""The strategy for a turn, and the reason for it in plain words."""

from dataclasses import dataclass
from random import Random

from heartkeep.contracts.affective import Outcome
from heartkeep.contracts.plan import Reward
from heartkeep.contracts.requests import PlanRequest
from heartkeep.contracts.risk import RiskState
from heartkeep.contracts.vocabulary import LEARNED_STRATEGIES, IntentName, LearnedStrategy, Strategy
from heartkeep_planner import bandit, strategy_guards
from heartkeep_planner.message_kind import Occasion
from heartkeep_planner.strategy_guards import Situation

ENOUGH_TRIALS = 1.5


@dataclass(frozen=True, slots=True)
class Choice:
    strategy: Strategy
    reason: str
    context: str | None = None


_SETTLED: dict[Occasion, Choice] = {
    "memory_request": Choice("direct_answer", "They asked to recall, remember or forget something."),
    "question": Choice("direct_answer", "They asked a direct question, so it gets a direct answer."),
    "goodbye": Choice("farewell", "They are leaving, so the reply is a short goodbye."),
    "pleasantry": Choice("active_listening", "A greeting, thanks or short answer needs only a listening reply."),
}
_CLARIFY = Choice("clarify", "How they feel is unclear, so the reply asks instead of guessing.")
_OPENINGS: dict[Occasion, str] = {
    "advice": "They asked for advice",
    "distress": "They are having a hard time",
    "good_news": "They shared something good",
}
_GROUPS: dict[IntentName, str] = {
    "vent": "support",
    "comfort": "support",
    "crisis": "support",
    "advice": "thinking",
    "reflect": "thinking",
}


def for_risk(risk: RiskState) -> Choice:
    who = "Someone they know" if risk.about == "other" else "They"
    return Choice("crisis_protocol", f"{who} may be at risk, and safety comes before everything else.")


def context_of(situation: Situation) -> str:
    """One of 36. Stored outcomes carry these names, so they must not change."""
    return f"{situation.phase}/{situation.severity}/{_GROUPS.get(situation.intent, 'light')}"


def choose(
    request: PlanRequest, situation: Situation, reward: Reward | None, may_clarify: bool, random: Random
) -> Choice:
    if situation.occasion in _SETTLED:
        return _SETTLED[situation.occasion]
    if situation.occasion == "unclear" and may_clarify:
        return _CLARIFY
    allowed, context = strategy_guards.suitable(situation), context_of(situation)
    if not request.ablation.thompson_sampling:
        fixed = strategy_guards.by_intent(situation.intent, allowed)
        return Choice(fixed, f"{_opening(situation)} Sampling is off, so {_name(fixed)} is the fixed choice.", context)
    believed = bandit.beliefs(allowed, context, _outcomes(request, reward), request.learning.population, request.at)
    strategy = bandit.sample(believed, random)
    return Choice(strategy, f"{_opening(situation)} {_evidence(strategy, believed)}", context)


def _outcomes(request: PlanRequest, reward: Reward | None) -> list[Outcome]:
    """With this message's own verdict, which memory has yet to store: "that didn't help" counts at once."""
    learning, last = request.learning, request.learning.last_turn
    if reward is None or last is None or last.context is None:
        return learning.outcomes
    learned = next((name for name in LEARNED_STRATEGIES if name == last.strategy), None)
    if learned is None:
        return learning.outcomes
    latest = Outcome(strategy=learned, context=last.context, reward=reward.value, explicit=reward.explicit, at=last.at)
    return [*learning.outcomes, latest]


def _opening(situation: Situation) -> str:
    opening = _OPENINGS.get(situation.occasion, "They are talking things over")
    if situation.phase == "trough":
        return f"{opening}; in a low stretch only the gentlest strategies are used."
    if situation.fresh_sorrow:
        return f"{opening}, and being heard comes first."
    if situation.declines_advice:
        return f"{opening}, and have asked for no advice."
    return f"{opening}."


def _evidence(strategy: LearnedStrategy, believed: dict[LearnedStrategy, bandit.Belief]) -> str:
    name, belief = _name(strategy), believed[strategy]
    if len(believed) == 1:
        return f"Only {name} suits that."
    if belief.trials < ENOUGH_TRIALS:
        hint = "it has tended to help other people" if belief.prior > 0.55 else "it suits the moment"
        return f"Trying {name}: {hint}, and there is little to go on yet for this person."
    if belief.mean >= max(other.mean for other in believed.values()):
        return f"Of the {len(believed)} strategies that suit, {name} is likeliest to help them ({belief.mean:.0%})."
    return f"Trying {name} again ({belief.mean:.0%} likely to help), in case what helps them has changed."


def _name(strategy: LearnedStrategy) -> str:
    return strategy.replace("_", " ")
