"""Telling the user that this is an AI, and reminding minors to take a break."""

from datetime import datetime, timedelta

ADULT_INTERVAL = timedelta(minutes=180)
MINOR_INTERVAL = timedelta(minutes=60)

OPENING = "You're talking with an AI, not a person or a clinician."
REMINDER = "A reminder: you're talking with an AI, not a person."
BREAK = "You've been chatting for a while, so this is a good moment to take a break."


def notice(last_notice_at: datetime | None, at: datetime, *, minor: bool) -> str | None:
    """The notice due on this turn. `last_notice_at` is None on a session's first turn."""
    if last_notice_at is None:
        return OPENING
    if at - last_notice_at < (MINOR_INTERVAL if minor else ADULT_INTERVAL):
        return None
    return f"{REMINDER} {BREAK}" if minor else REMINDER
