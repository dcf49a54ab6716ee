"""What a release stored before anything was counted by day is counted all the same."""

from collections import Counter


async def test_its_users_are_listed_and_their_turns_and_feedback_counted(old_store):
    async with old_store.gateway() as gateway:
        users = (await gateway.json("GET", "/api/users"))["items"]
        assert {user["user_id"] for user in users} >= set(old_store.life["users"])
        assert all(user["created_at"] > "2000" for user in users)
        exports = [await gateway.json("GET", f"/api/users/{user['user_id']}/export") for user in users]
        turns = [turn for export in exports for turn in export["turns"]]
        said = Counter(turn["at"][:10] for turn in turns)
        days = (await gateway.json("GET", "/api/stats", **{"from": min(said), "to": max(said)}))["days"]
    assert {day["day"]: day["turns"] for day in days if day["turns"]} == said
    rated = sum((Counter(day["feedback"]) for day in days), Counter())
    assert rated == Counter(turn["feedback"] for turn in turns if turn["feedback"]) != Counter()
