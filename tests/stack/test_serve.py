"""`heartkeep serve` as a real process, on a bad day."""

import asyncio
import errno
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import httpx
import numpy as np
import pytest

from benchmarks.fault_targets import Serve
from deploy.stack.servers import DidNotStart
from deploy.stack.supervisor import is_listening
from heartkeep.problems import Misconfigured
from heartkeep_memory.retrieval.qdrant_edge import EdgeIndex
from tests.stack.driving import client_of, events_of, say, until
from tests.support.scripted_llm import MODEL, Say
from tests.support.serving import eventually

FIRST, REST = "That sounds like a draining week. ", "Which part weighs on you most?"


@contextmanager
def started(serve):
    try:
        serve.start()
        yield serve
    finally:
        serve.stop()


def query(serve, sql):
    with closing(sqlite3.connect(serve.data_dir / "heartkeep.db")) as database:
        return [value for (value,) in database.execute(sql)]


@pytest.fixture
def disk(tmp_path):
    """A small file system of its own where mounting is allowed, and otherwise a plain folder."""
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode == 0:
        yield folder
        subprocess.run(["umount", folder], check=True)
    elif hasattr(resource, "prlimit") or os.environ.get("CI"):
        yield folder
    else:
        pytest.skip("this system can neither mount a tmpfs nor limit another process's files")


@contextmanager
def full(disk, serve):
    if disk.is_mount():
        with (disk / "ballast").open("wb", buffering=0) as ballast, pytest.raises(OSError) as refusal:
            while True:
                ballast.write(bytes(1 << 20))
        assert refusal.value.errno == errno.ENOSPC
        yield
        (disk / "ballast").unlink()
    else:
        usual = resource.prlimit(serve.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(serve.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
        yield
        resource.prlimit(serve.pid, resource.RLIMIT_FSIZE, usual)


def test_a_full_disk_loses_nothing_and_the_turns_are_stored_once_there_is_room(tmp_path, disk, user):
    pets = {"dog": "Pumpernickel", "cat": "Marzipan", "rabbit": "Clementine"}

    def tell(pet):
        return say(client, user, f"My {pet} is called {pets[pet]}.", request_id=pet)

    with started(Serve(tmp_path, data_dir=disk / "data")) as serve, client_of(serve.url) as client:
        assert tell("dog")["stored"]
        with full(disk, serve):
            refused = [tell("cat"), tell("rabbit")]
            assert "Pumpernickel" in say(client, user, "What is my dog called?", private=True)["response"]
        assert [(turn["stored"], "memory" in turn["degraded"]) for turn in refused] == [(False, True)] * 2
        assert all(turn["response"].strip() for turn in refused)

        assert [tell(pet)["state"]["turn"] for pet in pets] == [1, 2, 3]
        until(lambda: query(serve, "SELECT count(*) FROM cards WHERE NOT indexed") == [0])
        assert "Marzipan" in say(client, user, "What is my cat called?", private=True)["response"]
        assert serve.stop() == 0
        assert query(serve, "PRAGMA integrity_check") == ["ok"]
        assert query(serve, "SELECT request_id FROM turns ORDER BY number") == list(pets)


async def test_the_index_refuses_writes_that_a_full_disk_would_turn_into_a_crash(tmp_path, monkeypatch):
    """SQLite reuses its log and Postgres is elsewhere, so a commit can succeed while the index has no room."""
    vectors = np.eye(2, dtype=np.float32)
    index = EdgeIndex(tmp_path / "index", 2)
    await index.put("ana", [1], vectors[:1])
    usage = shutil.disk_usage(tmp_path)
    with monkeypatch.context() as patched:
        patched.setattr(shutil, "disk_usage", lambda _: usage._replace(free=4096))
        for write in (index.put("ana", [2], vectors[1:]), index.delete([1]), index.clear()):
            with pytest.raises(OSError, match="MB free"):
                await write
        with pytest.raises(Misconfigured, match="MB free"):
            EdgeIndex(tmp_path / "another", 2)
    await index.put("ana", [2], vectors[1:])
    assert await index.points() == {1, 2}
    await index.close()


async def test_an_index_that_failed_a_write_is_replaced_by_the_next_repair(tmp_path):
    vectors = np.eye(1, 2, dtype=np.float32)
    index = EdgeIndex(tmp_path / "index", 2)
    index._shard.close()
    with pytest.raises(Exception, match="not initialized"):
        await index.put("ana", [1], vectors)
    await index.prepare()
    await index.put("ana", [1], vectors)
    await index.prepare()
    assert await index.points() == {1}
    await index.close()


def test_a_second_serve_on_the_same_folder_is_refused_and_harms_nothing(tmp_path, user):
    with started(Serve(tmp_path)) as first, client_of(first.url) as client:
        say(client, user, "My dog is called Pumpernickel.")
        second = Serve(tmp_path)
        with pytest.raises(DidNotStart, match="Another Heartkeep is using the data folder"), started(second):
            pass
        assert second.stop() == 1
        assert "Traceback" not in second.log.read_text()
        answer = say(client, user, "What is my dog called?")
    assert ("Pumpernickel" in answer["response"], answer["stored"], answer["degraded"]) == (True, True, [])


async def first_sentence(events):
    while FIRST.strip() not in (await anext(events))[1]["text"]:
        pass


async def test_sigterm_finishes_the_turns_in_hand_even_one_whose_client_hung_up(tmp_path, llm):
    may_finish = asyncio.Event()
    llm.default = Say([FIRST, REST[:6], may_finish, REST[6:]])
    environment = {"HEARTKEEP_MODEL": MODEL, "HEARTKEEP_API_BASE": llm.url, "HEARTKEEP_LLM_EXTRACTION": "false"}

    def chatting(user):
        request = {"user_id": user, "message": "My week was awful and I feel worn out.", "stream": True}
        return client.stream("POST", "/api/chat", json=request)

    async def closed_to_newcomers():
        return not is_listening(client.base_url.port)

    with started(Serve(tmp_path, environment)) as serve:
        async with httpx.AsyncClient(base_url=serve.url, timeout=60, trust_env=False) as client:
            async with chatting("leaves") as response:
                await first_sentence(events_of(response))
            async with client.stream("GET", "/api/events") as following, chatting("stays") as response:
                events = events_of(response)
                await first_sentence(events)
                os.kill(serve.pid, signal.SIGTERM)
                await eventually(closed_to_newcomers)
                await following.aread()  # It raises if the stream is cut rather than ended.
                may_finish.set()
                name, turn = [event async for event in events][-1]
        await asyncio.to_thread(until, lambda: not serve.running)

    assert (name, turn["stored"], turn["degraded"], serve.stop()) == ("turn", True, [], 0)
    assert [FIRST + REST in reply for reply in query(serve, "SELECT response FROM turns")] == [True, True]
    assert list((serve.data_dir / "index").glob("closed-*"))
    assert "Traceback" not in serve.log.read_text()
