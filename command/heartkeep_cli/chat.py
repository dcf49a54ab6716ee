"""`heartkeep chat`."""

import contextlib
import difflib
import io
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from heartkeep import Client, Problem, Turn
from heartkeep.problems import Unreachable
from heartkeep.text.terminal import printable, printable_line
from heartkeep_cli.options import REFUSED, Url, User, connected, fail

HELP = "/new starts a session, /private switches private mode, /good and /bad rate the last reply, /quit leaves."
PRIVATE = "/private"

# Marks that editors and joined files leave around a line: a BOM, zero-width spaces, and DOS's end of file.
_UNSEEN = "\ufeff\u200b\u2060\x1a \t"


def chat(
    message: Annotated[str | None, typer.Argument(help="Say this one thing and leave.")] = None,
    user: User = "default",
    private: Annotated[bool, typer.Option("--private", help="Read memory, and store nothing.")] = False,
    url: Url = None,
) -> None:
    """Talk to a running Heartkeep. Lines can also be piped in."""
    with connected(url) as client:
        conversation = Conversation(client, user, private)
        if message is None and sys.stdin.isatty():
            conversation.hold()
            return
        if message is None:
            conversation.replay(_piped_lines())
        else:
            with conversation.showing_refusal():
                conversation.say(message)
    if conversation.refused:
        raise typer.Exit(REFUSED)


class Conversation:
    def __init__(self, client: Client, user_id: str, private: bool) -> None:
        self._client = client
        self._user_id = user_id
        self._private = private
        self._last: Turn | None = None
        self._notice: str | None = None
        self.refused = False

    def hold(self) -> None:
        _aside(HELP)
        if not self._private:
            self._open_session()
        for line in self._typed_lines():
            try:
                if not self.follow(line):
                    return
            except Problem as problem:
                _show_refusal(problem)

    def replay(self, lines: Iterator[tuple[int, str]]) -> None:
        for number, line in lines:
            if _misspells_private(line):
                fail(f"line {number}: did you mean {PRIVATE}? Stopped here, since what follows would be stored.")
            with self.showing_refusal(f"line {number}: "):
                if not self.follow(line):
                    return

    @contextlib.contextmanager
    def showing_refusal(self, place: str = "") -> Iterator[None]:
        try:
            yield
        except Unreachable:
            raise
        except Problem as problem:
            self.refused = True
            _show_refusal(problem, place)

    def follow(self, line: str) -> bool:
        """False when it is time to leave."""
        match command := line.lower():
            case "/quit" | "/exit":
                return False
            case "/new":
                self._open_session()
            case "/private":
                self._private = not self._private
                _aside("Private: nothing is stored." if self._private else "No longer private.")
            case "/good" | "/bad" if self._last and self._last.stored:
                self._client.feedback(self._last.turn_id, helpful=command == "/good", user_id=self._user_id)
                _aside("Noted.")
            case _ if command.split()[0] == PRIVATE:
                self.say(line[len(PRIVATE) :].strip(), private=True)
            case _ if (line.startswith("/") and line[1:].isalpha()) or _misspells_private(line):
                _aside(HELP)
            case _:
                self.say(line)
        return True

    def say(self, message: str, private: bool = False) -> None:
        shown = ""
        for piece in self._client.stream(message, user_id=self._user_id, private=private or self._private):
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
                if line := _trimmed(input("\nprivate> " if self._private else "\nyou> ")):
                    yield line


def _piped_lines() -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number."""
    with contextlib.suppress(UnicodeDecodeError):
        for number, line in enumerate(io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8"), 1):
            if "\0" in line:  # UTF-16 with no BOM is also valid UTF-8.
                break
            if trimmed := _trimmed(line):
                yield number, trimmed
        else:
            return
    fail("the encoding of the piped text is not UTF-8, so the rest was not sent; save it as UTF-8")


def _trimmed(line: str) -> str:
    return line.strip().strip(_UNSEEN).strip()


def _misspells_private(line: str) -> bool:
    word = line.split()[0].lower()
    like_a_command = word.startswith("/") and word.count("/") == 1
    return like_a_command and word != PRIVATE and bool(difflib.get_close_matches(word, [PRIVATE], cutoff=0.75))


def _show_refusal(problem: Problem, place: str = "") -> None:
    """Someone whose message was refused may still be in danger, so all that came with the refusal is shown."""
    typer.echo(f"heartkeep: {place}{printable_line(problem.detail)}", err=True)
    if response := problem.extra.get("response"):
        typer.echo(printable(response))
    for resource in problem.extra.get("help", []):
        typer.echo(printable_line(f"{resource['name']}: {resource['contact']}"), err=True)


def _aside(text: str | None) -> None:
    if text:
        typer.secho(printable(text), dim=True, err=True)
