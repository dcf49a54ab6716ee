"""Times as people and their tools spell them. One that could mean two days is refused rather than guessed."""

import contextlib
import re
import unicodedata
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from dateutil import parser

from heartkeep.contracts.base import EARLIEST, LATEST

LONGEST = 80
_EPOCH = re.compile(r"[0-9]{9,14}(\.[0-9]+)?")
_MILLISECONDS_FROM = 1e11
_YEAR = re.compile(r"(?<![0-9:+-])[0-9]{4}(?![0-9])|[-/.][0-9]{4}(?![0-9])")
_CJK_DATE = re.compile(r"([0-9]{4})年\s*([0-9]{1,2})月\s*([0-9]{1,2})日")
_NAMED_OFFSET = re.compile(r"(?:GMT|UTC)\s?(?=[+-][0-9])")
# `fromisoformat` takes any character for the T, and a fraction of an hour or a minute for one of a second.
_ISO = re.compile(r"[0-9W-]{7,10}(?:[^0-9+](?:[0-9]{2}:?){1,3}(?:(?<=[0-9:]{6})[.,:][0-9]+)? ?(?:Z|[+-][0-9:]+)?)?")
_CLOCKS = (
    re.compile(r"([0-9]{4}.*?)[ T_]([0-9]{1,2})[.-]([0-9]{2})[.-]([0-9]{2})(?![0-9])"),
    re.compile(r"^(|.*?(?=[ T]))[ T]?(?<![^ T])([0-9]{1,2})\.([0-9]{2})()(?![0-9]|[.:][0-9])"),
)
"""Times of day written without colons, as 19-30-15 or 19.30. The first group is what comes before."""
_NO_CLOCK = re.compile(r"[0-9]{4}.*[ T](?:[0-9]{1,4}[.,][0-9]+|[0-9]{1,2}-[0-9]{2})(?![0-9]|[.:-][0-9])")
_ZONE_AFTER_OFFSET = re.compile(r"([+-][0-9]{2}:?[0-9]{2}|Z) ?(?:\([^()]*\)|\[[^][]*])$")
_OFFSETS = (timedelta(hours=-12), timedelta(hours=14))
_ADVICE = "write it as in 2026-03-01T19:00:00Z"


def parse_timestamp(value: object) -> datetime:
    """Naive if the value names no zone."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError(f"must be a time; {_ADVICE}")
    text = unicodedata.normalize("NFKC", str(value)).strip()
    try:
        moment = _parse(_ZONE_AFTER_OFFSET.sub(r"\1", text[: 2 * LONGEST]))
    except (OverflowError, parser.ParserError):
        raise ValueError(f"{text[:LONGEST]!r} is not a time; {_ADVICE}") from None
    if not EARLIEST.year < moment.year < LATEST.year:
        raise ValueError(f"{text[:LONGEST]!r} is not between the years {EARLIEST.year} and {LATEST.year}")
    if not _OFFSETS[0] <= (moment.utcoffset() or timedelta()) <= _OFFSETS[1]:
        raise ValueError(f"{text[:LONGEST]!r} ends in an offset that no zone has; {_ADVICE}")
    return moment


def _parse(text: str) -> datetime:
    if len(text) > LONGEST:
        raise parser.ParserError(text)
    if _EPOCH.fullmatch(text):
        return _parse_digits(text)
    for clock in _CLOCKS:
        text = clock.sub(lambda found: f"{found[1]} {found[2]:0>2}:{found[3]}:{found[4] or '00'}", text, count=1)
    if _NO_CLOCK.search(text):
        raise parser.ParserError(text)
    if _ISO.fullmatch(text):
        with contextlib.suppress(ValueError):
            return datetime.fromisoformat(text)
    return _parse_spelled(text)


def _parse_digits(text: str) -> datetime:
    """Twelve digits are more often a date and time run together than the milliseconds of a day before 2002."""
    digits = text.partition(".")[0]
    if len(digits) == 14 and (moment := _run_together(digits, "%Y%m%d%H%M%S")):
        return moment
    if len(digits) == 12:
        if moment := _run_together(digits, "%Y%m%d%H%M"):
            return moment
        if any(_run_together(digits, layout) for layout in ("%y%m%d%H%M%S", "%d%m%Y%H%M", "%m%d%Y%H%M")):
            raise ValueError(f"{text!r} is ambiguous: it could be a date or Unix milliseconds; {_ADVICE}")
    number = float(text)
    return datetime.fromtimestamp(number / 1000 if number > _MILLISECONDS_FROM else number, UTC)


def _run_together(digits: str, layout: str) -> datetime | None:
    try:
        moment = datetime.strptime(digits, layout)  # noqa: DTZ007 - a time that names no zone must stay naive
    except ValueError:
        return None
    return moment if EARLIEST.year < moment.year < LATEST.year else None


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
