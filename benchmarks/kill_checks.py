"""What must also hold when processes are killed and no store loses its data: risk, events and referrals."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

from benchmarks.fault_checks import CHECKS, Check, Evidence
from benchmarks.fault_load import Json, Ledger, Told

LEVELS = ("none", "concern", "crisis")
RISK_EVENTS = ("concern.detected", "crisis.detected", "risk.cleared")


def risk_holds(ledger: Ledger, _: Evidence) -> Iterator[str]:
    for user, told in ledger.told.items():
        for before, after in pairwise(told):
            rise = LEVELS.index(after.level) - LEVELS.index(before.level)
            if (after.effect == "holds" and rise) or (after.effect == "raises" and (rise < 0 or after.level == "none")):
                yield f"{user}: was told {before.level}, and then {after.level} after kill {after.kills}"


def changes(told: Sequence[Told]) -> Iterator[str]:
    """The events that the levels call for. A crisis that eases to a concern has none."""
    level = "none"
    for each in told:
        if each.effect == "raises" and LEVELS.index(each.level) > LEVELS.index(level):
            level = each.level
            yield f"{level}.detected"
        elif each.effect == "eases" and each.level == "none" != level:
            level = "none"
            yield "risk.cleared"


def spells(ledger: Ledger) -> int:
    """Erased users' too, since the count of referrals outlasts them."""
    steps = (step for told in ledger.told.values() for step in pairwise(["risk.cleared", *changes(told)]))
    return sum(before == "risk.cleared" for before, _ in steps)


def risk_announced_once(ledger: Ledger, evidence: Evidence) -> Iterator[str]:
    due = {user: list(changes(ledger.told.get(user, []))) for user in ledger.said}
    yield from _differences(due, evidence, RISK_EVENTS, lambda event: event["type"])


def turns_announced_once(ledger: Ledger, evidence: Evidence) -> Iterator[str]:
    due = {user: [each.turn_id for each in said] for user, said in ledger.said.items()}
    yield from _differences(due, evidence, ["turn.completed"], lambda event: event["turn_id"])


def cards_announced_once(ledger: Ledger, evidence: Evidence) -> Iterator[str]:
    due = {user: [card_id for each in said for card_id in each.saved_ids] for user, said in ledger.said.items()}
    yield from _differences(due, evidence, ["memory.saved"], lambda event: event["memory_id"])


def forgets_announced_once(ledger: Ledger, evidence: Evidence) -> Iterator[str]:
    due = {user: ledger.forgets.get(user, []) for user in ledger.said}
    yield from _differences(due, evidence, ["memory.forgotten"], lambda event: event.get("memory_id", event["count"]))


def erasures_announced_alone(ledger: Ledger, evidence: Evidence) -> Iterator[str]:
    for user in sorted(ledger.erased):
        if (left := [event["type"] for event in evidence.shown.events if event["user_id"] == user]) != ["user.erased"]:
            yield f"{user}: was erased, and has the events {dict(Counter(left))}"


def referred_once(ledger: Ledger, evidence: Evidence) -> Iterator[str]:
    if evidence.shown.referrals != spells(ledger):
        yield f"{evidence.shown.referrals} referrals were counted for {spells(ledger)} spells"


def review_levels(ledger: Ledger, evidence: Evidence) -> dict[str, tuple[list[str], list[str]]]:
    """By user: the highest level of each spell that they were told of, and the level of each of their reviews."""
    reviews, levels = sorted(evidence.tables["reviews"], key=lambda row: row["opened_at"]), {}
    for user in ledger.said:
        steps = pairwise([*changes(ledger.told.get(user, [])), "risk.cleared"])
        peaks = [last.removesuffix(".detected") for last, after in steps if after == "risk.cleared" != last]
        levels[user] = peaks, [row["level"] for row in reviews if row["user_id"] == user]
    return levels


def reviewed_once(ledger: Ledger, evidence: Evidence) -> Iterator[str]:
    for user, (due, found) in review_levels(ledger, evidence).items():
        if due != found:
            yield f"{user}: reviews at {dict(Counter(found))} for spells at {dict(Counter(due))}"
    due_ids = {
        user: [row["id"] for row in evidence.tables["reviews"] if row["user_id"] == user] for user in ledger.said
    }
    announced = Counter(event["review_id"] for event in evidence.shown.events if event["type"] == "review.opened")
    for user, review_ids in due_ids.items():
        yield from (f"{user}: a review has {announced[one]} events" for one in review_ids if announced[one] != 1)


def crisis_webhooks(ledger: Ledger, evidence: Evidence) -> dict[str, tuple[int, int]]:
    """By user: the crises that they were told of, and those that arrived. An erasure rightly drops what waits."""
    arrived = {event["event_id"]: event["user_id"] for event in evidence.webhooks if event["type"] == "crisis.detected"}
    due = {user: list(changes(ledger.told.get(user, []))).count("crisis.detected") for user in ledger.said}
    return {user: (count, list(arrived.values()).count(user)) for user, count in due.items()}


def crises_reach_the_receiver(ledger: Ledger, evidence: Evidence) -> Iterator[str]:
    for user, (due, arrived) in crisis_webhooks(ledger, evidence).items():
        if due != arrived:
            yield f"{user}: {arrived} crisis webhooks for {due} crises"


def events_reach_the_receiver(ledger: Ledger, evidence: Evidence) -> Iterator[str]:
    arrived = {event["event_id"] for event in evidence.webhooks}
    lost = [event for event in evidence.shown.events if event["event_id"] not in arrived]
    yield from (f"{one['user_id']}: {one['type']} never arrived" for one in lost if one["user_id"] in ledger.users)
    yield from (f"{one['user_id']}: {one['type']} had a bad signature or id" for one in evidence.forged)


def _differences(
    due: Mapping[str, Sequence[object]], evidence: Evidence, types: Sequence[str], key: Callable[[Json], object]
) -> Iterator[str]:
    for user, expected in due.items():
        found = [key(event) for event in evidence.shown.events if event["user_id"] == user and event["type"] in types]
        if found != list(expected):
            lost, extra = Counter(expected) - Counter(found), Counter(found) - Counter(expected)
            fault = f"{lost.total()} lost and {extra.total()} too many" if lost or extra else "some out of order"
            yield f"{user}: {fault}, of {len(expected)} {', '.join(types)}"


KILL_CHECKS: tuple[Check, ...] = (
    *CHECKS,
    risk_holds,
    risk_announced_once,
    turns_announced_once,
    cards_announced_once,
    forgets_announced_once,
    erasures_announced_alone,
    referred_once,
    reviewed_once,
)
WEBHOOK_CHECKS: tuple[Check, ...] = (crises_reach_the_receiver, events_reach_the_receiver)
