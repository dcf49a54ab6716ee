"""Turns a date as the user put it into a day of their calendar."""

import re
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from heartkeep.text.words import MONTHS, NUMBERS, WEEKDAYS, fold

_NEAR_DAYS = {
    r"day after tomorrow|后天": 2,
    r"day before yesterday|前天": -2,
    r"tomm?orr?ow|tmrw?|明天": 1,
    r"yesterday|last night|昨天": -1,
    r"today|tonight|this (?:morning|afternoon|evening)|今天|今晚": 0,
}
_COUNTS = {"a": 1, "an": 1, "couple": 2, "few": 3} | {word: count for count, word in enumerate(NUMBERS, 1)}
_UNIT_DAYS = {"hour": 0, "day": 1, "week": 7, "fortnight": 14}
_PAST = re.compile(r"\b(?:past|last|ago|was|were|had)\b")
_DISTANCE = re.compile(rf"\b(\d{{1,3}}|{'|'.join(_COUNTS)})(?: of)? (hour|day|week|fortnight|month|year)s?\b")
_WEEKDAY = re.compile(rf"\b({'|'.join(day[:3] for day in WEEKDAYS)})(?:s|r|rs|day|sday|nesday|rsday|urday)?\b")
_MONTH = re.compile(rf"\b({'|'.join(f'{month}|{month[:3]}' for month in MONTHS)}|sept)\b")
_DAY = re.compile(r"\b(\d{1,2})(st|nd|rd|th)?\b")
_CLOCK = re.compile(r"\b(?:at )?\d{1,2}(?::\d\d)? ?[ap]m\b|\bat \d{1,2}(?::\d\d)?\b")
_YEAR = re.compile(r"\b(?:19|20|21)\d\d\b")
_ISO = re.compile(r"\b(\d{4})-(\d\d)-(\d\d)\b")
_SLASHED = re.compile(r"\b(\d{1,2})/(\d{1,2})\b")


def resolve_date(when: str, said_at: datetime, zone: str) -> date | None:
    """The day that is meant, or None if the words name none. It lies ahead unless they hold "past", "last" or "ago".

    A stretch gives a day by which it has mostly gone, such as Friday for "next week", so no check-in comes early.
    """
    now = said_at.astimezone(ZoneInfo(zone))
    when = _CLOCK.sub("", fold(when))
    way = -1 if _PAST.search(when) else 1
    try:
        return (
            _numeric(when, now.date(), way)
            or _on_calendar(when, now.date(), way)
            or _at_distance(when, now, way)
            or _by_name(when, now.date(), way)
        )
    except (ValueError, OverflowError):
        return None


def _numeric(when: str, today: date, way: int) -> date | None:
    if found := _ISO.search(when):
        return date(*map(int, found.groups()))
    if found := _SLASHED.search(when):
        month, day = sorted(map(int, found.groups()))
        if day > 12 or day == month:  # Otherwise 3/4 is March or April, depending on who wrote it.
            return _in_nearest_year(when, month, day, today, way)
    return None


def _on_calendar(when: str, today: date, way: int) -> date | None:
    day, month = _DAY.search(when), _MONTH.search(when)
    if day and month:
        number = [name[:3] for name in MONTHS].index(month[1][:3]) + 1
        return _in_nearest_year(when, number, int(day[1]), today, way)
    if day and day[2]:
        first = 1 if re.search("(?:next|last) month", when) else 0
        options = (today + relativedelta(months=way * step, day=int(day[1])) for step in range(first, 3))
        return next((on for on in options if on.day == int(day[1]) and (on - today).days * way >= 0), None)
    return None


def _in_nearest_year(when: str, month: int, day: int, today: date, way: int) -> date:
    if year := _YEAR.search(when):
        return date(int(year[0]), month, day)
    passed = (month, day) < (today.month, today.day) if way > 0 else (month, day) > (today.month, today.day)
    return date(today.year + way * passed, month, day)


def _at_distance(when: str, now: datetime, way: int) -> date | None:
    if not (found := _DISTANCE.search(when)):
        return None
    count, unit = way * (_COUNTS.get(found[1]) or int(found[1])), found[2]
    if unit == "hour":
        return (now + timedelta(hours=count)).date()
    start = _by_name(when.replace(found[0], ""), now.date(), way) or now.date()
    if unit in _UNIT_DAYS:
        return start + timedelta(days=count * _UNIT_DAYS[unit])
    return start + relativedelta(months=count * (12 if unit == "year" else 1))


def _by_name(when: str, today: date, way: int) -> date | None:
    for pattern, days in _NEAR_DAYS.items():
        if re.search(pattern, when):
            return today + timedelta(days=days)
    shift = 1 if "next" in when else -1 if "last" in when else 0
    monday = today + timedelta(days=7 * shift - today.weekday())
    if found := _WEEKDAY.search(when):
        weekday = [name[:3] for name in WEEKDAYS].index(found[1])
        if "week" in when:
            return monday + timedelta(days=weekday)
        gap = (weekday - today.weekday()) * way % 7
        return today + timedelta(days=way * (gap or (0 if "this" in when else 7)))
    if "weekend" in when:
        saturday = monday + timedelta(days=5)
        return saturday - timedelta(days=7) if way < 0 and saturday > today else saturday
    if "week" in when:
        friday = monday + timedelta(days=4)
        return min(friday, today) if way < 0 else max(friday, today)
    if "month" in when:
        last_day = today + relativedelta(months=shift, day=31)
        return min(last_day, today) if way < 0 else last_day
    return None
