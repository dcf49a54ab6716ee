"""What a chat model is told of a person: as memory gathers it, and as the policy lets it be rendered."""

from datetime import datetime

from heartkeep.contracts.base import Contract
from heartkeep.contracts.cards import Card
from heartkeep.contracts.users import Exchange


class KnownCard(Contract):
    card: Card
    attribute: str | None = None
    has_helped: bool = False
    """A low period of theirs ended after it was brought up."""


class Known(Contract):
    at: datetime
    """The start of the session, if it is for one. Cards are as they stood then, unless forgotten or corrected since."""
    timezone: str = "UTC"
    cards: list[KnownCard] = []
    """Newest first. None is highly sensitive, or on a subject to leave alone."""
    subjects_to_leave: list[str] = []
    lost: list[str] = []
    """Those who have died or left, even where the card that says so is withheld. For code, and never for a prompt."""
    opener: str | None = None
    session: list[Exchange] = []
    """Oldest first."""
    told_in_session: list[KnownCard] = []
    """For a session that may be too long to show whole."""


class BriefingLine(Contract):
    text: str
    memory_ids: list[str]
    words: str | None = None
    """The text of its card, to start a correction from. None for a line that sums up several."""
    may_raise: bool = True
    """False for what the model is to know, but not to bring up."""


class BriefingSection(Contract):
    name: str
    lines: list[BriefingLine]


class Briefing(Contract):
    text: str = ""
    sections: list[BriefingSection] = []
