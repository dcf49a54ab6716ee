"""ChatGPT's `conversations.json`. A conversation is a tree, since every edit or regeneration starts a branch."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from heartkeep.contracts.base import Contract, JsonObject
from heartkeep.problems import Invalid
from heartkeep_gateway.importing.formats.converting import Label, Line, Role, Time, converted, in_order, minute, shaped
from heartkeep_gateway.importing.records import ConvertedRecord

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


def recognises(value: JsonObject) -> bool:
    return any(isinstance(one, dict) and "mapping" in one for one in _unwrapped([value]))


def convert(values: Iterable[object]) -> Iterator[ConvertedRecord]:
    for number, value in enumerate(_unwrapped(values), 1):
        place = f"conversation {number}"
        conversation = shaped(_Conversation, value, place)
        lines = [_line(message, f"{place}: message {key}") for key, message in _current_branch(conversation, place)]
        began = conversation.create_time or next((line.at for line in lines if line.at), None)
        name = conversation.conversation_id or conversation.id or minute(began)
        yield converted(place, f"chatgpt-{name}", lines, at=began)


def _unwrapped(values: Iterable[object]) -> Iterator[object]:
    for value in values:
        inside = value.get("conversations") if isinstance(value, dict) else None
        yield from inside if isinstance(inside, list) else [value]


def _current_branch(conversation: _Conversation, place: str) -> list[tuple[str, _Message]]:
    given = conversation.mapping or {}
    nodes = {key: shaped(_Node, node, f"{place}: message {key[:60]}") for key, node in given.items()}
    key = conversation.current_node if conversation.current_node in nodes else _newest_leaf(nodes)
    branch: dict[str, _Message | None] = {}
    while key is not None and key in nodes:
        if key in branch:
            raise Invalid(f"{place}: message {key[:60]}: is its own ancestor, so the export is damaged")
        branch[key], key = nodes[key].message, nodes[key].parent
    return [(key[:60], message) for key, message in reversed(branch.items()) if message]


def _newest_leaf(nodes: dict[str, _Node]) -> str | None:
    def written(key: str) -> float:
        message = nodes[key].message
        return in_order(message.create_time).timestamp() if message and message.create_time else 0

    parents = {node.parent for node in nodes.values()}
    return max((key for key in reversed(nodes) if key not in parents), key=written, default=None)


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
