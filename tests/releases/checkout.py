"""Runs the code of any release, in processes of its own, and assumes little about where that release keeps things."""

import json
import os
import subprocess
import sys
import time
import tomllib
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from deploy.stack.servers import Process, free_port, free_ports

SERVICES = ("gateway", "perception", "memory", "planner", "responder")
PATIENCE_SECONDS = 60


class Api(httpx.Client):
    def json(self, method, path, body=None, **query):
        response = self.request(method, path, json=body, params=query or None)
        assert response.is_success, response.text
        return response.json()

    def settle(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.json("GET", "/api/status")["consumer_lag"]:
            assert time.monotonic() < deadline, "the consumer never caught up"
            time.sleep(0.05)

    def await_check_in(self, user_id):
        """The path of the user's first check-in. The scheduler goes by the wall clock, so no hour is left quiet."""
        home = f"/api/users/{user_id}"
        self.json("PATCH", home, {"check_ins": True, "quiet_hours": {"start": "00:00", "end": "00:00"}})
        return f"{home}/check-ins/{self.await_event('checkin.due')['checkin_id']}"

    def await_event(self, kind):
        return next(event for name, event in self.server_events("GET", "/api/events?after=0") if name == kind)

    def server_events(self, method, path, body=None):
        """Each as (name, data)."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        with self.stream(method, path, json=body) as response:
            assert response.is_success, response.read()
            for line in response.iter_lines():
                assert time.monotonic() < deadline, f"{path} never sent what was awaited"
                field, _, value = line.partition(": ")
                if field == "event":
                    name = value
                elif field == "data":
                    yield name, json.loads(value)


class Checkout:
    def __init__(self, root, scratch, python=sys.executable):
        self.root = Path(root).resolve()
        self._scratch = scratch
        self._python = python
        project = tomllib.loads((self.root / "pyproject.toml").read_text())
        self.version = project["project"]["version"]
        self._entry_point = project["project"]["scripts"]["heartkeep"]
        self._sources = [self.root / name for name in project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]]

    def files(self, pattern):
        return sorted(file for source in self._sources for file in source.rglob(pattern))

    def ask(self, script, *arguments):
        """What a script beside this file prints, as JSON, when it is run on the release's packages."""
        command = [self._python, "-P", Path(__file__).with_name(script), *arguments]
        return json.loads(subprocess.check_output(command, cwd=self._scratch, env=self._environment({})))

    def declarations(self):
        return self.ask("declarations.py", self._entry_point, self.root)

    @contextmanager
    def one_process(self, **settings):
        module, function = self._entry_point.split(":")
        port = free_port()
        arguments = ["-c", f"from {module} import {function}; {function}()", "serve"]
        with _running([self._process("serve", arguments, port, settings)]), _api(port, settings) as api:
            yield api

    @contextmanager
    def five_processes(self, **settings):
        """The gateway's API, and every service's address."""
        ports = dict(zip(SERVICES, free_ports(len(SERVICES)), strict=True))
        urls = {name: _url(port) for name, port in ports.items()}
        settings |= {f"{name}_url": url for name, url in urls.items() if name != "gateway"}
        processes = [self._process(name, ["-m", f"heartkeep_{name}"], port, settings) for name, port in ports.items()]
        with _running(processes), _api(ports["gateway"], settings) as api:
            yield api, urls

    def _process(self, name, arguments, port, settings):
        def is_ready():
            with suppress(httpx.TransportError):
                return httpx.get(f"{_url(port)}/readyz", verify=False, trust_env=False).is_success

        environment = self._environment({"rate_limit": 0, "port": port, **settings})
        log = self._scratch / f"{name}.log"
        return Process([self._python, *arguments], log, is_ready, cwd=self._scratch, env=environment)

    def _environment(self, settings):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("HEARTKEEP_")}
        if encoder := os.environ.get("HEARTKEEP_ENCODER"):
            settings = {"encoder": encoder, **settings}
        chosen = {f"HEARTKEEP_{name.upper()}": str(value) for name, value in settings.items()}
        return inherited | chosen | {"PYTHONPATH": os.pathsep.join(str(source.parent) for source in self._sources)}


@contextmanager
def _running(processes):
    try:
        for process in processes:
            process.launch()
        for process in reversed(processes):
            process.wait_until_ready()
        yield
    finally:
        for process in processes:
            process.stop()


def _url(port):
    return f"http://127.0.0.1:{port}"


def _api(port, settings):
    headers = {"Authorization": f"Bearer {settings['api_key']}"} if "api_key" in settings else {}
    return Api(base_url=_url(port), headers=headers, timeout=PATIENCE_SECONDS, trust_env=False)
