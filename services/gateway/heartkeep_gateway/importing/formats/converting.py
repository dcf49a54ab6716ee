"""What the formats share: from a conversation's lines to a record that nobody has to edit first."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Annotated, Literal, NamedTuple, TypeVar

from pydantic import BeforeValidator, ValidationError

from heartkeep.contracts.base import MAX_MESSAGE_CHARACTERS, Contract, UserId, checksum, storable, utc_now
from heartkeep.problems import Invalid, describe
from heartkeep.text.dates.timestamps import parse_timestamp
from heartkeep_gateway.access.callers import LATEST_AT
from heartkeep_gateway.importing.records import ConvertedRecord, Spoken, tidy_name
from heartkeep_gateway.importing.spool import Spool

LONGEST_NAME = 200

Shape = TypeVar("Shape", bound=Contract)
Role = Literal["user", "assistant"]
Label = Annotated[str | None, BeforeValidator(tidy_name)]
Time = Annotated[datetime | None, BeforeValidator(lambda value: parse_timestamp(value) if value else None)]


class Line(NamedTuple):
    place: str
    role: Role | None
    """None for one that is left out."""
    text: str
    at: datetime | None = None
    name: str | None = None
    id: str | None = None


class _Owner(Contract):
    user_id: UserId | None


def shaped(shape: type[Shape], value: object, place: str) -> Shape:
    if not isinstance(value, dict):
        raise Invalid(f"{place}: must be a JSON object")
    try:
        return shape.model_validate(value)
    except ValidationError as error:
        raise Invalid(f"{place}: {describe(error.errors())}") from None


def converted(
    place: str,
    session_id: str,
    lines: Iterable[Line],
    *,
    user_id: str | None = None,
    at: datetime | None = None,
    states_facts: bool = False,
) -> ConvertedRecord:
    """An empty line is left out, and a long one is split."""
    counts = Counter[str]()
    messages = Spool(_messages(lines, counts, states_facts))
    return ConvertedRecord.model_construct(
        place=place,
        user_id=shaped(_Owner, {"user_id": user_id or None}, place).user_id,
        session_id=_label(session_id) or "",
        timestamp=at,
        messages=messages,
        states_facts=states_facts,
        left_out=counts["left_out"],
        split=counts["split"],
    )


def _messages(lines: Iterable[Line], counts: Counter[str], states_facts: bool) -> Iterator[Spoken]:
    """A fact needs no key, since it is known by its wording alone."""
    seen = Counter[int]()
    latest = utc_now() + LATEST_AT
    for line in lines:
        text = storable(line.text).replace("\r\n", "\n").replace("\r", "\n").strip()
        if line.role is None or not text:
            counts["left_out"] += 1
            continue
        if line.at and in_order(line.at) > latest:
            raise Invalid(f"{line.place}: time: {line.at.isoformat()} is more than a day ahead")
        counts["split"] += len(text) > MAX_MESSAGE_CHARACTERS
        when = minute(line.at)
        # One number for its minute, role and words: half a million tuples would take 100 MB.
        said_then = 2 * int(when.replace("-", "").replace("T", "") or 0) + (line.role == "user")
        for piece in _pieces(text):
            key = None
            if not states_facts:
                seen[alike := said_then << 16 | checksum(piece)] += 1
                key = f"{when}/{seen[alike]}"
            yield Spoken(line.role, piece, _label(line.id), _label(line.name), line.at, key)


def in_order(moment: datetime) -> datetime:
    """Comparable, whether or not it names a zone."""
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def minute(moment: datetime | None) -> str:
    """No finer, since a spreadsheet drops the seconds when it saves."""
    return f"{in_order(moment):%Y-%m-%dT%H%M}" if moment else ""


def _label(name: str | None) -> str | None:
    return storable(name or "").strip()[:LONGEST_NAME] or None


def _pieces(text: str) -> Iterator[str]:
    """Cut at a line's end or a space, where the second half of a piece has one."""
    start = 0
    while (limit := start + MAX_MESSAGE_CHARACTERS) < len(text):
        gaps = (text.rfind(gap, limit - MAX_MESSAGE_CHARACTERS // 2, limit) for gap in "\n ")
        end = next((gap for gap in gaps if gap > 0), limit)
        yield text[start:end]
        start = end
    yield text[start:]
