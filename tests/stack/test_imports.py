"""An import goes on after a kill, with nothing lost or doubled, and without its file."""

import pytest

from benchmarks.fault_targets import Serve
from tests.stack.driving import client_of, down, killed, until
from tests.support.ana import transcript

WALKS = [f"Walk number {number} was muddy" for number in range(130)]


def begun(client, user):
    """A job that has stored some of its messages."""
    job = client.post("/api/import", json=transcript(*WALKS, user=user), params={"wait": False}).json()
    until(lambda: client.get(f"/api/import/{job['job_id']}").json()["memories"])
    return job["job_id"]


def assert_ends_whole(client, user, job_id):
    job = until(lambda: (job := client.get(f"/api/import/{job_id}").json()).get("status") == "done" and job)
    cards = client.get(f"/api/users/{user}/memories", params={"limit": 500}).json()["items"]
    assert sorted(card["text"] for card in cards if card["kind"] == "episode") == sorted(WALKS)
    assert (job["memories"], job["sessions"], job["skipped"], job["done"]) == (len(cards), 1, 0, len(WALKS))
    assert [one["turns"] for one in client.get(f"/api/users/{user}/sessions").json()["items"]] == [len(WALKS)]


@pytest.mark.parametrize("service", ["gateway", "memory"])
def test_it_outlives_a_service(stack, client, user, service):
    job_id = begun(client, user)
    with down(stack, service):
        pass
    assert_ends_whole(client, user, job_id)


def test_it_goes_on_while_redis_is_down(stack, client, user):
    with killed(stack.redis):
        assert_ends_whole(client, user, begun(client, user))


def test_it_outlives_serve(tmp_path, user):
    serve = Serve(tmp_path)
    try:
        serve.start()
        with client_of(serve.url) as client:
            job_id = begun(client, user)
        serve.crash()
        serve.start()
        with client_of(serve.url) as client:
            assert_ends_whole(client, user, job_id)
    finally:
        serve.stop()
