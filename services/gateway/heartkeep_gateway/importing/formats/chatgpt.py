"""ChatGPT's `conversations.json`. A conversation is a tree, since every edit or regeneration starts a branch."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from heartkeep.contracts.base import Contract, JsonObject
from heartkeep.problems import Invalid
from heartkeep_gateway.importing.formats.converting import Label, Line, Role, Time, converted, in_order, minute, shaped
from heartkeep_gateway.importing.json_values import ARRAYS, TABLE_KEY, LongTable
from heartkeep_gateway.importing.records import ConvertedRecord
from heartkeep_gateway.importing.spool import Spool, sorted_by

_SPEAKERS: dict[str | None, Role] = {"user": "user", "assistant": "assistant"}
_SPOKEN = (None, "text", "multimodal_text")
_HIDDEN = ("is_visually_hidden_from_conversation", "is_user_system_message", "is_thinking_preamble_message")
_CITATION = re.compile(" ?\ue200(?:file)?cite\ue202[^\ue200\ue201]*\ue201")


class _Author(Contract):
    role: str | None = None


class _Content(Contract):
    content_type: str | None = None
    parts: list[Any] | None = None


class _Message(Contract):
    id: Label = None
    author: _Author
    create_time: Time = None
    content: _Content | None = None
    recipient: str | None = None
    metadata: JsonObject | None = None


class _Node(Contract):
    parent: Label = None
    message: _Message | None = None


class _Conversation(Contract):
    conversation_id: Label = None
    id: Label = None
    create_time: Time = None
    current_node: Label = None
    mapping: JsonObject | None


class _Link(NamedTuple):
    parent: str | None
    written: float


def recognises(value: JsonObject) -> bool:
    return any(isinstance(one, dict) and "mapping" in one for one in _unwrapped([value]))


def convert(values: Iterable[object]) -> Iterator[ConvertedRecord]:
    for number, value in enumerate(_unwrapped(values), 1):
        place = f"conversation {number}"
        table = None
        if isinstance(value, dict) and isinstance(value.get(TABLE_KEY), LongTable):
            table, value = value[TABLE_KEY], value | {TABLE_KEY: None}
        conversation = shaped(_Conversation, value, place)
        nodes = (table or conversation.mapping or {}).items()
        lines = Spool(_current_branch(nodes, conversation.current_node, place))
        began = conversation.create_time or next((line.at for line in lines if line.at), None)
        name = conversation.conversation_id or conversation.id or minute(began)
        yield converted(place, f"chatgpt-{name}", lines, at=began)


def _unwrapped(values: Iterable[object]) -> Iterator[object]:
    for value in values:
        inside = value.get("conversations") if isinstance(value, dict) else None
        yield from inside if isinstance(inside, ARRAYS) else [value]


def _current_branch(nodes: Iterable[tuple[str, object]], current: str | None, place: str) -> Iterator[Line]:
    links: dict[str, _Link] = {}
    lines = Spool(_lines(nodes, links, place))
    key = current if current in links else _newest_leaf(links)
    heights: dict[str, int] = {}
    while key is not None and key in links:
        heights[key], key = len(heights), links.pop(key).parent
    if key is not None and key in heights:
        raise Invalid(f"{place}: message {key[:60]}: is its own ancestor, so the export is damaged")
    links.clear()
    on_the_branch = (pair for pair in lines.drained() if pair[0] in heights)
    return (line for _, line in sorted_by(on_the_branch, lambda pair: -heights[pair[0]]))


def _lines(nodes: Iterable[tuple[str, object]], links: dict[str, _Link], place: str) -> Iterator[tuple[str, Line]]:
    """Of every branch, by key. It fills in `links`."""
    for key, value in nodes:
        where = f"{place}: message {key[:60]}"
        if key in links:
            raise Invalid(f"{where}: appears twice")
        node = shaped(_Node, value, where)
        at = node.message and node.message.create_time
        links[key] = _Link(node.parent, in_order(at).timestamp() if at else 0)
        if node.message:
            yield key, _line(node.message, where)


def _newest_leaf(links: dict[str, _Link]) -> str | None:
    parents = {link.parent for link in links.values()}
    return max((key for key in reversed(links) if key not in parents), key=lambda key: links[key].written, default=None)


def _line(message: _Message, place: str) -> Line:
    content, metadata = message.content or _Content(), message.metadata or {}
    is_hidden = any(map(metadata.get, _HIDDEN)) or message.recipient not in (None, "all")
    if is_hidden or content.content_type not in _SPOKEN:
        return Line(place, None, "")
    text = _CITATION.sub("", "\n".join(filter(None, map(_words, content.parts or []))))
    return Line(place, _SPEAKERS.get(message.author.role), text, message.create_time, id=message.id)


def _words(part: object) -> str:
    """What was said aloud has a transcription. An image or a file has no words."""
    if isinstance(part, dict) and part.get("content_type") in ("text", "audio_transcription"):
        part = part.get("text")
    return part if isinstance(part, str) else ""
