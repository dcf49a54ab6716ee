"""What the companion says first: session openers and check-ins."""

from datetime import datetime

from pydantic import ConfigDict, Field

from heartkeep.contracts.base import Contract
from heartkeep.contracts.cards import Candidate, Card
from heartkeep.contracts.cues import Boundaries
from heartkeep.contracts.users import UserSettings
from heartkeep.contracts.vocabulary import Feeling


class Threads(Contract):
    """What was still open for a user at one moment, ignoring anything later."""

    at: datetime
    settings: UserSettings = UserSettings()
    candidates: list[Candidate] = []
    """Current, unresolved cards that could be followed up, sensitive ones included: the policy decides."""
    boundaries: Boundaries = Boundaries()
    language: str = "en"
    """That of their latest turn."""
    last_seen_at: datetime | None = None
    closing_feeling: Feeling | None = None
    last_session_sensitive: bool = False
    check_ins_sent_at: list[datetime] = []


class Opener(Contract):
    text: str
    memories_used: list[Card] = []


class OpenedSession(Contract):
    session_id: str
    opening_message: str
    notice: str | None
    memories_used: list[Card] = []


class CheckInDecision(Contract):
    # `copy` is a method of every pydantic model, so the field has it as an alias.
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    should_send: bool
    type: str | None = None
    wording: str | None = Field(default=None, validation_alias="copy", serialization_alias="copy")
    blocked_by: str | None = None


class CheckInTerms(Contract):
    """What the scheduler needs of the policy, to pass over the users who cannot be due."""

    version: str
    """It changes whenever the policy does."""
    least_days_away: float


class CheckIn(CheckInDecision):
    checkin_id: str
    user_id: str
    at: datetime
