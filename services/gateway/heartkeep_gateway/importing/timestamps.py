"""Times as people and their tools spell them. One that could mean two days is refused rather than guessed."""

import contextlib
import re
import unicodedata
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from dateutil import parser

from heartkeep.contracts.base import EARLIEST, LATEST

LONGEST = 80
_EPOCH = re.compile(r"[0-9]{9,13}(\.[0-9]+)?")
_MILLISECONDS_FROM = 1e11
_YEAR = re.compile(r"(?<![0-9:+-])[0-9]{4}(?![0-9])|[-/.][0-9]{4}(?![0-9])")
_CJK_DATE = re.compile(r"([0-9]{4})年\s*([0-9]{1,2})月\s*([0-9]{1,2})日")
_NAMED_OFFSET = re.compile(r"(?:GMT|UTC)\s?(?=[+-][0-9])")
_ADVICE = "write it as in 2026-03-01T19:00:00Z"


def parse_timestamp(value: object) -> datetime:
    """Naive if the value names no zone."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError(f"must be a time; {_ADVICE}")
    text = unicodedata.normalize("NFKC", str(value)).strip()
    try:
        moment = _parse(text[:LONGEST])
    except (OverflowError, parser.ParserError):
        raise ValueError(f"{text[:LONGEST]!r} is not a time; {_ADVICE}") from None
    if not EARLIEST.year < moment.year < LATEST.year:
        raise ValueError(f"{text[:LONGEST]!r} is not between the years {EARLIEST.year} and {LATEST.year}")
    return moment


def _parse(text: str) -> datetime:
    if _EPOCH.fullmatch(text):
        number = float(text)
        return datetime.fromtimestamp(number / 1000 if number > _MILLISECONDS_FROM else number, UTC)
    with contextlib.suppress(ValueError):
        return datetime.fromisoformat(text)
    return _parse_spelled(text)


def _parse_spelled(text: str) -> datetime:
    # dateutil reads "GMT+2" as POSIX does, two hours behind, which no person means.
    spelled = _NAMED_OFFSET.sub("", _CJK_DATE.sub(r"\1-\2-\3 ", text))
    year_first = spelled[:4].isdigit()
    # Two defaults, so that a missing part shows; and both orders of day and month, so that doubt shows.
    month_first, again, day_first = (
        parser.parse(spelled, default=default, dayfirst=dayfirst, tzinfos=_zone)
        for default, dayfirst in ((_day(2000, 1), False), (_day(2004, 3), False), (_day(2000, 1), not year_first))
    )
    if month_first != again or not _YEAR.search(spelled):
        raise ValueError(f"{text!r} is ambiguous: it needs a day, a month and a four-digit year; {_ADVICE}")
    if month_first != day_first:
        raise ValueError(f"{text!r} is ambiguous: it could be {month_first.date()} or {day_first.date()}; {_ADVICE}")
    return month_first


def _day(year: int, number: int) -> datetime:
    return datetime(year, number, number)  # noqa: DTZ001 - a time that names no zone must stay naive


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    if offset is not None:
        return timezone(timedelta(seconds=offset))
    if name is not None:
        raise ValueError(f"the zone {name!r} is ambiguous; give an offset, such as +01:00")
    return None
