"""An export, packed for memory with its long lists cut into parts. Memory knows the format, and checks it."""

import json
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, get_args

from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.transfer import ExportPart, ExportTable, PackedExport
from heartkeep_gateway.importing.json_values import ARRAYS, LongTable

PART_ROWS = 50
PART_CHARACTERS = 100_000


def packed(document: JsonObject) -> PackedExport:
    parts: list[ExportPart] = []
    head = _without_rows(document, None, parts)
    if isinstance(characters := head.get("characters"), dict):
        head["characters"] = {
            name: _without_rows(own, name, parts) if isinstance(own, dict) else own for name, own in characters.items()
        }
    return PackedExport(head=zlib.compress(_written(head).encode()), parts=parts)


def _without_rows(space: JsonObject, character: str | None, parts: list[ExportPart]) -> JsonObject:
    tables = [table for table in get_args(ExportTable) if isinstance(space.get(table), ARRAYS)]
    for table in tables:
        for rows in _cut(space[table]):
            content = zlib.compress(f"[{','.join(rows)}]".encode(), 1)
            parts.append(ExportPart.model_construct(character=character, table=table, rows=content))
    return space | {table: [] for table in tables}


def _cut(rows: Iterable[object]) -> Iterator[list[str]]:
    part, characters = [], 0
    for row in map(_written, rows):
        part.append(row)
        characters += len(row)
        if len(part) >= PART_ROWS or characters >= PART_CHARACTERS:
            yield part
            part, characters = [], 0
    if part:
        yield part


def _written(value: object) -> str:
    return json.dumps(value, default=_whole)


def _whole(long: Any) -> object:
    return dict(long.items()) if isinstance(long, LongTable) else list(long)
