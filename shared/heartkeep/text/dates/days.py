"""The day that a date means. The words are known to be a date, so its parts may stand in any order."""

import re
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from heartkeep.text.dates import grammar
from heartkeep.text.dates.grammar import Way, forms, matches
from heartkeep.text.dates.languages import in_english
from heartkeep.text.words import fold

_PAST = re.compile(r"\b(?:past|last|ago|was|were|had)\b")
_CLOCK = re.compile(r"\b(?:at )?\d{1,2}(?::\d\d)? ?[ap]m\b|\bat \d{1,2}(?::\d\d)?\b")
_IN_FIGURES = forms(grammar.ISO_DATE, grammar.DOTTED_DATE)
_WEEKDAYS = forms(grammar.WEEKDAY, grammar.SHORT_WEEKDAY)
_SLASHED, _YEAR, _MONTH, _DAY, _DISTANCE = forms(
    grammar.DAY_SLASH_MONTH, grammar.YEAR, grammar.MONTH, grammar.DAY, grammar.DISTANCE
)


def resolve_date(when: str, said_at: datetime, zone: str, *, past: bool = False) -> date | None:
    """The day that is meant, or None if the words name none. It lies ahead unless it is `past`, or they say so.

    A stretch gives a day by which it has mostly gone, such as Friday for "next week", so no check-in comes early.
    """
    now = said_at.astimezone(ZoneInfo(zone))
    when = _CLOCK.sub("", in_english(fold(when)))
    way: Way = -1 if past or _PAST.search(when) else 1
    try:
        return (
            _in_figures(when, now.date(), way)
            or _on_calendar(when, now.date(), way)
            or _at_distance(when, now, way)
            or _by_name(when, now.date(), way)
        )
    except (ValueError, OverflowError):
        return None


def _in_figures(when: str, today: date, way: Way) -> date | None:
    if found := next(matches(_IN_FIGURES, when), None):
        return date(int(found["year"]), int(found["month"]), int(found["day"]))
    if found := _SLASHED.search(when):
        month, day = sorted(map(int, found.groups()))
        if day > 12 or day == month:  # Otherwise 3/4 is March or April, depending on who wrote it.
            return grammar.nearest_date(_year_in(when), month, day, today, way)
    return None


def _on_calendar(when: str, today: date, way: Way) -> date | None:
    if not (found := _DAY.search(when)):
        return None
    day = int(found["day"])
    if month := _MONTH.search(when):
        return grammar.nearest_date(_year_in(when), grammar.month_number(month["month"]), day, today, way)
    if found["ordinal"]:
        first = 1 if re.search("(?:next|last) month", when) else 0
        options = (today + relativedelta(months=way * step, day=day) for step in range(first, 3))
        return next((on for on in options if on.day == day and (on - today).days * way >= 0), None)
    return None


def _year_in(when: str) -> str | None:
    found = _YEAR.search(when)
    return found["year"] if found else None


def _at_distance(when: str, now: datetime, way: Way) -> date | None:
    if not (found := _DISTANCE.search(when)):
        return None
    distance = grammar.distance(found) * way
    if found["unit"] == "hour":
        return (now + distance).date()
    return (_by_name(when.replace(found[0], ""), now.date(), way) or now.date()) + distance


def _by_name(when: str, today: date, way: Way) -> date | None:
    for pattern, days in (grammar.DAYS_TO_COME | grammar.DAYS_SO_FAR).items():
        if re.search(pattern, when):
            return today + timedelta(days=days)
    shift = 1 if "next" in when else -1 if "last" in when else 0
    monday = grammar.monday_of(today) + timedelta(weeks=shift)
    if found := next(matches(_WEEKDAYS, when), None):
        weekday = grammar.weekday_number(found["weekday"])
        if "week" in when:
            return monday + timedelta(days=weekday)
        is_today = "this" in when and weekday == today.weekday()
        return today if is_today else grammar.nearest_weekday(weekday, today, way)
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
