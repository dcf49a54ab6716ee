"""How fast the planner learns what helps a simulated person.

python -m benchmarks.learning [--seed 0] [--plot docs/learning.svg]
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import fmean, median

from heartkeep.affect import load_character
from heartkeep.contracts.affective import Outcome, Population
from heartkeep.contracts.context import Learning
from heartkeep.contracts.population import Row, pool
from heartkeep.contracts.reading import Emotion, Intent, Perceived, Reading, Topic
from heartkeep.contracts.requests import PlanRequest
from heartkeep.contracts.vocabulary import LEARNED_STRATEGIES, LearnedStrategy
from heartkeep_planner import bandit
from heartkeep_planner.planning import plan
from heartkeep_planner.strategy_guards import LISTENING

ARMS = LEARNED_STRATEGIES[:9]
CONTEXTS = [str(number) for number in range(36)]
TURNS = 200
START = datetime(2026, 1, 1, tzinfo=UTC)
BETWEEN_TURNS = timedelta(hours=6)
LIKED, OTHERS = 0.85, 0.3
CHANGE_AT, LEAD_WINDOW = 60, 10

Chances = dict[str, dict[LearnedStrategy, float]]
Rule = Callable[[str, list[Outcome], Population, datetime, Random], LearnedStrategy]


def heartkeep(context: str, past: list[Outcome], pooled: Population, at: datetime, random: Random) -> LearnedStrategy:
    return bandit.sample(bandit.beliefs(ARMS, context, past, pooled, at), random)


def emomem(context: str, past: list[Outcome], _: Population, at: datetime, random: Random) -> LearnedStrategy:
    """Beta(2, 2) cells with a 60-day half-life. Below 8 observations, the mean of the arm's cells is mixed in."""
    cells: dict[LearnedStrategy, dict[str, list[float]]] = {arm: {} for arm in ARMS}
    seen = dict.fromkeys(ARMS, 0)
    for outcome in past:
        cell = cells[outcome.strategy].setdefault(outcome.context, [2.0, 2.0])
        cell[0 if outcome.reward else 1] += 0.5 ** ((at - outcome.at) / timedelta(days=60))
        seen[outcome.strategy] += outcome.context == context

    def draw(arm: LearnedStrategy) -> float:
        mean = fmean([wins / (wins + losses) for wins, losses in cells[arm].values()] or [0.5])
        borrowed = max(0.0, 1 - seen[arm] / 8)
        alpha, beta = ((1 - borrowed) * own for own in cells[arm].get(context, [2.0, 2.0]))
        return random.betavariate(alpha + borrowed * 4 * mean, beta + borrowed * 4 * (1 - mean))

    return max(ARMS, key=draw)


RULES: dict[str, Rule] = {"EmoMem's rule": emomem, "Heartkeep": heartkeep}


def simulated_people(count: int, random: Random) -> list[tuple[Chances, list[str]]]:
    """Each person's chance of being helped by each arm in each context, and the contexts of their turns."""
    by_arm = {arm: random.gauss(0, 0.4) for arm in ARMS}
    shared = {context: {arm: by_arm[arm] + random.gauss(0, 0.3) for arm in ARMS} for context in CONTEXTS}
    frequencies = [random.gammavariate(0.4, 1) for _ in CONTEXTS]
    people = []
    for _ in range(count):
        own = {arm: random.gauss(0, 0.9) for arm in ARMS}
        chances = {
            context: {arm: 1 / (1 + math.exp(-(logit[arm] + own[arm] + random.gauss(0, 0.25)))) for arm in ARMS}
            for context, logit in shared.items()
        }
        people.append((chances, random.choices(CONTEXTS, frequencies, k=TURNS)))
    return people


def regret_by_turn(rule: Rule, people: list[tuple[Chances, list[str]]], random: Random) -> tuple[list[float], ...]:
    """Expected regret in each turn, the rule's and random choice's. Each person has a prior from those before."""
    regret, by_chance = [0.0] * TURNS, [0.0] * TURNS
    rows: list[Row] = []
    for number, (chances, contexts) in enumerate(people):
        pooled = pool(rows) if rule is heartkeep else {}
        past: list[Outcome] = []
        for turn, context in enumerate(contexts):
            at, chance = START + turn * BETWEEN_TURNS, chances[context]
            arm = rule(context, past, pooled, at, random)
            reward = float(random.random() < chance[arm])
            past.append(Outcome(strategy=arm, context=context, reward=reward, explicit=True, at=at))
            regret[turn] += max(chance.values()) - chance[arm]
            by_chance[turn] += max(chance.values()) - fmean(chance.values())
        rows += _totals(str(number), past)
    return regret, by_chance


def _totals(user_id: str, past: list[Outcome]) -> list[Row]:
    rewards: dict[tuple[str, str], list[float]] = defaultdict(list)
    for outcome in past:
        rewards[outcome.context, outcome.strategy].append(outcome.reward)
    return [(user_id, *cell, sum(found), len(found)) for cell, found in rewards.items()]


def leads(strategy: str, used: list[str]) -> bool:
    latest = used[-LEAD_WINDOW:]
    return all(latest.count(strategy) > latest.count(other) for other in {*latest} - {strategy})


def through_a_trough(random: Random) -> tuple[float, int | None]:
    """One low person rates every plan. Gives their liked strategy's share of turns 31 to 60; then they come to like
    another, and it gives the turns until that one is the most used of the latest ten."""
    emotion = Emotion.unknown().model_copy(update={"valence": -0.7, "intensity": 0.7, "confidence": 0.8})
    intent, topic = Intent(top="vent", probabilities={"vent": 1.0}), Topic(category="self")
    sad = Perceived(reading=Reading(emotion=emotion, intent=intent, topic=topic, urgency=0.2, language="en"))
    character, learning = load_character(), Learning()
    first, second = random.sample(LISTENING, 2)
    used: list[str] = []
    for turn in range(1, 3 * CHANGE_AT + 1):
        at = START + timedelta(minutes=turn)
        planned = plan(PlanRequest(perceived=sad, at=at, learning=learning), character, random)
        chance = LIKED if planned.strategy == (first if turn <= CHANGE_AT else second) else OTHERS
        rated = {"strategy": planned.strategy, "context": planned.context, "reward": float(random.random() < chance)}
        learning.outcomes.append(Outcome.model_validate(rated | {"explicit": True, "at": at}))
        learning.planner_state = planned.state or {}
        used.append(planned.strategy)
        if turn > CHANGE_AT and leads(second, used):
            return used[30:60].count(first) / 30, turn - CHANGE_AT
    return used[30:60].count(first) / 30, None


def shares(regret: list[float], by_chance: list[float]) -> list[float]:
    return [own / chance for own, chance in zip(regret, by_chance, strict=True)]


def plot(curves: dict[str, tuple[list[float], ...]], path: Path) -> None:
    import matplotlib

    matplotlib.use("svg")
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "heartkeep"})
    from matplotlib import pyplot

    figure, panels = pyplot.subplots(1, 2, figsize=(9, 3.4), sharey=True, layout="constrained")
    for name, (regret, by_chance) in curves.items():
        panels[0].plot(range(1, TURNS + 1), shares(regret, by_chance), label=name)
        panels[1].plot(range(1, TURNS + 1), shares(list(accumulate(regret)), list(accumulate(by_chance))))
    for panel, title in zip(panels, ("In each turn", "Summed from the first turn"), strict=True):
        panel.set(title=title, xlabel="Turn", xlim=(0, TURNS), ylim=(0, 1.1))
        panel.grid(alpha=0.3)
    panels[0].set_ylabel("Regret, as a share of random choice's")
    panels[0].legend(loc="lower left")
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--people", type=int, default=300)
    parser.add_argument("--plot", type=Path, help="write the curves here, as SVG (needs the `bench` group)")
    arguments = parser.parse_args()

    people = simulated_people(arguments.people, Random(arguments.seed))
    curves = {name: regret_by_turn(rule, people, Random(arguments.seed + 1)) for name, rule in RULES.items()}
    print("Regret as a share of random choice's:")
    for name, (regret, by_chance) in curves.items():
        in_turn, summed = regret[99] / by_chance[99], sum(regret[:100]) / sum(by_chance[:100])
        print(f"  {name}: {in_turn:.2f} in turn 100; {summed:.2f} summed over turns 1 to 100")

    random = Random(arguments.seed)
    liked, waits = zip(*(through_a_trough(random) for _ in range(arguments.people)), strict=True)
    reached = fmean(share >= 0.8 for share in liked)
    print(f"In a trough, the liked strategy has {fmean(liked):.0%} of turns 31 to 60 (80% or more for {reached:.0%})")
    turns = [wait or math.inf for wait in waits]
    in_time = fmean(wait <= 40 for wait in turns)
    print(f"A changed preference leads after a median of {median(turns):.0f} turns (within 40 for {in_time:.0%})")
    if arguments.plot:
        plot(curves, arguments.plot)


if __name__ == "__main__":
    main()
