from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.stack.driving import client_of, killed, say

SCALED = ("gateway", "perception", "planner", "responder")


def requests_answered(port):
    with client_of(f"http://127.0.0.1:{port}") as replica:
        families = text_string_to_metric_families(replica.get("/metrics").text)
    samples = (sample for family in families for sample in family.samples)
    counts = (sample for sample in samples if sample.name == "heartkeep_request_seconds_count")
    return sum(sample.value for sample in counts if sample.labels["route"] != "/rpc/ready")


def test_calls_spread_over_every_replica(stack, client, user):
    before = {port: requests_answered(port) for service in SCALED for port in stack.ports[service]}
    for number in range(12):
        say(client, user, f"That was day {number} of the new job.")
    assert [port for port, count in before.items() if requests_answered(port) - count < 3] == []


def test_one_users_turns_run_one_at_a_time_across_gateways(client, user):
    with ThreadPoolExecutor(6) as pool:
        turns = list(pool.map(lambda number: say(client, user, f"Thought number {number}."), range(12)))
    assert sorted(turn["state"]["turn"] for turn in turns) == list(range(1, 13))
    assert len({turn["session_id"] for turn in turns}) == 1


def test_losing_one_replica_of_each_service_fails_no_turn(stack, client, user):
    with killed(*(stack.process(service) for service in SCALED)):
        turns = [say(client, user, f"I walked {number + 2} miles today.") for number in range(4)]
    assert [(turn["stored"], turn["degraded"]) for turn in turns] == [(True, [])] * 4


def test_the_gateway_sees_the_callers_host_and_origin(stack, client, user):
    def status(**headers):
        return client.post("/api/chat", json={"user_id": user, "message": "Hello"}, headers=headers).status_code

    assert status(Origin=stack.url) == 200
    assert status(Origin="https://elsewhere.example") == 403
    assert status(Host="elsewhere.example") == 403


@pytest.mark.parametrize(("megabytes", "status"), [(3, 422), (53, 413)])
def test_large_imports_get_the_gateways_own_answer(client, megabytes, status):
    response = client.post("/api/import", content=b"x" * (megabytes << 20))
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")
