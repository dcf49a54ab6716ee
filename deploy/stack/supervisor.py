"""The five services as local processes on real Postgres and Redis: the Compose deployment without Docker."""

import argparse
import os
import signal
import socket
import sys
import tempfile
import time
from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from deploy.stack.compose import CHECKOUT, MODEL_HOST, SERVICES, local_proxy_configuration, proxy_routes, read_services
from deploy.stack.servers import DidNotStart, MissingProgram, Postgres, Process, Redis, find_nginx, free_ports
from heartkeep.contracts.vocabulary import LOCAL
from heartkeep.problems import Misconfigured
from heartkeep.runtime.settings import load_settings

PATH_SETTINGS = (
    "HEARTKEEP_POLICY",
    "HEARTKEEP_CHARACTER",
    "HEARTKEEP_CRISIS_LINES",
    "HEARTKEEP_ENCODER",
    "HEARTKEEP_LOCAL_MODEL",
)


class Stack:
    """A context manager that starts every service from the Compose file's command and environment.

    `environment` plays the part of `.env`. A store that it does not name is a throwaway server, or Qdrant Edge.
    nginx stands in front, as in Compose, when `proxy` is set or any service has several `replicas`.
    """

    def __init__(
        self,
        environment: Mapping[str, str] | None = None,
        *,
        replicas: Mapping[str, int] | None = None,
        port: int | None = None,
        proxy: bool = False,
        index_dir: Path | None = None,
    ) -> None:
        self._variables = {**os.environ, **(environment or {})}
        models = ",".join(self._variables.get(name, "") for name in ("HEARTKEEP_MODEL", "HEARTKEEP_MODELS")).split(",")
        profile = {MODEL_HOST: 1} if LOCAL in map(str.strip, models) else {}
        self._services = read_services(self._variables, [*SERVICES, *profile])
        counts = _replica_counts(replicas or {}, shared_index=bool(self._variables.get("HEARTKEEP_QDRANT_URL")))
        counts |= profile
        self._nginx = find_nginx() if proxy or max(counts.values()) > 1 else None
        self._index_dir = index_dir
        self._cleanup = ExitStack()

        free = iter(free_ports(sum(counts.values()) + len(SERVICES)))
        self.ports = {name: [next(free) for _ in range(count)] for name, count in counts.items()}
        """Each replica's own port."""
        if port and not self._nginx:
            self.ports["gateway"] = [port]
        self._entrances = {name: next(free) if self._nginx else self.ports[name][0] for name in SERVICES}
        self._entrances["gateway"] = port or self._entrances["gateway"]
        self.url = f"http://127.0.0.1:{self._entrances['gateway']}"

        self.processes: dict[str, list[Process]] = {}
        self.environments: dict[str, dict[str, str]] = {}
        self.postgres: Postgres | None = None
        self.redis: Redis | None = None

    def __enter__(self) -> Self:
        _require_free(self._entrances["gateway"])
        with ExitStack() as self._cleanup:
            self.folder = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="heartkeep-stack-")))
            self._start()
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def process(self, service: str, replica: int = 0) -> Process:
        """To `stop` and `start` again, on the same port. The proxy is the service `proxy`."""
        return self.processes[service][replica]

    @property
    def all_processes(self) -> list[Process]:
        return [process for replicas in self.processes.values() for process in replicas]

    def _start(self) -> None:
        self.environments = {name: self._environment(name) for name in self._services}
        for name in reversed(self._services):
            self.processes[name] = [self._replica(name, number, port) for number, port in enumerate(self.ports[name])]
        if self._nginx:
            self.processes = {"proxy": [self._proxy(self._nginx)], **self.processes}
        for process in self.all_processes:
            self._cleanup.callback(process.stop)
            process.launch()
        for process in self.all_processes:
            process.wait_until_ready()

    def _environment(self, service: str) -> dict[str, str]:
        described = {name: self._on_loopback(value) for name, value in self._services[service].environment.items()}
        # The services run in the stack's folder, where they find no `.env` of their own.
        given = {name: Path(self._variables[name]).expanduser() for name in PATH_SETTINGS if self._variables.get(name)}
        return {
            **self._variables,
            **described,
            **{name: str(path.resolve()) for name, path in given.items() if path.exists()},
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), self._variables.get("PATH", os.defpath)]),
            "HEARTKEEP_HOST": "127.0.0.1",
            "HEARTKEEP_DATA_DIR": str((self._index_dir or self.folder / "data").resolve()),
            "SERVICE_SECRET_FILE": str(self.folder / "secret"),
        }

    def _on_loopback(self, value: str) -> str:
        """The local stand-in for the address of a container. Any other value stays as it is."""
        if "://" not in value or value in self._variables.values():
            return value
        address = urlsplit(value)
        match address.hostname:
            case "proxy":
                return f"http://127.0.0.1:{self._entrances[proxy_routes()[address.port or 80]]}"
            case "postgres":
                self.postgres = self.postgres or self._cleanup.enter_context(Postgres())
                return self.postgres.url
            case "redis":
                self.redis = self.redis or self._cleanup.enter_context(Redis())
                return self.redis.url
            case "model":
                return f"http://127.0.0.1:{self.ports[MODEL_HOST][0]}" if MODEL_HOST in self.ports else ""
            case "qdrant":
                return ""
        raise Misconfigured(f"docker-compose.yml names the host {address.hostname}, which has no local stand-in")

    def _replica(self, service: str, number: int, port: int) -> Process:
        return Process(
            ["sh", str(CHECKOUT / "deploy/entrypoint.sh"), *self._services[service].command],
            self.folder / f"{service}-{number + 1}.log",
            partial(is_ready, port),
            env=self.environments[service] | {"HEARTKEEP_PORT": str(port)},
            cwd=self.folder,
        )

    def _proxy(self, nginx: str) -> Process:
        file = self.folder / "nginx.conf"
        file.write_text(local_proxy_configuration(self.folder, self._entrances, self.ports))
        return Process(
            [nginx, "-e", "stderr", "-c", str(file), "-g", "daemon off;"],
            self.folder / "proxy.log",
            partial(is_listening, self._entrances["gateway"]),
        )


def is_ready(port: int) -> bool:
    connection = HTTPConnection("127.0.0.1", port, timeout=5)
    try:
        connection.request("GET", "/readyz")
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _require_free(port: int) -> None:
    # Otherwise whatever holds the port would pass for a ready gateway.
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError as error:
        raise Misconfigured(f"Cannot listen on port {port}: {error.strerror}. Set HEARTKEEP_PORT to another.") from None


def _replica_counts(asked: Mapping[str, int], *, shared_index: bool) -> dict[str, int]:
    for name, count in asked.items():
        if name not in SERVICES:
            raise Misconfigured(f"There is no service {name!r}; the services are {', '.join(SERVICES)}")
        if count < 1:
            raise Misconfigured(f"{name} needs at least one replica")
    if asked.get("memory", 1) > 1 and not shared_index:
        raise Misconfigured("Several memory replicas need HEARTKEEP_QDRANT_URL: Qdrant Edge serves one process")
    return dict.fromkeys(SERVICES, 1) | dict(asked)


def _scale(text: str) -> tuple[str, int]:
    name, _, count = text.partition("=")
    if not count.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not SERVICE=COUNT, as in perception=2")
    return name, int(count)


def _follow(stack: Stack) -> None:
    """Print the services' logs for as long as any of them runs. One that ends is reported, and the rest carry on."""
    with ExitStack() as files:
        logs = {process: files.enter_context(process.log.open(errors="replace")) for process in stack.all_processes}
        while logs:
            for process, log in list(logs.items()):
                running = process.running
                for line in log.readlines():
                    print(f"{process.log.stem:<12} | {line.rstrip()}", flush=True)
                if not running:
                    print(f"{process.log.stem} ended with code {process.stop()}", flush=True)
                    del logs[process]
            time.sleep(0.2)


def _interrupt_once() -> None:
    """Turn the first request to stop into `KeyboardInterrupt`, and let no later one cut the clean-up short."""
    stops = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

    def interrupt(*_: object) -> None:
        for stop in stops:
            signal.signal(stop, signal.SIG_IGN)
        raise KeyboardInterrupt

    for stop in stops:
        signal.signal(stop, interrupt)


def _run(replicas: Mapping[str, int]) -> None:
    settings = load_settings()
    # An index should last as long as the records that it points to.
    index_dir = settings.data_dir / "stack" if settings.database_url else None
    print("Starting the five services. The first start downloads the encoder (23 MB).", flush=True)
    with Stack(replicas=replicas, port=settings.port, index_dir=index_dir) as stack:
        fate = " and deletes what it stored" if stack.postgres else ""
        print(f"Heartkeep is at {stack.url}. Ctrl-C stops it{fate}.", flush=True)
        _follow(stack)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m deploy.stack", description=__doc__)
    parser.add_argument("--scale", type=_scale, action="append", default=[], metavar="SERVICE=COUNT")
    replicas = dict(parser.parse_args().scale)
    _interrupt_once()
    try:
        _run(replicas)
    except KeyboardInterrupt:
        return
    except (Misconfigured, MissingProgram, DidNotStart) as error:
        sys.exit(str(error))
    sys.exit("Every service has ended.")
