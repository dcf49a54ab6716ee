"""ChatGPT's `conversations.json`. A conversation is a tree, since every edit or regeneration starts a branch."""

import re
from array import array
from collections.abc import Iterable, Iterator
from typing import Any

from heartkeep.contracts.base import Contract, JsonObject
from heartkeep.problems import Invalid
from heartkeep_gateway.importing.formats.converting import Label, Line, Role, Time, converted, in_order, minute, shaped
from heartkeep_gateway.importing.json_values import ARRAYS, TABLE_KEY, LongTable
from heartkeep_gateway.importing.records import ConvertedRecord
from heartkeep_gateway.importing.spool import Spool, sorted_by

_SPEAKERS: dict[str | None, Role] = {"user": "user", "assistant": "assistant"}
_NONE = -1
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


class _Tree:
    """Its nodes are numbered in the file's order: an object for each would take more memory than the file does."""

    def __init__(self, nodes: JsonObject | LongTable, place: str) -> None:
        self.numbers: dict[str | None, int] = {}
        self.parents, self._written = array("l"), array("d")
        for number, (key, _) in enumerate(nodes.items()):
            if self.numbers.setdefault(key, number) != number:
                raise Invalid(f"{place}: message {key[:60]}: appears twice")

    def link(self, node: _Node) -> None:
        at = node.message and node.message.create_time
        self.parents.append(self.numbers.get(node.parent, _NONE))
        self._written.append(in_order(at).timestamp() if at else 0)

    def newest_leaf(self) -> int:
        is_parent = bytearray(len(self.parents))
        for parent in self.parents:
            if parent != _NONE:
                is_parent[parent] = True
        leaves = (number for number in reversed(range(len(is_parent))) if not is_parent[number])
        return max(leaves, key=self._written.__getitem__, default=_NONE)


def recognises(value: JsonObject) -> bool:
    return any(isinstance(one, dict) and "mapping" in one for one in _unwrapped([value]))


def convert(values: Iterable[object]) -> Iterator[ConvertedRecord]:
    for number, value in enumerate(_unwrapped(values), 1):
        place = f"conversation {number}"
        table = None
        if isinstance(value, dict) and isinstance(value.get(TABLE_KEY), LongTable):
            table, value = value[TABLE_KEY], value | {TABLE_KEY: None}
        conversation = shaped(_Conversation, value, place)
        nodes = table or conversation.mapping or {}
        lines = Spool(_current_branch(nodes, conversation.current_node, place))
        began = conversation.create_time or next((line.at for line in lines if line.at), None)
        name = conversation.conversation_id or conversation.id or minute(began)
        yield converted(place, f"chatgpt-{name}", lines, at=began)


def _unwrapped(values: Iterable[object]) -> Iterator[object]:
    for value in values:
        inside = value.get("conversations") if isinstance(value, dict) else None
        yield from inside if isinstance(inside, ARRAYS) else [value]


def _current_branch(nodes: JsonObject | LongTable, current: str | None, place: str) -> Iterator[Line]:
    tree = _Tree(nodes, place)
    lines = Spool(_lines(nodes, tree, place))
    heights = array("l", [_NONE]) * len(tree.numbers)
    number, height = tree.numbers[current] if current in tree.numbers else tree.newest_leaf(), 0
    while number != _NONE:
        if heights[number] != _NONE:
            key = str(list(tree.numbers)[number])
            raise Invalid(f"{place}: message {key[:60]}: is its own ancestor, so the export is damaged")
        heights[number] = height
        number, height = tree.parents[number], height + 1
    del tree
    on_the_branch = (pair for pair in lines.drained() if heights[pair[0]] != _NONE)
    return (line for _, line in sorted_by(on_the_branch, lambda pair: -heights[pair[0]]))


def _lines(nodes: JsonObject | LongTable, tree: _Tree, place: str) -> Iterator[tuple[int, Line]]:
    """Of every branch, by number. It links each in `tree`."""
    for number, (key, value) in enumerate(nodes.items()):
        where = f"{place}: message {key[:60]}"
        tree.link(node := shaped(_Node, value, where))
        if node.message:
            yield number, _line(node.message, where)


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
