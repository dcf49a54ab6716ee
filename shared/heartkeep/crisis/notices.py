"""Telling the user that this is an AI, and reminding minors to take a break."""

from datetime import datetime, timedelta
from typing import NamedTuple

ADULT_INTERVAL = timedelta(minutes=180)
MINOR_INTERVAL = timedelta(minutes=60)


class _Words(NamedTuple):
    opening: str
    reminder: str
    pause: str


_WORDS = {
    "en": _Words(
        "You're talking with an AI, not a person or a clinician.",
        "A reminder: you're talking with an AI, not a person.",
        "You've been chatting for a while, so this is a good moment to take a break.",
    ),
    "zh": _Words(
        "你正在和 AI 对话，不是真人，也不是医生。",
        "提醒一下：你正在和 AI 对话，不是真人。",
        "你已经聊了一阵子，现在适合休息一下。",
    ),
    "es": _Words(
        "Estás hablando con una IA, no con una persona ni con un profesional sanitario.",
        "Un recordatorio: estás hablando con una IA, no con una persona.",
        "Llevas un rato conversando, así que es buen momento para un descanso.",
    ),
    "de": _Words(
        "Du sprichst mit einer KI, nicht mit einem Menschen oder einer Fachkraft.",
        "Zur Erinnerung: Du sprichst mit einer KI, nicht mit einem Menschen.",
        "Du schreibst schon eine Weile, jetzt ist ein guter Moment für eine Pause.",
    ),
    "fr": _Words(
        "Tu parles avec une IA, pas avec une personne ni un soignant.",
        "Petit rappel : tu parles avec une IA, pas avec une personne.",
        "Tu discutes depuis un moment, c'est l'occasion de faire une pause.",
    ),
}


def notice(last_notice_at: datetime | None, at: datetime, *, minor: bool, language: str = "en") -> str | None:
    """The notice due on this turn. `last_notice_at` is None on a session's first turn."""
    words = _WORDS.get(language, _WORDS["en"])
    if last_notice_at is None:
        return words.opening
    if at - last_notice_at < (MINOR_INTERVAL if minor else ADULT_INTERVAL):
        return None
    return f"{words.reminder} {words.pause}" if minor else words.reminder
