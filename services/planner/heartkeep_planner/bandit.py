"""Thompson sampling, pooled over three levels: everyone, this person, this person in this context."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from random import Random

from heartkeep.contracts.affective import Outcome, Population
from heartkeep.contracts.population import EVERY_CONTEXT
from heartkeep.contracts.vocabulary import LearnedStrategy

HISTORY = 200
# How many trials each prior is worth against the evidence of the level below it.
NEUTRAL_TRIALS = 16.0
STRATEGY_TRIALS = 24.0
POPULATION_TRIALS = 3.0
OTHER_CONTEXT_WEIGHT = 0.8
IMPLICIT_WEIGHT = 0.4
# Exploring less than plain Thompson sampling does: a person has tens of turns, not thousands.
SHARPNESS = 4.0

HALF_LIFE_DAYS = 60.0
KEPT_PER_TURN = 0.5 ** (1 / 60)
KEPT_PER_USE = 0.9


@dataclass(frozen=True, slots=True)
class Belief:
    prior: float
    wins: float = 0.0
    trials: float = 0.0

    @property
    def mean(self) -> float:
        return (POPULATION_TRIALS * self.prior + self.wins) / (POPULATION_TRIALS + self.trials)

    def draw(self, random: Random) -> float:
        strength = SHARPNESS * (POPULATION_TRIALS + self.trials)
        return random.betavariate(strength * self.mean, strength * (1 - self.mean))


def beliefs(
    strategies: Sequence[LearnedStrategy],
    context: str,
    outcomes: Sequence[Outcome],
    population: Population,
    at: datetime,
) -> dict[LearnedStrategy, Belief]:
    """An outcome fades with the days, with the turns since, and with each later use of the same strategy."""
    wins = dict.fromkeys(strategies, 0.0)
    trials = dict.fromkeys(strategies, 0.0)
    kept = dict.fromkeys(strategies, 1.0)
    by_turns = 1.0
    for outcome in reversed(outcomes[-HISTORY:]):
        strategy = outcome.strategy
        worth = 1.0 if outcome.explicit else IMPLICIT_WEIGHT
        if strategy in kept:
            days = max(0.0, (at - outcome.at).total_seconds() / 86_400)
            weight = worth * by_turns * kept[strategy] * 0.5 ** (days / HALF_LIFE_DAYS)
            if outcome.context != context:
                weight *= OTHER_CONTEXT_WEIGHT
            wins[strategy] += weight * min(1.0, max(0.0, outcome.reward))
            trials[strategy] += weight
            kept[strategy] *= KEPT_PER_USE**worth
        by_turns *= KEPT_PER_TURN
    return {name: Belief(_prior(name, context, population), wins[name], trials[name]) for name in strategies}


def sample(believed: Mapping[LearnedStrategy, Belief], random: Random) -> LearnedStrategy:
    return max(believed, key=lambda strategy: believed[strategy].draw(random))


def _prior(strategy: LearnedStrategy, context: str, population: Population) -> float:
    mean = 0.5
    for key, strength in ((EVERY_CONTEXT, NEUTRAL_TRIALS), (context, STRATEGY_TRIALS)):
        wins, trials = population.get(key, {}).get(strategy, (0.0, 0.0))
        mean = (strength * mean + wins) / (strength + trials)
    return min(0.9, max(0.1, mean))
