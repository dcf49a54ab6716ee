"""Large import files of every format and shape, made from a list of messages."""

import csv
import io
import json
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count, cycle, islice
from typing import Any

from benchmarks.workload import SESSION_MESSAGES, USER

BEGAN = datetime(2020, 1, 1, tzinfo=UTC)
LONG_CHARACTERS = 19_000
USER_SESSIONS = 2


@dataclass
class Writer:
    texts: Sequence[str]
    size: int
    """In bytes."""
    export: dict[str, Any]
    """A small real one, whose rows are copied."""

    def short(self) -> Iterator[str]:
        """With an emoji, since one is enough to make a text four times as large in Python."""
        return (f"{text} 🙂" if number % 50 == 0 else text for number, text in enumerate(cycle(self.texts)))

    def long(self) -> Iterator[str]:
        short = self.short()
        while True:
            yield " ".join(islice(short, LONG_CHARACTERS // 20))[:LONG_CHARACTERS]

    def filled(self, values: Iterator[Any], joint: str = ",", write: Callable[[Any], str] | None = None) -> str:
        written, room = [], self.size
        while room > 0:
            written.append(write(next(values)) if write else json.dumps(next(values), ensure_ascii=False))
            room -= len(written[-1].encode()) + len(joint)
        return joint.join(written)


def _at(number: int) -> datetime:
    return BEGAN + timedelta(minutes=number)


def _user(session: int, many: bool) -> str:
    return f"{USER}-{number}" if many and (number := session // USER_SESSIONS) else USER


def _sessions(texts: Iterator[str], many_users: bool = False, length: int = SESSION_MESSAGES) -> Iterator[object]:
    for number in count():
        messages = [{"role": "user", "content": text} for text in islice(texts, length)]
        place = {"session_id": f"s{number}", "timestamp": _at(number * length).isoformat()}
        yield {"user_id": _user(number, many_users), **place, "messages": messages}


def _one_session(writer: Writer) -> str:
    messages = writer.filled({"role": "user", "content": text} for text in writer.short())
    return f'{{"messages": [{messages}], "session_id": "s", "timestamp": "{BEGAN.isoformat()}"}}'


def _nodes(texts: Iterator[str], first: int) -> Iterator[tuple[str, object]]:
    for number, text in enumerate(texts, first):
        said = {"author": {"role": ("user", "assistant")[number % 2]}, "content": {"parts": [text]}}
        yield f"m{number}", {"parent": f"m{number - 1}", "message": said | {"create_time": _at(number).timestamp()}}


def _chatgpt(writer: Writer, texts: Iterator[str]) -> str:
    starts = count(0, SESSION_MESSAGES)
    talks = ({"id": f"c{first}", "mapping": dict(_nodes(islice(texts, SESSION_MESSAGES), first))} for first in starts)
    return f"[{writer.filled(talks)}]"


def _one_conversation(writer: Writer) -> str:
    nodes = writer.filled(_nodes(writer.short(), 0), write=lambda node: json.dumps(dict([node]))[1:-1])
    return f'{{"conversations": [{{"id": "c", "mapping": {{{nodes}}}}}]}}'


def _zipped(text: str) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("conversations.json", text)
    return content.getvalue()


def _csv(writer: Writer, texts: Iterator[str], many_users: bool) -> str:
    """Newest first, so that it has to be sorted."""

    def row(numbered: tuple[int, str]) -> str:
        number, text = numbered
        user = _user(number // SESSION_MESSAGES, many_users)
        csv.writer(line := io.StringIO()).writerow([_at(-number).isoformat(), user, "user", text])
        return line.getvalue()

    return "timestamp,user_id,role,text\r\n" + writer.filled(enumerate(texts), "", row)


def _sillytavern(writer: Writer) -> str:
    lines = ({"is_user": True, "mes": text, "send_date": _at(n).isoformat()} for n, text in enumerate(writer.short()))
    return writer.filled(lines, "\n")


def _mem0(writer: Writer) -> str:
    memories = ({"memory": text, "created_at": _at(-n).isoformat()} for n, text in enumerate(writer.short()))
    return f'{{"results": [{writer.filled(memories)}]}}'


def _export(writer: Writer) -> str:
    card = next(card for card in writer.export["cards"] if card["kind"] == "episode")
    cards = writer.filled(
        card | {"id": f"c{number}", "origins": [f"c{number}"], "position": number, "text": text}
        for number, text in enumerate(writer.short(), 1)
    )
    head = {key: writer.export[key] for key in ("format", "version", "sessions", "imported_turns")}
    head |= {"user_id": USER, "user": writer.export["user"] | {"last_position": writer.size}}
    return f'{json.dumps(head)[:-1]}, "cards": [{cards}]}}'


SHAPES: dict[str, Callable[[Writer], str | bytes]] = {
    "sessions": lambda writer: f"[{writer.filled(_sessions(writer.short()))}]",
    "one-session": _one_session,
    "long-messages": lambda writer: f"[{writer.filled(_sessions(writer.long()))}]",
    "lines-many-users": lambda writer: writer.filled(_sessions(writer.short(), many_users=True, length=2), "\n"),
    "export": _export,
    "chatgpt-zip": lambda writer: _zipped(_chatgpt(writer, writer.short())),
    "chatgpt-long-messages": lambda writer: _chatgpt(writer, writer.long()),
    "chatgpt-one-conversation": _one_conversation,
    "csv": lambda writer: _csv(writer, writer.short(), many_users=False),
    "csv-many-users": lambda writer: _csv(writer, writer.short(), many_users=True),
    "sillytavern": _sillytavern,
    "mem0": _mem0,
}


def large_file(shape: str, writer: Writer) -> bytes:
    made = SHAPES[shape](writer)
    return made if isinstance(made, bytes) else made.encode()
