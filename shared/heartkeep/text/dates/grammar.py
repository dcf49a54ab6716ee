"""The forms that a date takes in lower-case text, and the calendar arithmetic behind them."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Literal

from dateutil.relativedelta import relativedelta

from heartkeep.text.words import MONTHS, NUMBERS, WEEKDAYS

Way = Literal[-1, 1]
"""Whether a date that could lie on either side of today is behind or ahead."""

_COUNTS = {"a": 1, "an": 1, "couple": 2, "few": 3} | {word: count for count, word in enumerate(NUMBERS, 1)}
_UNITS = {
    "hour": relativedelta(hours=1),
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "fortnight": relativedelta(weeks=2),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
}
_SHORT_MONTHS = [month[:3] for month in MONTHS]
_SHORT_WEEKDAYS = [weekday[:3] for weekday in WEEKDAYS]

YEAR = r"(?P<year>(?:19|20|21)[0-9]{2})\b"
MONTH = rf"(?P<month>{'|'.join([*MONTHS, *_SHORT_MONTHS])}|sept)\b\.?"
DAY = r"(?P<day>[0-9]{1,2})(?P<ordinal>st|nd|rd|th)?\b"
WEEKDAY = rf"(?P<weekday>{'|'.join(WEEKDAYS)})\b"
SHORT_WEEKDAY = rf"(?P<weekday>{'|'.join(_SHORT_WEEKDAYS)})(?:s|r|rs)?\b"
DISTANCE = rf"(?P<count>[0-9]{{1,3}}|{'|'.join(_COUNTS)})(?: of)? (?P<unit>{'|'.join(_UNITS)})s?\b"

ISO_DATE = rf"{YEAR}-(?P<month>[0-9]{{2}})-(?P<day>[0-9]{{2}})\b"
DOTTED_DATE = rf"(?P<day>[0-9]{{1,2}})\.(?P<month>[0-9]{{1,2}})\.{YEAR}"
DAY_SLASH_MONTH = r"(?P<day>[0-9]{1,2})/(?P<month>[0-9]{1,2})\b"
MONTH_SLASH_DAY = r"(?P<month>[0-9]{1,2})/(?P<day>[0-9]{1,2})\b"

DAYS_TO_COME = {
    r"\bday after tomorrow\b|后天": 2,
    r"\b(?:tomm?orr?ow|tmrw?)s?\b|明天": 1,
    r"\b(?:tonight|this evening)s?\b|今晚": 0,
}
DAYS_SO_FAR = {
    r"\bday before yesterday\b|前天": -2,
    r"\b(?:yesterday|last night)s?\b|昨天|昨晚": -1,
    r"\b(?:today|this morning|this afternoon)s?\b|今天": 0,
}


def forms(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(rf"\b{pattern}") for pattern in patterns]


def matches(patterns: list[re.Pattern[str]], text: str) -> Iterator[re.Match[str]]:
    """The first match of each pattern that has one."""
    return filter(None, (pattern.search(text) for pattern in patterns))


def month_number(month: str) -> int:
    return int(month) if month.isdigit() else _SHORT_MONTHS.index(month[:3]) + 1


def weekday_number(weekday: str) -> int:
    return _SHORT_WEEKDAYS.index(weekday[:3])


def distance(found: re.Match[str]) -> relativedelta:
    """Of a match of `DISTANCE`."""
    return _UNITS[found["unit"]] * (_COUNTS.get(found["count"]) or int(found["count"]))


def nearest_date(year: str | None, month: int, day: int, today: date, way: Way) -> date:
    """Without a year, the nearest such date on that side of today. `ValueError` if there is no such day."""
    if year:
        return date(int(year), month, day)
    passed = (month, day) < (today.month, today.day) if way > 0 else (month, day) > (today.month, today.day)
    return date(today.year + way * passed, month, day)


def nearest_weekday(weekday: int, today: date, way: Way) -> date:
    """Never today itself."""
    return today + timedelta(days=way * ((weekday - today.weekday()) * way % 7 or 7))


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())
