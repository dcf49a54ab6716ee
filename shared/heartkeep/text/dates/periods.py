"""The past days that a message names: "on 3 May", "last week". Most of it is no date, so only whole forms count."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from heartkeep.text.dates import grammar
from heartkeep.text.dates.grammar import DAY, MONTH, YEAR

_HALF_IN_DAYS = {"hour": 0, "day": 0, "week": 3, "fortnight": 3, "month": 15, "year": 182}


@dataclass(frozen=True)
class Period:
    first: date
    last: date
    wording: str
    """In lower case."""


Days = tuple[date, date]


def _calendar_date(match: re.Match[str], today: date) -> Days:
    named = match.groupdict()
    first = grammar.nearest_date(
        named.get("year"), grammar.month_number(named["month"]), int(named.get("day") or 1), today, -1
    )
    return first, first if named.get("day") else first + relativedelta(day=31)


def _year(match: re.Match[str], _today: date) -> Days:
    return date(int(match["year"]), 1, 1), date(int(match["year"]), 12, 31)


def _ago(match: re.Match[str], today: date) -> Days:
    middle = today if match["unit"] == "hour" else today - grammar.distance(match)
    is_vague = match["count"] in ("a", "couple", "few") and match["unit"] != "hour"
    slack = timedelta(_HALF_IN_DAYS[match["unit"]] + is_vague)
    return middle - slack, middle + slack


def _this_or_last(match: re.Match[str], today: date) -> Days:
    def start(day: date) -> date:
        starts = {"month": day.replace(day=1), "year": day.replace(month=1, day=1)}
        return starts.get(match["unit"], grammar.monday_of(day))

    if match["which"] == "this":
        return start(today), today
    last = start(today) - timedelta(1)
    return (last - timedelta(1) if match["unit"] == "weekend" else start(last)), last


def _weekday(match: re.Match[str], today: date) -> Days:
    day = grammar.nearest_weekday(grammar.weekday_number(match["weekday"]), today, -1)
    return day, day


def _from_today(days: int) -> Callable[[re.Match[str], date], Days]:
    return lambda _match, today: (today + timedelta(days), today + timedelta(days))


# The most exact wording first.
_WORDINGS = [
    (re.compile(pattern), days)
    for pattern, days in (
        (rf"\b{grammar.ISO_DATE}", _calendar_date),
        (rf"\b{grammar.DOTTED_DATE}", _calendar_date),
        (rf"\b{grammar.DAY_SLASH_MONTH}/{YEAR}", _calendar_date),
        (rf"\b{grammar.MONTH_SLASH_DAY}/{YEAR}", _calendar_date),
        (rf"\b{DAY} (?:of )?{MONTH}(?:,? ?{YEAR})?", _calendar_date),
        (rf"\b{MONTH} (?:the )?{DAY}(?:,? ?{YEAR})?", _calendar_date),
        (rf"\b{MONTH},? (?:of )?{YEAR}", _calendar_date),
        (rf"\b(?:in|during|last|since|of|early|late|mid)[ -]{MONTH}", _calendar_date),
        (rf"\b(?:in|during|of) {YEAR}", _year),
        (rf"\b{grammar.DISTANCE} ago\b", _ago),
        (r"\b(?P<which>this|last) (?P<unit>weekend|week|month|year)\b", _this_or_last),
        (rf"\b(?:last|on) {grammar.WEEKDAY}", _weekday),
        *((pattern, _from_today(days)) for pattern, days in grammar.DAYS_SO_FAR.items()),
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
