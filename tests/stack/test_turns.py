import json
import subprocess
import sys

from redis import Redis

from deploy.stack.compose import SERVICES, read_compose
from deploy.stack.servers import free_port
from heartkeep.contracts.events import EPISODES, EVENTS
from heartkeep.runtime.rpc.methods import SECRET_HEADER
from heartkeep.runtime.streams import GROUP
from tests.stack.driving import client_of, down, say, until

TOLD = "My dog is called Pumpernickel."
ASKED = "What is my dog called?"


def test_it_remembers_across_a_new_session_and_a_restart_of_memory(stack, client, user):
    told = say(client, user, TOLD)
    assert (told["stored"], told["degraded"]) == (True, [])
    with down(stack, "memory"):
        pass
    client.post("/api/reset", json={"user_id": user}).raise_for_status()

    answer = say(client, user, ASKED)

    assert answer["session_id"] != told["session_id"]
    assert "Pumpernickel" in answer["response"]
    assert (answer["state"]["turn"], answer["degraded"]) == (2, [])


def test_users_never_see_each_others_words(client, user):
    say(client, user, TOLD)
    other = f"{user}-other"
    assert "Pumpernickel" not in json.dumps(say(client, other, ASKED))
    for route in ("history", "memories", "export", "memories/search?q=dog"):
        assert "Pumpernickel" in client.get(f"/api/users/{user}/{route}").text
        assert "Pumpernickel" not in client.get(f"/api/users/{other}/{route}").raise_for_status().text


def test_a_turn_reaches_both_streams_without_its_words_and_is_consumed(stack, client, user):
    turn = say(client, user, TOLD)
    with Redis.from_url(stack.redis.url, decode_responses=True) as redis:
        for stream in (EPISODES, EVENTS):
            until(lambda stream=stream: turn["turn_id"] in str(redis.xrange(stream)))
            assert "pumpernickel" not in str(redis.xrange(stream)).lower()
        # This turn's own entry: one that a killed consumer held stays pending for a minute or more.
        (entry,) = (entry for entry, fields in redis.xrange(EPISODES) if fields["turn_id"] == turn["turn_id"])
        until(lambda: not redis.xrange(EPISODES, f"({redis.xinfo_groups(EPISODES)[0]['last-delivered-id']}"))
        until(lambda: not redis.xpending_range(EPISODES, GROUP, entry, entry, 1))
    until(lambda: client.get("/api/status").json()["consumer_lag"] == 0)


def test_the_records_are_in_postgres(client):
    assert "postgres" in str(client.get("/api/status").json()["stores"])


def test_inner_services_accept_only_the_secret_that_the_first_of_them_made(stack):
    secret = (stack.folder / "secret").read_text()
    assert len(secret) == 64
    for port in (port for service in SERVICES[1:] for port in stack.ports[service]):
        with client_of(f"http://127.0.0.1:{port}") as service:
            assert service.post("/rpc/ready", json={}, headers={SECRET_HEADER: "none"}).status_code == 401
            assert service.post("/rpc/ready", json={}, headers={SECRET_HEADER: secret}).status_code == 200


def test_composes_health_check_tells_a_ready_service_from_an_absent_one(stack):
    def check(service, port):
        arguments = read_compose()["services"][service]["healthcheck"]["test"][2:]
        return subprocess.run([sys.executable, *arguments], env={"HEARTKEEP_PORT": str(port)}, capture_output=True)

    assert [check(service, stack.ports[service][0]).returncode for service in SERVICES] == [0] * 5
    assert check("memory", free_port()).returncode == 1
