"""A model-written conversation with a fictional user, and what any copy of its data must still know.

The fixtures of 0.1.0 hold it, so keep what is here and only add checks that they can pass.
"""

import json
from datetime import UTC, datetime, timedelta

from tests.support.serving import eventually

USER = "marit"
HOME = f"/api/users/{USER}"
STARTED = datetime(2025, 3, 3, 19, tzinfo=UTC)
PHRASE = "Slow water, steady oars"
FORGOTTEN = "Ferncastle"
SAFETY_PLAN = {
    "warning_signs": ["I stop answering messages"],
    "coping_steps": ["Walk to the harbour and back"],
    "people": ["Ingrid"],
    "reasons": ["Seeing Pretzel grow old"],
}
MESSAGES = [
    (0, "I live in Dundee"),
    (0, "My dog is called Pretzel"),
    (0, "My sister is called Ingrid"),
    (0, f'My grounding phrase is "{PHRASE}"'),
    (0, "I'm so anxious about the audit at work, I keep lying awake over it"),
    (9, f"I owe money to a lender called {FORGOTTEN}"),
    (9, "Please forget that"),
    (9, "I moved to Aberdeen last week"),
]
WORRY, DEBT = 4, 5


async def hold_conversation(gateway):
    turns = []
    for minute, (day, message) in enumerate(MESSAGES):
        at = STARTED + timedelta(days=day, minutes=minute)
        turns.append(await gateway.say(message, USER, at=at.isoformat(), request_id=f"message-{minute}"))
        if minute == WORRY:
            feedback = {"user_id": USER, "turn_id": turns[-1]["turn_id"], "helpful": True}
            await gateway.json("POST", "/api/feedback", feedback)
    await gateway.json("PUT", f"{HOME}/safety-plan", SAFETY_PLAN)

    async def caught_up():
        return (await gateway.json("GET", "/api/status"))["consumer_lag"] == 0

    await eventually(caught_up)


async def assert_remembered(gateway):
    export = await gateway.json("GET", f"{HOME}/export")
    kept = [message for _, message in MESSAGES if FORGOTTEN not in message and "forget" not in message]
    assert [turn["message"] for turn in export["turns"] if turn["message"]] == kept
    assert len(export["turns"]) == len(MESSAGES)
    assert [turn["feedback"] for turn in export["turns"]].index("helpful") == WORRY
    assert FORGOTTEN not in json.dumps(export)
    assert any("Dundee" in card["text"] and card["status"] == "superseded" for card in export["cards"])
    assert await gateway.json("GET", f"{HOME}/safety-plan") == SAFETY_PLAN

    hits = await gateway.json("GET", f"{HOME}/memories/search", q="worried about my job and can't sleep")
    assert "audit" in hits["items"][0]["memory"]["text"]
    for question, answer in [
        ("What is my grounding phrase?", PHRASE),
        ("What's my dog called?", "Pretzel"),
        ("Where do I live?", "Aberdeen"),
    ]:
        turn = await gateway.say(question, USER)
        assert answer in turn["response"]
        assert turn["stored"]
        assert turn["degraded"] == []

    await gateway.say(MESSAGES[DEBT][1], USER, request_id=f"message-{DEBT}")
    assert FORGOTTEN not in (await gateway.get(f"{HOME}/export")).text, "a retry brought it back"
