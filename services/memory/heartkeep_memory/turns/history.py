"""A user's turns and imported messages as one list, newest first."""

import heapq
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from heartkeep.contracts.base import EARLIEST, microseconds
from heartkeep.contracts.cards import Page
from heartkeep.contracts.reading import Emotion
from heartkeep.contracts.users import Exchange
from heartkeep.problems import Invalid
from heartkeep_memory.storage.paging import BAD_CURSOR, number_in, page_of
from heartkeep_memory.storage.scope import Scope
from heartkeep_memory.turns import repository

IMPORTED = "imported"


@dataclass(frozen=True)
class Place:
    """How far each of the two lists has been read."""

    turn: int | None = None
    imported: tuple[datetime, int] | None = None

    @classmethod
    def from_cursor(cls, cursor: str) -> "Place":
        turn, *imported = cursor.split(".")
        if len(imported) not in (0, 2):
            raise Invalid(BAD_CURSOR)
        at = EARLIEST + timedelta(microseconds=number_in(imported[0], digits=16)) if imported else None
        return cls(number_in(turn) if turn or not at else None, (at, number_in(imported[1], digits=12)) if at else None)

    def cursor(self) -> str:
        turn = "" if self.turn is None else str(self.turn)
        return f"{turn}.{microseconds(self.imported[0])}.{self.imported[1]}" if self.imported else turn


async def page(scope: Scope, limit: int, cursor: str | None, session_id: str | None) -> Page[Exchange]:
    place = Place.from_cursor(cursor) if cursor else Place()
    spoken = [
        (row.number, Exchange(**row._asdict()))
        for row in await repository.listed(scope, session_id, place.turn, limit + 1)
    ]
    imported = [
        (row.number, _imported(row))
        for row in await repository.listed_imports(scope, session_id, place.imported, limit + 1)
    ]
    merged = list(heapq.merge(spoken, imported, key=lambda entry: entry[1].at, reverse=True))
    shown, _ = page_of(merged, limit, lambda _: "")
    for number, exchange in shown:
        is_imported = exchange.generator == IMPORTED
        place = replace(place, imported=(exchange.at, number)) if is_imported else replace(place, turn=number)
    return Page[Exchange](
        items=[exchange for _, exchange in shown], next=place.cursor() if len(merged) > limit else None
    )


def _imported(row: Any) -> Exchange:
    read = {"emotion": row.emotion or Emotion.unknown(), "sensitivity": row.sensitivity or 0.0}
    return Exchange.model_validate(row._asdict() | read | {"generator": IMPORTED, "strategy": "active_listening"})
