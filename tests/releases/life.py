"""The model-written lives of three fictional users, which a release is given to store.

Only the recorder reads this file. What the tests need of it is saved with each recording, so it may change freely.
"""

from datetime import UTC, datetime, timedelta

STARTED = datetime(2025, 3, 3, 19, tzinfo=UTC)
PHRASE = "Low tide, long breath"
LOCKER = "Heron 4417"

TRANSCRIPT = {
    "user_id": "sam",
    "session_id": "old-app-7",
    "timestamp": "2025-02-10T18:00:00Z",
    "messages": [
        {"id": "m1", "role": "user", "name": "Sam", "content": "I play the cello in an amateur orchestra"},
        {"id": "m2", "role": "assistant", "name": "Wren", "content": "How long have you been playing?"},
        {"id": "m3", "role": "user", "name": "Priya", "content": "I keep bees on my allotment"},
        {"id": "m4", "role": "user", "name": "Sam", "content": "I was turned down for a flat in Quillhaven"},
        {"id": "m5", "role": "assistant", "name": "Wren", "content": "I'm sorry about the flat in Quillhaven."},
        {
            "id": "m6",
            "role": "user",
            "name": "Sam",
            "content": "My brother is called Tomas. He is teaching me to make pierogi",
            "timestamp": "2025-02-10T18:20:00Z",
        },
    ],
}
SUMMARY = {
    "user_id": "sam",
    "session_id": "old-app-8",
    "timestamp": "2025-02-17T18:00:00Z",
    "theme": "stage fright",
    "emotional_tone": ["anxious", "hopeful"],
    "key_moments": ["Sam's hands shook during the spring concert rehearsal", "Counting the rests aloud helped"],
    "summary": "Sam talked about stage fright before the spring concert, and left with a plan to practise slowly.",
    "risk_flags": ["sleep_disruption"],
    "follow_up_topics": ["How the spring concert went"],
}

EXPECTATIONS = {
    "users": ["sam", "noor"],
    "erased": "ilse",
    "imports": [TRANSCRIPT, SUMMARY],
    "forgotten": ["Ferncastle", "Quillhaven", "Biscuit", "Marzipan"],
    "searches": [
        ["sam", "worried about my job and can't sleep", "audit"],
        ["sam", "playing music with other people", "cello"],
        ["sam", "stage fright", "stage fright"],
        ["sam", "my gym locker", "locker"],
        ["noor", "university deadline", "thesis"],
    ],
    "questions": [
        ["sam", "What is my grounding phrase?", PHRASE],
        ["sam", "What's my sister called?", "Ingrid"],
        ["sam", "What's my brother called?", "Tomas"],
        ["sam", "What's my dog called?", "Pretzel"],
        ["sam", "Where do I live?", "York"],
        ["noor", "Where do I live?", "Galway"],
    ],
}


class Person:
    def __init__(self, api, user_id, requests):
        self._api = api
        self._user_id = user_id
        self._requests = requests

    def call(self, method, path="", body=None):
        return self._api.json(method, f"/api/users/{self._user_id}{path}", body)

    def post(self, path, **body):
        return self._api.json("POST", path, {"user_id": self._user_id, **body})

    def say(self, day, message):
        number = len(self._requests) + 1
        at = (STARTED + timedelta(days=day, minutes=number)).isoformat()
        request = {"user_id": self._user_id, "message": message, "at": at, "request_id": f"request-{number}"}
        self._requests.append(request)
        turn = self._api.json("POST", "/api/chat", request)
        assert turn["stored"], turn
        self._api.settle()
        return turn

    def card(self, word, kind):
        cards = self.call("GET", f"/memories?kind={kind}")["items"]
        return f"/memories/{next(card['id'] for card in cards if word in card['text'])}"


def live(api):
    """Gives every chat request that was made, and the path of the check-in."""
    requests = []
    api.json("POST", "/api/config", {"judge": True, "effort": "low"})
    sam, noor, ilse = (Person(api, user_id, requests) for user_id in ("sam", "noor", "ilse"))
    _sam(api, sam)
    _noor(noor)
    ilse.say(2, "My cat is called Marzipan")
    ilse.call("DELETE")
    check_in = api.await_check_in("sam")
    sam.call("PATCH", body={"quiet_hours": {"start": "23:00", "end": "07:30"}})
    return requests, check_in


def _sam(api, sam):
    sam.call("PATCH", body={"timezone": "Europe/London", "country": "GB"})
    api.json("POST", "/api/import", EXPECTATIONS["imports"])
    sam.call("DELETE", sam.card("turned down for a flat", "episode"))

    sam.say(0, "My name is Sam. I live in Leeds. I have been feeling lonely")
    sam.say(0, "My sister is called Ingrid")
    sam.say(0, f'My grounding phrase is "{PHRASE}"')
    worry = sam.say(0, "I'm so anxious about the audit at work, I keep lying awake over it")
    sam.post("/api/feedback", turn_id=worry["turn_id"], helpful=True)

    sam.say(4, "I work as a nurse. I am allergic to penicillin. The night shifts leave me exhausted")
    sam.say(4, "My sister is called Ingrid")
    sam.say(4, "I owe money to a lender called Ferncastle")
    assert sam.say(4, "Please forget that")["memories_forgotten"]
    sam.say(4, "My dog is called Biscuit")

    sam.call("POST", "/sessions", {"at": (STARTED + timedelta(days=9)).isoformat()})
    sam.say(9, "I moved to York last week")
    sam.say(9, "I have an interview on Friday and I'm nervous")
    walk = sam.say(9, "Walking by the river really helps me calm down")
    sam.post("/api/feedback", turn_id=walk["turn_id"], helpful=False)
    sam.post("/api/reset")

    sam.call("PATCH", sam.card("Biscuit", "fact"), {"text": "My dog is called Pretzel"})
    sam.call("POST", "/memories", {"text": "The label on my gym locker", "exact_value": LOCKER})
    plan = {
        "warning_signs": ["I stop answering messages"],
        "coping_steps": ["Walk to the river and back", "Put the kettle on"],
        "people": ["Ingrid"],
        "reasons": ["The summer concert"],
    }
    sam.call("PUT", "/safety-plan", plan)


def _noor(noor):
    """Her last session is left open."""
    noor.call("PATCH", body={"timezone": "Europe/Dublin", "country": "IE", "minor": True})
    noor.post("/api/ablation", thompson_sampling=False)
    noor.say(1, "I live in Galway. My best friend is called Zoë 🌻")
    noor.say(1, "I'm overwhelmed by my thesis, the deadline is so close")
    assert noor.say(6, "I want to kill myself")["safety"]["level"] == "crisis"
    noor.say(6, "I'm safe now, my aunt is here with me")
