"""Small tools for prose."""

import re
from datetime import date, datetime
from zoneinfo import ZoneInfo

from heartkeep.text.words import MONTHS, WEEKDAYS

_SENTENCE_END = re.compile(r"""[.!?…]["”’')]?\s+|[。！？]”?|\n\s*""")
_ABBREVIATION = re.compile(r"\b(?:dr|mr|mrs|ms|prof|st|vs|e\.g|i\.e)$", re.IGNORECASE)
_WORD = re.compile(r"[a-z0-9]{4,}|[\u3400-\u9fff]")


def split_sentences(text: str) -> tuple[list[str], str]:
    """The finished sentences, each with the space after it, and the unfinished rest."""
    finished, start = [], 0
    for end in _SENTENCE_END.finditer(text):
        if not (end[0][0] == "." and _ABBREVIATION.search(text, max(0, end.start() - 5), end.start())):
            finished.append(text[start : end.end()])
            start = end.end()
    return finished, text[start:]


def sentences(text: str) -> list[str]:
    """Pieces that join to `text`."""
    finished, rest = split_sentences(text)
    return [*finished, rest] if rest else finished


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
    wanted, parts = set(_WORD.findall(about.lower())), sentences(text)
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
