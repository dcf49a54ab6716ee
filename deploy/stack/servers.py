"""Throwaway Postgres and Redis servers on loopback, for `make stack`, the tests and the benchmarks."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

START_SECONDS = 120


class MissingProgram(Exception):
    pass


class DidNotStart(RuntimeError):
    pass


def free_ports(count: int) -> list[int]:
    """Distinct ports from below the ephemeral range, so that no outgoing connection takes one while it is unused."""
    ports: set[int] = set()
    while len(ports) < count:
        port = secrets.choice(range(12_000, 32_000))
        with suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port))
            ports.add(port)
    return list(ports)


def free_port() -> int:
    return free_ports(1)[0]


def find_nginx() -> str:
    # Debian keeps it off the PATH of users other than root.
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if program is None:
        raise MissingProgram("nginx is not installed (on Debian: apt-get install nginx)")
    return program


class Process:
    """A child process that can be killed and started again, with its output in a file."""

    stop_signal = signal.SIGTERM

    def __init__(self, command: Sequence[str], log: Path, is_ready: Callable[[], bool], **options: Any) -> None:
        self.log = log
        self._command = command
        self._is_ready = is_ready
        self._options = options
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self._child is not None and self._child.poll() is None

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child else None

    def launch(self) -> None:
        with self.log.open("ab") as output:
            self._child = subprocess.Popen(
                self._command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                **self._options,
            )

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not self._is_ready():
            if not self.running or time.monotonic() > deadline:
                raise DidNotStart(f"{self.log.stem} did not start:\n{self.log.read_text(errors='replace')[-3000:]}")
            time.sleep(0.05)

    def start(self) -> None:
        self.launch()
        self.wait_until_ready()

    def stop(self, sent: signal.Signals | None = None) -> int | None:
        """The exit code, if it was ever started."""
        if self._child is None:
            return None
        self._child.send_signal(sent or self.stop_signal)
        try:
            return self._child.wait(30)
        except subprocess.TimeoutExpired:
            self._child.kill()
            return self._child.wait()

    def crash(self) -> None:
        self.stop(signal.SIGKILL)


class _Server(Process):
    folder: Path

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


class Postgres(_Server):
    stop_signal = signal.SIGINT

    def __init__(self) -> None:
        programs = _postgres_programs()
        self.folder = Path(tempfile.mkdtemp(prefix="heartkeep-postgres-"))
        port, password = str(free_port()), secrets.token_hex(16)
        self.url = f"postgresql://heartkeep:{password}@127.0.0.1:{port}/postgres"
        (self.folder / "password").write_text(password)
        account = _unprivileged_owner(self.folder)
        data = str(self.folder / "data")
        create = ["-D", data, "-U", "heartkeep", "-A", "scram-sha-256", "-E", "UTF8", "--locale=C", "--no-sync"]
        try:
            initdb = [str(programs / "initdb"), *create, "--pwfile=password"]
            if (created := subprocess.run(initdb, check=False, capture_output=True, text=True, **account)).returncode:
                raise DidNotStart(f"initdb failed:\n{created.stderr}")
        except BaseException:
            shutil.rmtree(self.folder, ignore_errors=True)
            raise
        probe = [str(programs / "pg_isready"), "-q", "-h", "127.0.0.1", "-p", port]
        super().__init__(
            [str(programs / "postgres"), "-D", data, "-h", "127.0.0.1", "-p", port, "-k", ""],
            self.folder / "postgres.log",
            lambda: subprocess.run(probe, check=False).returncode == 0,
            **account,
        )

    def crash(self) -> None:
        """Its workers too, where Linux lists them. Elsewhere they end by themselves, once they notice."""
        listing = Path(f"/proc/{self.pid}/task/{self.pid}/children")
        if self.pid and self.running and listing.exists():
            os.kill(self.pid, signal.SIGSTOP)  # Or it would replace them.
            for worker in listing.read_text().split():
                with suppress(ProcessLookupError):
                    os.kill(int(worker), signal.SIGKILL)
        super().crash()


class Redis(_Server):
    def __init__(self, *options: str) -> None:
        program = shutil.which("redis-server")
        if program is None:
            raise MissingProgram("redis-server is not installed (on Debian: apt-get install redis-server)")
        self.folder = Path(tempfile.mkdtemp(prefix="heartkeep-redis-"))
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"
        command = [program, "--bind", "127.0.0.1", "--port", str(self._port), "--appendonly", "yes", "--save", ""]
        super().__init__([*command, *options], self.folder / "redis.log", self._answers, cwd=self.folder)

    def lose_data(self) -> None:
        """Crash, and leave nothing for the next start to load."""
        self.crash()
        for file in list(self.folder.rglob("appendonly.aof*")):
            file.unlink()

    def _answers(self) -> bool:
        try:
            with socket.create_connection(("127.0.0.1", self._port), timeout=1) as connection:
                connection.sendall(b"PING\r\n")
                return connection.recv(16).startswith(b"+PONG")
        except OSError:
            return False


def _postgres_programs() -> Path:
    # Debian keeps the server's programs off the PATH.
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    # Client-only packages, such as Homebrew's libpq, have initdb but no server.
    if found[0] is None or not Path(found[0]).resolve().with_name("postgres").exists():
        raise MissingProgram("the Postgres server is not installed (on Debian: apt-get install postgresql)")
    return Path(found[0]).resolve().parent


def _unprivileged_owner(folder: Path) -> dict[str, Any]:
    """Options for `subprocess` that run Postgres in `folder`, as someone other than root, whom it refuses."""
    if os.geteuid() != 0:
        return {"cwd": folder}
    nobody = pwd.getpwnam("nobody")
    for path in (folder, *folder.iterdir()):
        os.chown(path, nobody.pw_uid, nobody.pw_gid)
    return {"cwd": folder, "user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
