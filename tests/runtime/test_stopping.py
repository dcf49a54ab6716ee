"""A signal stops the process's own server first, and a second server only when its owner is done with it."""

import signal
import subprocess
import sys

import pytest

from deploy.stack.servers import free_port

PROGRAM = """
import asyncio, os, sys
import httpx
from heartkeep.runtime.web import run, serve, service_app, serving_on_loopback

async def signal_itself():
    os.kill(os.getpid(), int(sys.argv[2]))

async def ask(url):
    async with httpx.AsyncClient(trust_env=False) as http:
        return (await http.get(url)).status_code

async def main(settings):
    async with serving_on_loopback(service_app("inner", signal_itself)) as inner:
        async def ask_the_outer():
            print("outer", await ask(f"http://127.0.0.1:{settings.port}/readyz"))

        asking = asyncio.create_task(ask_the_outer())
        await serve(service_app("outer", signal_itself), settings, lambda: print("stopping"))
        await asking
        print("inner", await ask(f"{inner}/readyz"))
    await signal_itself()
    await asyncio.sleep(0)
    print("closed")

run("test", main, port=int(sys.argv[1]), log_level="error")
"""


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_no_signal_cuts_the_closing_short(tmp_path, stop):
    command = [sys.executable, "-c", PROGRAM, str(free_port()), str(stop.value)]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")
    assert sorted(ended.stdout.splitlines()) == ["closed", "inner 200", "outer 200", "stopping"]
