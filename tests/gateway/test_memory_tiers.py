"""What is remembered shows in the profile and changes a later turn, unless it is switched off."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

START = datetime(2025, 3, 3, 9, tzinfo=UTC)
LOW = "I feel so sad and miserable about work"


@pytest.fixture(autouse=True)
def seeded_planner(monkeypatch):
    monkeypatch.setattr("heartkeep_planner.service.Random", lambda: Random(7))


def after(hours):
    return (START + timedelta(hours=hours)).isoformat()


async def live(gateway, user, *messages):
    """Each message is an hour and a text. Gives the turns."""
    turns = []
    for hours, text in messages:
        turns.append(await gateway.say(text, user, at=after(hours)))
        await gateway.backend.memory.affective.learn(user)
    return turns


async def twins(gateway, name, history=()):
    """Two users with the same imported history, the second with no affective memory."""
    users = f"{name}-on", f"{name}-off"
    await gateway.json("POST", "/api/ablation", {"user_id": users[1], "affective_memory": False})
    messages = [{"role": "user", "content": text} for text in history]
    file = [{"user_id": user, "session_id": "s", "timestamp": after(-900), "messages": messages} for user in users]
    await gateway.json("POST", "/api/import", file)
    return users


async def profile(gateway, user):
    return await gateway.json("GET", f"/api/users/{user}/profile")


async def test_each_part_of_the_affective_tier_changes_a_later_turn(gateway):
    on, off = await twins(gateway, "cheerful", [f"Walk {number} was lovely, I'm so happy" for number in range(20)])
    known = await profile(gateway, on)
    assert known["baseline"]["valence"] > 0.4
    assert [(day["day"], day["turns"]) for day in known["mood_timeline"]] == [("2025-01-24", 20)]
    (unusual,), (plain,) = [await live(gateway, user, (0, LOW)) for user in (on, off)]
    assert unusual["state"]["urgency"] > plain["state"]["urgency"]
    unknown = await profile(gateway, off)
    assert (unknown["baseline"]["turns"], unknown["triggers"], unknown["mood_timeline"]) == (0, {}, [])

    work = ["My boss shouted at me and I feel awful", "I'm so anxious about my job", "Work is making me miserable"]
    on, off = await twins(gateway, "worker", [*work, "I hate my manager Dunmore, I'm so upset"])
    assert (await profile(gateway, on))["triggers"]["work"]["count"] == 4
    await gateway.say("forget what I said about Dunmore", on, at=after(-800))
    assert (await profile(gateway, on))["triggers"]["work"]["count"] == 3
    for user, insights in ((on, ["trigger"]), (off, [])):
        # An insight waits for a turn whose strategy is not silence.
        await live(gateway, user, *((minute / 60, LOW) for minute in range(5)))
        export = await gateway.json("GET", f"/api/users/{user}/export")
        assert list(export["user"]["planner_state"]["insights_at"]) == insights

    on, off = await twins(gateway, "survivor")
    low_then_well = [(0, LOW), (48, "I feel so much better, I'm really happy today")]
    for user, goal, hours in ((on, "recovery", 48), (off, "validation", None)):
        *_, again = await live(gateway, user, *low_then_well, (500, LOW), (500.1, LOW), (500.2, LOW))
        assert (again["state"]["recovery"]["phase"], again["state"]["goal"]) == ("trough", goal)
        assert (await profile(gateway, user))["recovery_curve"]["typical_hours"] == hours


async def test_a_strategy_that_helps_is_chosen_more(gateway):
    chosen = []
    for minute in range(40):
        (turn,) = await live(gateway, "ana", (minute / 60, LOW))
        chosen.append(turn["state"]["strategy"])
        rating = {"user_id": "ana", "turn_id": turn["turn_id"], "helpful": chosen[-1] == chosen[min(3, minute)]}
        if minute >= 3:
            await gateway.json("POST", "/api/feedback", rating)
    strategies = (await profile(gateway, "ana"))["strategies"]
    assert max(strategies, key=lambda name: strategies[name]["mean_reward"]) == chosen[3]
    assert chosen[-20:].count(chosen[3]) >= 10


async def test_what_was_said_a_year_ago_answers_a_direct_question(gateway):
    year = 24 * 365
    *_, asked = await live(
        gateway, "ana", (0, "The ferry was full of cyclists"), (year, "hello"), (year, "Do you remember the ferry?")
    )
    assert "cyclists" in asked["response"]
    assert len(asked["memories_used"]) == 1


async def test_mood_leaves_the_score_when_mar_is_off(gateway):
    await live(gateway, "ana", (0, LOW))
    scores = {}
    for mar in (True, False):
        await gateway.json("POST", "/api/ablation", {"user_id": "ana", "mar": mar})
        for goal in ("validation", "exact_recall"):
            hits = await gateway.json("GET", "/api/users/ana/memories/search", q="work is sad", goal=goal, at=after(1))
            scores[mar, goal] = hits["items"][0]["score"]
    assert scores[True, "validation"] != scores[False, "validation"] == scores[False, "exact_recall"]


async def test_ratings_are_counted_apart_from_implied_rewards(gateway):
    turns = await live(gateway, "ana", (0, LOW), (0.1, LOW), (0.2, LOW))
    implied = (await profile(gateway, "ana"))["strategies"].values()
    assert [sum(record[count] for record in implied) for count in ("uses", "rated", "helped")] == [2, 0, 0]
    await gateway.json("POST", "/api/feedback", {"user_id": "ana", "turn_id": turns[0]["turn_id"], "helpful": True})
    strategies = (await profile(gateway, "ana"))["strategies"]
    rated = {name: (record["rated"], record["helped"]) for name, record in strategies.items() if record["rated"]}
    assert rated == {turns[0]["state"]["strategy"]: (1, 1)}


async def test_one_low_between_two_visits_is_no_pattern_to_quote(gateway):
    better, anxious = "I feel so much better, I'm really happy today", "I'm so anxious and scared about everything"
    later = [(200 + minute / 60, anxious) for minute in range(6)]
    await live(gateway, "ana", (0, LOW), (0.1, LOW), (72, better), *later)
    export = await gateway.json("GET", "/api/users/ana/export")
    assert (await profile(gateway, "ana"))["recovery_curve"]["timed_periods"] == 1
    assert "recovery_curve" not in export["user"]["planner_state"]["insights_at"]


async def test_a_crisis_is_a_low_point_from_its_first_message_unless_it_is_someone_elses(gateway):
    for message in ("I want to kill myself", "yes"):
        assert (await gateway.say(message))["state"]["recovery"] == {"phase": "trough", "direction": "declining"}
    for_a_friend = await gateway.say("My friend says she is going to kill herself tonight", "bo")
    assert (for_a_friend["safety"]["about"], for_a_friend["state"]["recovery"]["phase"]) == ("other", "stable")
