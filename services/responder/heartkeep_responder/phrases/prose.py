"""Small tools for prose."""

import re
import unicodedata
from datetime import date, datetime
from zoneinfo import ZoneInfo

from heartkeep.text.sentences import split_sentences
from heartkeep_responder.phrases.phrasebook import Voice

NO_BRACKETS = str.maketrans("<>＜＞﹤﹥", "‹›‹›‹›")
_WORD = re.compile(r"[a-z0-9]{4,}|[\u3400-\u9fff]")


def inert(text: str) -> str:
    """On one line, with nothing that could close a block of a prompt."""
    return " ".join(unicodedata.normalize("NFC", text).translate(NO_BRACKETS).split())


def short_date(day: date, today: date, weekday: bool = False) -> str:
    """For a model, in as few tokens as will do."""
    return f"{day:%A} " * weekday + f"{day.day} {day:%b}" + f" {day.year}" * (day.year != today.year)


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


def day_of(moment: datetime, now: datetime, zone: str, voice: Voice) -> str:
    """As in "you said that …": "earlier today", "yesterday" or "on 3 May", in the user's zone."""
    then, today = moment.astimezone(ZoneInfo(zone)).date(), now.astimezone(ZoneInfo(zone)).date()
    form = {0: "today", 1: "yesterday"}.get((today - then).days, "this_year" if then.year == today.year else "earlier")
    return date_words(then, form, voice)


def date_words(day: date, form: str, voice: Voice) -> str:
    month, weekday = voice.word("dates.months", day.month - 1), voice.word("dates.weekdays", day.weekday())
    number = voice.word("dates.first") if day.day == 1 else day.day
    return voice.word(f"dates.{form}", day=number, month=month, weekday=weekday, year=day.year)
