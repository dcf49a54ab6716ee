"""A SillyTavern chat: a header line, which older group chats lack, and then a line for each message."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Annotated, Any

from pydantic import BeforeValidator

from heartkeep.contracts.base import Contract, JsonObject
from heartkeep_gateway.importing.formats.converting import Label, Line, Time, converted, minute, shaped
from heartkeep_gateway.importing.records import ConvertedRecord
from heartkeep_gateway.importing.spool import Spool

_HUMANIZED = re.compile(r"(\d{4})-(\d\d?)-(\d\d?) ?@(\d\d?)h ?(\d\d?)m ?(\d\d?)s(?: ?\d{1,3}ms)?")
_ASIDES = ("narrator", "comment")


def _in_iso(value: object) -> object:
    """As in `2024-6-5 @14h 56m 50s 682ms`, which is by the browser's clock and so has no zone."""
    found = _HUMANIZED.fullmatch(value.strip()) if isinstance(value, str) else None
    return "{}-{:0>2}-{:0>2}T{:0>2}:{:0>2}:{:0>2}".format(*found.groups()) if found else value


_SendDate = Annotated[Time, BeforeValidator(_in_iso)]


class _Header(Contract):
    create_date: _SendDate = None


class _Message(Contract):
    name: Label = None
    is_user: bool | None = None
    is_system: Any = None
    """Also set on a message that the user hid."""
    send_date: _SendDate = None
    mes: str | None
    swipes: list[Any] | None = None
    swipe_id: int | None = None
    extra: JsonObject | None = None

    @property
    def shown(self) -> str:
        """`mes` is the chosen swipe, with any edit to it."""
        chosen = dict(enumerate(self.swipes or [])).get(self.swipe_id or 0)
        return self.mes or (chosen if isinstance(chosen, str) else "")


class _Chat:
    def __init__(self, place: str, created: datetime | None) -> None:
        self.lines = Spool[Line]()
        self._place = place
        self._created = created
        self._first_at: datetime | None = None
        self._users_first_at: datetime | None = None

    def add(self, message: _Message, place: str) -> None:
        self._first_at = self._first_at or message.send_date
        self._users_first_at = self._users_first_at or (message.send_date if message.is_user else None)
        self.lines.append(_line(message, place))

    def record(self) -> ConvertedRecord:
        """A chat has no lasting id, and a swipe changes its greeting's time. The user's first message names it."""
        at = self._first_at or self._created
        return converted(self._place, f"sillytavern-{minute(self._users_first_at or at)}", self.lines.drained(), at=at)


def recognises(value: JsonObject) -> bool:
    return _is_header(value) or {"mes", "is_user"} <= value.keys()


def convert(values: Iterable[object]) -> Iterator[ConvertedRecord]:
    """Each header starts a chat, so that files can be joined."""
    chat = _Chat("record 1", None)
    for number, value in enumerate(values, 1):
        place = f"record {number}"
        if _is_header(value):
            yield from [chat.record()] if chat.lines else []
            chat = _Chat(place, shaped(_Header, value, place).create_date)
        else:
            chat.add(shaped(_Message, value, place), place)
    yield chat.record()


def _is_header(value: object) -> bool:
    return isinstance(value, dict) and "mes" not in value and ("chat_metadata" in value or "character_name" in value)


def _line(message: _Message, place: str) -> Line:
    if message.is_system or (message.extra or {}).get("type") in _ASIDES:
        return Line(place, None, "")
    if message.is_user:  # Under whichever persona.
        return Line(place, "user", message.shown, message.send_date)
    return Line(place, "assistant", message.shown, message.send_date, message.name)
