"""Time a turn on a server with 1,000 users against one with 10.

python -m benchmarks.tenants TEXTS.jsonl... [--stores DIR]
"""

from collections.abc import Callable, Sequence
from itertools import cycle

from benchmarks.served import Server
from benchmarks.workload import Caller, arguments, holding, read_texts, report, side_by_side, user_ids

FEW, MANY = 10, 1_000
MEMORIES_EACH = 10
TURNS = 200


def taking_turns(server: Server, users: Sequence[str]) -> Callable[[str], object]:
    caller, speakers = Caller(server), cycle(users)
    return lambda message: caller.turn(message, next(speakers))


def main() -> None:
    given = arguments(__doc__, stores=True).parse_args()
    texts = read_texts(given.texts, MANY * MEMORIES_EACH + TURNS)
    with (
        holding(MEMORIES_EACH, texts, given.stores, users=FEW) as few,
        holding(MEMORIES_EACH, texts, given.stores, users=MANY) as many,
    ):
        sides = {
            f"{FEW} users": taking_turns(few, user_ids(FEW)),
            f"{MANY} users, the same {FEW} writing": taking_turns(many, user_ids(FEW)),
            f"{MANY} users, another each turn": taking_turns(many, user_ids(MANY)[FEW:]),
        }
        base, same, others = side_by_side(sides, texts[-TURNS:]).values()
    report(f"A turn with {MANY:,} users over one with {FEW}", max(same, others) / base, most=1.5)


if __name__ == "__main__":
    main()
