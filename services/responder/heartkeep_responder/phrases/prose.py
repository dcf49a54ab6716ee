"""Small tools for prose."""

import re
from datetime import date, datetime
from zoneinfo import ZoneInfo

from heartkeep.text.sentences import split_sentences
from heartkeep.text.words import MONTHS, WEEKDAYS

_WORD = re.compile(r"[a-z0-9]{4,}|[\u3400-\u9fff]")


def plain(text: str) -> str:
    """Lower case with no apostrophes, so that one pattern serves however a contraction is typed."""
    return " ".join(text.lower().replace("'", "").replace("’", "").split())


def clip(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    head = text[:limit]
    return (head.rpartition(" ")[0] if " " in head[limit // 2 :] else head).rstrip(",;: ") + "…"


def excerpt(text: str, about: str, limit: int) -> str:
    """`text` if it is short, else the part that starts at the sentence most like `about`."""
    if len(text) <= limit:
        return text.strip()
    wanted, parts = set(_WORD.findall(about.lower())), split_sentences(text)
    best = max(range(len(parts)), key=lambda index: len(wanted.intersection(_WORD.findall(parts[index].lower()))))
    return ("…" if best else "") + clip("".join(parts[best:]).strip(), limit)


def day_of(moment: datetime, now: datetime, zone: str) -> str:
    """As in "you said that …": "earlier today", "yesterday" or "on 3 May", in the user's zone."""
    then, today = moment.astimezone(ZoneInfo(zone)).date(), now.astimezone(ZoneInfo(zone)).date()
    if near := {0: "earlier today", 1: "yesterday"}.get((today - then).days):
        return near
    year = f" {then.year}" if then.year != today.year else ""
    return f"on {then.day} {MONTHS[then.month - 1].title()}{year}"


def calendar_day(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()].title()} {day.day} {MONTHS[day.month - 1].title()}"
