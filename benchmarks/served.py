"""The server that a benchmark talks to: a `heartkeep serve` of its own, or one that is already running."""

import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import psutil

from deploy.stack.servers import Process, free_port
from deploy.stack.supervisor import is_ready

KEPT_SETTINGS = ("HEARTKEEP_ENCODER",)


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def megabytes(self, measure: str = "VmRSS") -> float:
        """Resident memory now, or its peak with "VmHWM". This and `cpu_seconds` need Linux."""
        lines = (line.split() for status in self._of_each_process("status") for line in status.splitlines())
        return sum(int(words[1]) for words in lines if words[0] == f"{measure}:") * 1024 / 1e6

    def forget_peak(self) -> None:
        Path(f"/proc/{self.pid}/clear_refs").write_text("5")

    def kill(self) -> None:
        os.kill(self.pid, signal.SIGKILL)

    def cpu_seconds(self) -> float:
        ticks = (ticks for stat in self._of_each_process("stat") for ticks in stat.rpartition(")")[2].split()[11:13])
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    def _of_each_process(self, file: str) -> list[str]:
        """A model's work is done in child processes."""
        children = [child.pid for child in psutil.Process(self.pid).children()]
        return [Path(f"/proc/{pid}/{file}").read_text() for pid in (self.pid, *children)]


@contextmanager
def served(url: str | None = None, **settings: str) -> Iterator[str]:
    """Yields `url`, or else that of a new server on a throwaway folder, with no LLM and no rate limit.

    `settings` are the new server's, as in `served(log_level="debug")`.
    """
    if url:
        yield url
        return
    with started(**settings) as server:
        yield server.url


@contextmanager
def started(import_path: str | None = None, /, **settings: str) -> Iterator[Server]:
    """With `import_path`, of the code that is found there."""
    port = free_port()
    command = [sys.executable, "-m", "heartkeep_cli", "serve", "--port", str(port)]
    with tempfile.TemporaryDirectory(prefix="heartkeep-benchmark-") as folder:
        # It runs in that folder so that no `.env` can point it at real stores.
        environment = _environment({"data_dir": f"{folder}/data", "rate_limit": "0"} | settings)
        environment |= {"PYTHONPATH": import_path} if import_path else {}
        server = Process(command, Path(folder, "serve.log"), partial(is_ready, port), cwd=folder, env=environment)
        # Or `timeout` and `kill` would leave the server running.
        previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            server.start()
            yield Server(port, server.pid or 0)
        finally:
            server.stop()
            signal.signal(signal.SIGTERM, previous)


def _environment(settings: dict[str, str]) -> dict[str, str]:
    inherited = {
        name: value for name, value in os.environ.items() if name in KEPT_SETTINGS or not name.startswith("HEARTKEEP_")
    }
    return inherited | {f"HEARTKEEP_{name.upper()}": value for name, value in settings.items()}
