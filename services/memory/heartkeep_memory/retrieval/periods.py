"""The stretch of days that a message names: "on 3 May", "in June 2024", "last week"."""

import calendar
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

from heartkeep.text.words import MONTHS, WEEKDAYS

_COUNTS = {"a": 1, "one": 1, "two": 2, "a couple of": 2, "three": 3, "a few": 3, "four": 4, "five": 5, "six": 6}
_UNIT_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}

_MONTH = rf"(?P<month>{'|'.join(MONTHS)}|{'|'.join(month[:3] for month in MONTHS)}|sept)\b\.?"
_DAY = r"(?P<day>[0-3]?[0-9])(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>(?:19|20|21)[0-9]{2})\b"


@dataclass(frozen=True)
class Period:
    first: date
    last: date
    wording: str


Days = tuple[date, date]


def _calendar_date(match: re.Match[str], today: date) -> Days:
    """Without a year, its latest occurrence."""
    named = match.groupdict()
    month = int(named["month"]) if named["month"].isdigit() else [m[:3] for m in MONTHS].index(named["month"][:3]) + 1
    day = int(named.get("day") or 0)
    year = int(named.get("year") or today.year - ((month, day) > (today.month, today.day)))
    return date(year, month, day or 1), date(year, month, day or calendar.monthrange(year, month)[1])


def _year(match: re.Match[str], _today: date) -> Days:
    return date(int(match["year"]), 1, 1), date(int(match["year"]), 12, 31)


def _ago(match: re.Match[str], today: date) -> Days:
    unit = _UNIT_DAYS[match["unit"]]
    middle = today - timedelta(unit * (_COUNTS.get(match["count"]) or int(match["count"])))
    slack = timedelta(unit // 2 + match["count"].startswith("a "))
    return middle - slack, middle + slack


def _this_or_last(match: re.Match[str], today: date) -> Days:
    def start(day: date) -> date:
        monday = day - timedelta(day.weekday())
        return {"month": day.replace(day=1), "year": day.replace(month=1, day=1)}.get(match["unit"], monday)

    if match["which"] == "this":
        return start(today), today
    last = start(today) - timedelta(1)
    return (last - timedelta(1) if match["unit"] == "weekend" else start(last)), last


def _weekday(match: re.Match[str], today: date) -> Days:
    day = today - timedelta((today.weekday() - WEEKDAYS.index(match["weekday"]) - 1) % 7 + 1)
    return day, day


def _days_back(days: int) -> Callable[[re.Match[str], date], Days]:
    return lambda _match, today: (today - timedelta(days), today - timedelta(days))


# The most exact wording first.
_WORDINGS = [
    (re.compile(pattern), days)
    for pattern, days in (
        (rf"\b{_YEAR}-(?P<month>[01][0-9])-(?P<day>[0-3][0-9])\b", _calendar_date),
        (rf"\b(?P<day>[0-3]?[0-9])\.(?P<month>[01]?[0-9])\.{_YEAR}", _calendar_date),
        (rf"\b(?P<day>[0-3]?[0-9])/(?P<month>[01]?[0-9])/{_YEAR}", _calendar_date),
        (rf"\b(?P<month>[01]?[0-9])/(?P<day>[0-3]?[0-9])/{_YEAR}", _calendar_date),
        (rf"\b{_DAY} (?:of )?{_MONTH}(?:,? ?{_YEAR})?", _calendar_date),
        (rf"\b{_MONTH} (?:the )?{_DAY}(?:,? ?{_YEAR})?", _calendar_date),
        (rf"\b{_MONTH},? (?:of )?{_YEAR}", _calendar_date),
        (rf"\b(?:in|during|last|since|of|early|late|mid)[ -]{_MONTH}", _calendar_date),
        (rf"\b(?:in|during|of) {_YEAR}", _year),
        (rf"\b(?P<count>[0-9]{{1,2}}|{'|'.join(_COUNTS)}) (?P<unit>day|week|month|year)s? ago\b", _ago),
        (r"\b(?P<which>this|last) (?P<unit>weekend|week|month|year)\b", _this_or_last),
        (rf"\b(?:last|on) (?P<weekday>{'|'.join(WEEKDAYS)})\b", _weekday),
        (r"\bday before yesterday\b|前天", _days_back(2)),
        (r"\byesterday\b|\blast night\b|昨天|昨晚", _days_back(1)),
        (r"\btoday\b|\bthis (?:morning|afternoon)\b|今天", _days_back(0)),
    )
]


def named_period(text: str, today: date) -> Period | None:
    lowered = text.lower()
    for pattern, days in _WORDINGS:
        if match := pattern.search(lowered):
            try:
                return Period(*days(match, today), match[0])
            except (ValueError, OverflowError):
                continue  # No such day, such as the 31st of June.
    return None
