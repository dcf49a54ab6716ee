"""`heartkeep import`, `export` and `erase`."""

import json
import os
import sys
import time
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

from heartkeep import Client
from heartkeep.contracts.transfer import ImportCounts, ImportJob
from heartkeep.problems import Forbidden, Invalid, Problem, TooLarge, Unavailable
from heartkeep.runtime.paths import expanded
from heartkeep.text.terminal import printable_json, printable_line
from heartkeep_cli.options import Url, at_home, connected, fail

POLL_SECONDS = 0.2
LONG_SECONDS = 600
RESTART_SECONDS = 120

Whose = Annotated[str, typer.Argument(metavar="USER", help="The user's id.")]


def _existing(files: list[Path]) -> list[Path]:
    found = [expanded(file) for file in files]
    for file in found:
        if str(file) != "-" and (file.is_dir() or not os.access(file, os.R_OK)):
            raise typer.BadParameter(f"{str(file)!r} is not a file that can be read")
    return found


def import_files(
    files: Annotated[
        list[Path],
        typer.Argument(callback=_existing, allow_dash=True, help="JSON, JSON Lines, CSV or a zip; - reads a pipe."),
    ],
    user: Annotated[str | None, typer.Option("--user", "-u", help="Who gets the records that name no user.")] = None,
    url: Url = None,
) -> None:
    """Import ChatGPT exports, SillyTavern chats, mem0 lists, CSVs of messages, or Heartkeep's own JSON.

    Prints the counts and the users as one line of JSON a file.
    """
    with connected(url, LONG_SECONDS) as client:
        for file in files:
            try:
                content = sys.stdin.buffer.read() if str(file) == "-" else file.read_bytes()
                job = client.start_import(content, user_id=user)
            except (Forbidden, Invalid, TooLarge) as problem:
                fail(f"{file}: {problem.detail}. Nothing was imported from it.")
            typer.echo(_follow(client, job, file.name).model_dump_json(include=set(ImportCounts.model_fields)))


def export(
    user: Whose,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", dir_okay=False, callback=at_home, help="Default: standard output.")
    ] = None,
    url: Url = None,
) -> None:
    """Write all that is stored or inferred about a user. `heartkeep import` restores it."""
    with connected(url, LONG_SECONDS) as client:
        content = printable_json(json.dumps(client.export(user), ensure_ascii=False, indent=1)).encode() + b"\n"
    if output is None:
        sys.stdout.buffer.write(content)
        return
    try:
        with open(output, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(content)
    except OSError as error:
        fail(f"{output}: {error.strerror}")


def erase(
    user: Whose, yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False, url: Url = None
) -> None:
    """Erase a user everywhere. It cannot be undone. Prints the receipt as JSON."""
    if not yes:
        question = f"Erase everything about {printable_line(user)}? It cannot be undone (--yes skips this)"
        typer.confirm(question, abort=True, err=True)
    with connected(url, LONG_SECONDS) as client:
        typer.echo(client.erase(user).model_dump_json())


def _follow(client: Client, job: ImportJob, name: str) -> ImportJob:
    with Progress(console=Console(stderr=True)) as progress:
        bar = progress.add_task(escape(printable_line(name)), total=job.total)
        heard_at = time.monotonic()
        while job.status == "running":
            time.sleep(POLL_SECONDS)
            try:
                job, heard_at = client.import_job(job.job_id), time.monotonic()
            except Unavailable:
                if time.monotonic() - heard_at > RESTART_SECONDS:
                    fail(f"{name}: Heartkeep has stopped answering. The import goes on once it is back.")
            progress.update(bar, completed=job.done)
    if job.error:
        raise Problem(f"{name}: {job.error}")
    return job
