"""What the commands that talk to a gateway have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from heartkeep import Client, Problem
from heartkeep.problems import Misconfigured, Unreachable
from heartkeep.runtime.paths import expanded
from heartkeep.runtime.settings import load_settings
from heartkeep.text.terminal import printable_line

REFUSED = 1
UNREACHABLE = 3

Url = Annotated[
    str | None, typer.Option(help="The gateway. Default: HEARTKEEP_URL, or this machine at HEARTKEEP_PORT.")
]
DataDir = Annotated[Path | None, typer.Option(help="Default: HEARTKEEP_DATA_DIR, or ./heartkeep-data.")]
User = Annotated[str, typer.Option("--user", "-u", help="The user's id.")]


@contextmanager
def connected(url: str | None, timeout: float = 120) -> Iterator[Client]:
    """The key comes from HEARTKEEP_API_KEY rather than a flag, which other users of the machine could read."""
    try:
        load_settings()
        with Client(url, timeout=timeout) as client:
            yield client
    except Unreachable as problem:
        fail(f"{problem.detail}. Is it running? `heartkeep serve` starts it.", UNREACHABLE)
    except (Problem, Misconfigured) as problem:
        fail(str(problem))


def fail(cause: str, code: int = REFUSED) -> NoReturn:
    typer.echo(f"heartkeep: {printable_line(cause)}", err=True)
    raise typer.Exit(code)


def at_home(path: Path | None) -> Path | None:
    """A shell leaves the `~` of `--option=~/file` alone."""
    return path and expanded(path)
