"""`heartkeep chat`."""

import contextlib
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from heartkeep import Client, Problem, Turn
from heartkeep_cli.options import Url, User, connected, printable

HELP = "/new starts a session, /private switches private mode, /good and /bad rate the last reply, /quit leaves."


def chat(
    message: Annotated[str | None, typer.Argument(help="Say this one thing and leave.")] = None,
    user: User = "default",
    private: Annotated[bool, typer.Option("--private", help="Read memory, and store nothing.")] = False,
    url: Url = None,
) -> None:
    """Talk to a running Heartkeep. Lines can also be piped in."""
    with connected(url) as client:
        conversation = Conversation(client, user, private)
        if message is not None:
            conversation.say(message)
        elif sys.stdin.isatty():
            conversation.hold()
        else:
            for line in filter(str.strip, sys.stdin):
                if not conversation.follow(line.strip()):
                    break


class Conversation:
    def __init__(self, client: Client, user_id: str, private: bool) -> None:
        self._client = client
        self._user_id = user_id
        self._private = private
        self._last: Turn | None = None
        self._notice: str | None = None

    def hold(self) -> None:
        _aside(HELP)
        if not self._private:
            self._open_session()
        for line in self._typed_lines():
            try:
                if not self.follow(line):
                    return
            except Problem as problem:
                _aside(problem.extra.get("response") or problem.detail)
                for resource in problem.extra.get("help", []):
                    _aside(f"{resource['name']}: {resource['contact']}")

    def follow(self, line: str) -> bool:
        """False when it is time to leave."""
        match line:
            case "/quit" | "/exit":
                return False
            case "/new":
                self._open_session()
            case "/private":
                self._private = not self._private
                _aside("Private: nothing is stored." if self._private else "No longer private.")
            case "/good" | "/bad" if self._last and self._last.stored:
                self._client.feedback(self._last.turn_id, helpful=line == "/good", user_id=self._user_id)
                _aside("Noted.")
            case _ if line.startswith("/") and line[1:].isalpha():
                _aside(HELP)
            case _:
                self.say(line)
        return True

    def say(self, message: str) -> None:
        shown = ""
        for piece in self._client.stream(message, user_id=self._user_id, private=self._private):
            if isinstance(piece, str):
                shown += piece
                typer.echo(printable(piece), nl=False)
            else:
                self._last = piece
                typer.echo("" if shown.strip() == piece.response.strip() else f"\n{printable(piece.response)}")
                self._explain(piece)

    def _explain(self, turn: Turn) -> None:
        if turn.notice != self._notice:
            _aside(turn.notice)
        self._notice = None
        for card in turn.memories_saved:
            if card.kind != "episode":
                _aside(f"Remembered: {card.text}")
        if turn.degraded:
            _aside(f"Unavailable this turn: {', '.join(turn.degraded)}")

    def _open_session(self) -> None:
        opened = self._client.open_session(self._user_id)
        self._notice = opened.notice
        _aside(opened.notice)
        typer.echo(printable(opened.opening_message))

    def _typed_lines(self) -> Iterator[str]:
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401 - importing it gives `input` line editing
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            while True:
                if line := input("\nprivate> " if self._private else "\nyou> ").strip():
                    yield line


def _aside(text: str | None) -> None:
    if text:
        typer.secho(printable(text), dim=True, err=True)
