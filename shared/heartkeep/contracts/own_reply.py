"""A turn whose reply an app writes: what the app is handed, and what its reply is held to."""

from pydantic import ConfigDict, Field, StrictBool

from heartkeep.contracts.base import MAX_MESSAGE_CHARACTERS, Contract, Text, UserId
from heartkeep.contracts.config import ChatMessage
from heartkeep.contracts.risk import RiskState
from heartkeep.contracts.turn import TurnOutcome

APP = "app"
"""The `generator` of such a turn."""


class Terms(Contract):
    """What one turn's reply must do and must not. It is kept until the reply comes, so it holds no user's words."""

    language: str = "en"
    risk: RiskState | None = None
    """Set where the protocol leads the reply."""
    is_fixed: bool = False
    """Code has written the whole reply."""
    value_ids: list[str] = []
    """The cards whose exact values it must carry."""
    shows_plan: bool = False
    says_it_is_an_ai: bool = False
    is_farewell: bool = False
    remembers: bool = True
    no_questions: bool = False
    no_advice: bool = False
    only_listens: bool = False
    """Advice would not follow the guidance, though they have not declined it."""
    is_on_a_left_subject: bool = False
    may_name_the_lost: bool = False


class Handover(Contract):
    context: str = ""
    """The briefing, the date, and this turn's evidence and guidance, as one block for the app's own prompt."""
    messages: list[ChatMessage] = []
    """The whole prompt, in OpenAI's form."""
    required_reply: str | None = None
    """The words to send in place of the app's."""
    must_include: list[str] = []
    """What the reply must carry, letter for letter."""


class PreparedTurn(Handover, TurnOutcome):
    """A turn that is whole but for its reply."""


class OwnReply(Contract):
    model_config = ConfigDict(extra="forbid")

    user_id: UserId | None = Field(default=None, examples=["demo"])
    text: Text = Field(max_length=MAX_MESSAGE_CHARACTERS, examples=["That sounds like a long day."])
    guided: StrictBool = False
    """Its writer was given the turn's `context` or `messages`. Only then can the reply teach what helps."""


class CheckedReply(Contract):
    response: str
    changed: bool = False
    problems: list[str] = []
    stored: bool = False
