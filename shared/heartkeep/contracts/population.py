"""How each strategy has gone across people: the prior that a new person starts from."""

from collections import defaultdict
from collections.abc import Iterable
from typing import cast

from heartkeep.contracts.affective import Population
from heartkeep.contracts.vocabulary import LEARNED_STRATEGIES, LearnedStrategy

EVERY_CONTEXT = "*"
TRIALS_PER_PERSON = 2.0

Row = tuple[str, str, str, float, float]
"""A user, a context, a strategy, the sum of its rewards there, and their count."""


def pool(rows: Iterable[Row]) -> Population:
    """Wins and trials by context and strategy, with each strategy's total under `EVERY_CONTEXT`.

    However much one person talks or rates, they count for at most `TRIALS_PER_PERSON` trials of a strategy.
    """
    usable = [row for row in rows if row[2] in LEARNED_STRATEGIES and row[4] > 0]
    uses: dict[tuple[str, str], float] = defaultdict(float)
    for user_id, _, name, _, count in usable:
        uses[user_id, name] += count

    pooled: Population = {}
    for user_id, context, name, rewards, count in usable:
        strategy = cast(LearnedStrategy, name)
        share = min(1.0, TRIALS_PER_PERSON / uses[user_id, strategy])
        for key in {context, EVERY_CONTEXT}:
            cell = pooled.setdefault(key, {})
            wins, trials = cell.get(strategy, (0.0, 0.0))
            cell[strategy] = (wins + share * min(max(rewards, 0.0), count), trials + share * count)
    return pooled
