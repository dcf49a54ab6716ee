"""The times of a CSV's rows. One date that can be read only one way settles the order of day and month for all."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from heartkeep.problems import Invalid
from heartkeep.text.dates.timestamps import LONGEST, parse_timestamp
from heartkeep_gateway.importing.formats.csv_table import Row

_FIGURES = re.compile(r"(?:[^\W\d]+\.?,? )?([0-9]{1,2})([-/.]) ?([0-9]{1,2})\2 ?([0-9]{4}|[0-9]{2})(?![0-9:]),?(.*)")
_CLOCK = re.compile(
    r"[0-9]{1,2}(?:[:.][0-9]{2}(?:[:.][0-9]{2}(?:[.,][0-9]+)?)?)?\s?(?:[ap]\.?m\.?)?\s?[a-z]{0,4}(?:[+-][0-9:]{1,5})?",
    re.IGNORECASE,
)
_MIDNIGHT = re.compile(r"[ T](?:0?0:00(?::00)?|12:00(?::00)? AM)$")
# A spreadsheet's cell that has lost its format: days since its epoch, or the fraction of a day alone.
_SERIAL = re.compile(r"([2-7][0-9]{4})(?:[.,][0-9]+)?|0[.,][0-9]+")
_SURE_SERIAL = re.compile(r"[2-7][0-9]{4}(?:[.,][0-9]+)?|0[.,][0-9]{3,}")
"""0.25 alone is more likely a time after midnight."""
_SERIAL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_ORDERS = ("dmy", "mdy", "ymd")
_CENTURY = 2000
_TIMES_KEPT = 1024


def with_times(rows: Iterable[Row], in_utc: bool) -> Iterator[tuple[Row, datetime]]:
    """A row with no date or no time at all takes that of the one above it. `rows` are gone through three times."""
    has_serials = any(_SURE_SERIAL.fullmatch(row.cells.get(name, "")) for row in rows for name in ("date", "time"))
    orders, readings = set(_ORDERS), lru_cache(_TIMES_KEPT)(_readings)
    for _, text in _written(rows, has_serials):
        orders.intersection_update(readings(text) or orders)

    @lru_cache(_TIMES_KEPT)
    def parsed(text: str) -> datetime:
        moment = parse_timestamp(_settled(text, readings(text), orders))
        return moment.replace(tzinfo=UTC) if in_utc and not moment.tzinfo else moment

    at = None
    for row, text in _written(rows, has_serials):
        try:
            at = parsed(text) if text else at
        except ValueError as error:
            raise Invalid(f"{row.place}: time: {error}") from None
        if at is None:
            raise Invalid(f"{row.place}: has no time")
        yield row, at


def _written(rows: Iterable[Row], has_serials: bool) -> Iterator[tuple[Row, str]]:
    day = ""
    for row in rows:
        cells = (row.cells.get(name, "") for name in ("date", "time"))
        own_day, time = map(_formatted, cells) if has_serials else cells
        day = own_day or day
        yield row, _joined(day, time) if time else own_day


def _formatted(cell: str) -> str:
    if not (serial := _SERIAL.fullmatch(cell[:LONGEST])):
        return cell
    seconds = timedelta(days=float(serial[0].replace(",", "."))).total_seconds()
    moment = _SERIAL_EPOCH + timedelta(seconds=round(seconds))
    return f"{moment:%Y-%m-%d %H:%M:%S}" if serial[1] else f"{moment:%H:%M:%S}"


def _joined(day: str, time: str) -> str:
    return f"{_MIDNIGHT.sub('', day)} {time}".strip() if _CLOCK.fullmatch(time) else time


def _readings(text: str) -> dict[str, str]:
    """Of a date in figures that does not start with a full year: its ISO spelling, by each order that gives a day."""
    if not (found := _FIGURES.fullmatch(text)):
        return {}
    readings = {}
    for order in _ORDERS:
        part = dict(zip(order, found.group(1, 3, 4), strict=True))
        if len(part["y"]) > 1:
            year = int(part["y"]) + (_CENTURY if len(part["y"]) == 2 else 0)
            with contextlib.suppress(ValueError):
                readings[order] = f"{date(year, int(part['m']), int(part['d']))}{found[5]}"
    return readings


def _settled(text: str, readings: dict[str, str], orders: set[str]) -> str:
    """`orders` fit every date in the file. There are none where its dates disagree."""
    possible = sorted({reading for order, reading in readings.items() if order in orders or not orders})
    if len(possible) > 1:
        days = " or ".join(reading[:10] for reading in possible)
        others = "no other date in the file settles it" if orders else "the file's other dates are in both orders"
        raise ValueError(
            f"{text[:LONGEST]!r} is ambiguous: it could be {days}, and {others}; write dates as 2026-03-01"
        )
    return possible[0] if possible else text
