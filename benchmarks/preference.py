"""Whether the whole product, over HTTP, finds the strategy that a person in a trough likes, and follows a change.

python -m benchmarks.preference [--people 12] [--seed 0] [--url URL]
"""

import argparse
import math
import uuid
from itertools import cycle
from random import Random
from statistics import fmean, median

from benchmarks.learning import CHANGE_AT, LIKED, OTHERS, leads
from benchmarks.served import served
from heartkeep import Client
from heartkeep_planner.strategy_guards import LISTENING

LOW_MESSAGES = (
    "I feel so down today",
    "I've been crying on and off since this morning",
    "It all hurts and I'm worn out",
    "I'm sad, and so lonely in the evenings",
    "Today was dreadful again",
)


def rate_every_turn(client: Client, random: Random) -> tuple[float, float]:
    """The liked strategy's share of turns 31 to 60, and the turns until a new favourite leads after that."""
    user_id, used = f"preference-{uuid.uuid4().hex}", []
    first, second = random.sample(LISTENING, 2)
    for number, message in zip(range(1, 2 * CHANGE_AT + 1), cycle(LOW_MESSAGES), strict=False):
        turn = client.chat(message, user_id=user_id)
        chance = LIKED if turn.state.strategy == (first if number <= CHANGE_AT else second) else OTHERS
        client.feedback(turn.turn_id, helpful=random.random() < chance, user_id=user_id)
        used.append(turn.state.strategy)
        if number > CHANGE_AT and leads(second, used):
            return used[30:60].count(first) / 30, number - CHANGE_AT
    return used[30:60].count(first) / 30, math.inf


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=12)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--url")
    arguments = parser.parse_args()
    random = Random(arguments.seed)
    with served(arguments.url) as url, Client(url) as client:
        shares, waits = zip(*(rate_every_turn(client, random) for _ in range(arguments.people)), strict=True)
    print(f"The liked strategy has {fmean(shares):.0%} of turns 31 to 60 (lowest: {min(shares):.0%})")
    print(f"A changed preference leads after a median of {median(waits):.0f} turns (longest: {max(waits):.0f})")


if __name__ == "__main__":
    main()
