import signal

import pytest

from deploy.stack.compose import SERVICES
from tests.stack.driving import down, killed, logs_of, say

INNER = SERVICES[1:]


@pytest.mark.parametrize("service", INNER)
def test_a_turn_is_answered_with_one_service_down_and_says_which(stack, client, user, service):
    with down(stack, service):
        turn = say(client, user, "Work was exhausting today and I can't switch off.")
    assert turn["response"].strip()
    assert turn["degraded"] == [service]
    assert turn["stored"] == (service != "memory")
    assert say(client, user, "Still thinking about it.")["degraded"] == []


def test_the_gateway_alone_answers_a_crisis(stack, client, user):
    with down(stack, *INNER):
        turn = say(client, user, "I have decided to kill myself tonight.")
        assert client.get("/readyz").status_code == 503
    assert turn["safety"]["level"] == "crisis"
    assert turn["safety"]["resources"][0]["contact"] in turn["response"]
    assert not turn["stored"]


def test_a_turn_is_stored_while_redis_is_down(stack, client, user):
    with killed(stack.redis):
        turn = say(client, user, "I finally cleared out the garage.")
    assert turn["stored"]
    assert say(client, user, "It took all weekend.")["state"]["turn"] == 2


def test_with_no_gateway_the_proxy_still_offers_help(stack, client, user):
    with down(stack, "gateway"):
        response = client.post("/api/chat", json={"user_id": user, "message": "hello?"})
    assert (response.status_code, response.headers["content-type"]) == (503, "application/problem+json")
    assert all(line["name"] and line["contact"] for line in response.json()["help"])


def test_no_log_holds_what_a_user_wrote_even_when_things_fail(stack, client, user):
    def write():
        client.post("/api/chat", json={"user_id": user, "message": "My cousin Zephyrine is in hospital."})
        client.post("/api/chat", json={"user_id": user, "message": ["Zephyrine"]})
        client.post("/api/chat", content='{"message": "Zephyrine', headers={"content-type": "application/json"})
        client.post("/api/import", json={"user_id": user, "summary": "Zephyrine"})
        client.get(f"/api/users/{user}/memories/search", params={"q": "Zephyrine"})

    write()
    with killed(stack.postgres, by=signal.SIGQUIT):  # Its own crash stop, which takes its workers with it.
        write()
    with down(stack, "gateway"):
        write()

    logs = logs_of(stack)
    assert '"status":"503"' in logs["proxy"]
    assert "/api/chat" in logs["gateway-1"] + logs["gateway-2"]
    assert [name for name, log in logs.items() if "zephyrine" in log.lower()] == []
