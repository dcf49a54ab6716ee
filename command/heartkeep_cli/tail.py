"""`heartkeep tail`."""

import json
import sys
import time
from collections.abc import Iterator
from typing import Annotated

import typer

from heartkeep import Client, Event, Problem
from heartkeep.contracts.events import PUBLIC_TYPES
from heartkeep.text.terminal import printable_line
from heartkeep_cli.options import Url, connected

RECONNECT_SECONDS = 1


def tail(
    types: Annotated[
        list[str] | None,
        typer.Option("--type", "-t", help=f"Only this type; can be repeated. One of {', '.join(PUBLIC_TYPES)}."),
    ] = None,
    user: Annotated[str | None, typer.Option("--user", "-u", help="Only this user's.")] = None,
    after: Annotated[str | None, typer.Option(help="Resume after this event id; 0 is the oldest that is kept.")] = None,
    count: Annotated[int | None, typer.Option("--count", "-n", min=1, help="Stop after this many.")] = None,
    url: Url = None,
) -> None:
    """Follow events, reconnecting if Heartkeep restarts. Prints JSON Lines when piped."""
    if unknown := set(types or []) - set(PUBLIC_TYPES):
        raise typer.BadParameter(f"{min(unknown)!r} is not one of {', '.join(PUBLIC_TYPES)}", param_hint="--type")
    with connected(url) as client:
        wanted = (
            (entry_id, event)
            for entry_id, event in _follow(client, after)
            if event.type in (types or PUBLIC_TYPES) and user in (None, event.user_id)
        )
        for shown, (entry_id, event) in enumerate(wanted, 1):
            typer.echo(_for_people(entry_id, event) if sys.stdout.isatty() else _as_json(entry_id, event))
            if shown == count:
                return


def _follow(client: Client, after: str | None) -> Iterator[tuple[str, Event]]:
    client.status()  # At the start, no answer is a mistake to report rather than a restart to wait out.
    while True:
        try:
            for entry in client.events(after=after):
                after = entry[0]
                yield entry
        except Problem as problem:
            if problem.status < 500:
                raise
        # An id is a time in milliseconds, so this resumes even if no event has come yet.
        after = after or str(time.time_ns() // 1_000_000)
        time.sleep(RECONNECT_SECONDS)


def _as_json(entry_id: str, event: Event) -> str:
    return json.dumps({"id": entry_id, **event.model_dump(mode="json", exclude_none=True)})


def _for_people(entry_id: str, event: Event) -> str:
    details = event.model_dump(exclude_none=True, exclude={"type", "version", "user_id", "at", "session_id"})
    listed = " ".join(f"{name}={value}" for name, value in details.items())
    return printable_line(f"{entry_id}  {event.at.astimezone():%H:%M:%S}  {event.type:16}  {event.user_id}  {listed}")
