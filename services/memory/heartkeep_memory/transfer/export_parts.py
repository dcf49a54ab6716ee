"""A packed export, read and checked a part at a time."""

import json
import math
import zlib
from collections import defaultdict
from collections.abc import AsyncIterator
from typing import Any, get_args

from pydantic import ValidationError

from heartkeep.contracts.base import storable
from heartkeep.contracts.transfer import ExportTable, PackedExport
from heartkeep.problems import Invalid, describe
from heartkeep.runtime.pacing import Pace
from heartkeep_memory.storage.records import StoredCard, UserRecord
from heartkeep_memory.transfer.exports import Export, Rows

DEEPEST = 40
_UNIQUE = {
    "sessions": ["id"],
    "turns": ["id", "number", "request_id"],
    "imported_turns": ["id"],
    "cards": ["id", "position"],
    "check_ins": ["day"],
}


class ExportedSpace:
    """The shared memory in an export, or a character's own."""

    def __init__(self, packed: PackedExport, head: Export, character: str | None) -> None:
        self.head = head
        self.character = character
        self._parts = [part for part in packed.parts if part.character == character]
        self._place = ("characters", character) if character else ()

    async def parts(self, *tables: ExportTable) -> AsyncIterator[Rows]:
        """Of these tables, in this order."""
        pace = Pace()
        for table in tables:
            first = 0
            async for part in pace.over(part for part in self._parts if part.table == table):
                rows = _storable(json.loads(zlib.decompress(part.rows)), DEEPEST - 1)
                try:
                    yield Rows.model_validate({table: rows})
                except ValidationError as error:
                    raise Invalid(describe(self._placed(found, first) for found in error.errors())) from None
                first += len(rows)

    async def check(self) -> None:
        user = self.head.user
        for table in get_args(ExportTable):
            seen, index = defaultdict[str, set[object]](set), 0
            async for part in self.parts(table):
                for row in getattr(part, table):
                    for name in _UNIQUE.get(table, ()):
                        if (value := getattr(row, name)) is not None and value in seen[name]:
                            raise self._refusal(f"{table}: two have the same {name}")
                        seen[name].add(value)
                    if table == "cards" and (fault := _fault_of(row, user)):
                        raise self._refusal(f"cards.{index}{fault}")
                    if table == "turns" and row.number > user.turns:
                        raise self._refusal("user.turns: must be at least the highest turn number")
                    index += 1

    def _placed(self, error: Any, first: int) -> dict[str, Any]:
        table, index, *within = error["loc"]
        return {"loc": (*self._place, table, first + index, *within), "msg": error["msg"]}

    def _refusal(self, cause: str) -> Invalid:
        return Invalid(describe([{"loc": self._place, "msg": cause}]))


def spaces_in(packed: PackedExport) -> list[ExportedSpace]:
    """The shared one first."""
    try:
        head = Export.model_validate(_storable(json.loads(zlib.decompress(packed.head)), DEEPEST))
    except ValidationError as error:
        raise Invalid(describe(error.errors())) from None
    if any(own.characters for own in head.characters.values()):
        raise Invalid("characters: a character's memory cannot hold another's")
    if unknown := {part.character for part in packed.parts} - {None, *head.characters}:
        raise Invalid(f"characters: {str(unknown.pop())[:60]!r} is not a character's id")
    own = (ExportedSpace(packed, own, character) for character, own in head.characters.items())
    return [ExportedSpace(packed, head, None), *own]


def _fault_of(card: StoredCard, user: UserRecord) -> str | None:
    if not 0 < card.position <= user.last_position:
        return ".position: must be from 1 to user.last_position"
    return ": a card with an attribute needs a value" if card.attribute is not None and card.value is None else None


def _storable(value: Any, depth: int) -> Any:
    if depth == 0:
        raise Invalid(f"the export is nested more than {DEEPEST} levels deep")
    if isinstance(value, dict):
        return {_storable(key, depth): _storable(item, depth - 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_storable(item, depth - 1) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        raise Invalid("the export holds NaN or an infinite number")
    return storable(value) if isinstance(value, str) else value
