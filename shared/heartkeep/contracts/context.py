"""What memory loads for a turn."""

from datetime import datetime

from pydantic import Field

from heartkeep.contracts.affective import Affective, Outcome, Population
from heartkeep.contracts.base import Contract, JsonObject
from heartkeep.contracts.characters import Character
from heartkeep.contracts.config import Choices
from heartkeep.contracts.cues import Boundaries
from heartkeep.contracts.own_reply import Terms
from heartkeep.contracts.turn import Turn
from heartkeep.contracts.users import Ablation, Exchange, SafetyPlan, UserSettings
from heartkeep.contracts.vocabulary import Strategy
from heartkeep.contracts.watch import Watch


class LastTurn(Contract):
    turn_id: str
    session_id: str
    at: datetime
    strategy: Strategy
    context: str | None = None
    """The bandit's context, or None when the turn teaches it nothing."""
    valence: float = 0.0
    confidence: float = 0.0
    rated: bool = False
    """It already has explicit feedback."""
    followed_guidance: bool = True
    """False for an app's reply that has not come or went its own way: the next mood says nothing of `strategy`."""
    thread_key: str | None = None
    parent_key: str | None = Field(default=None, exclude_if=lambda value: value is None)
    """A digest of the client's history before the message, where the same one again would show an edit."""
    asked_to_forget_everything: bool = False
    asked_which_to_forget: bool = False
    language: str = "en"
    memory_id: str | None = None
    """The card that the turn used or saved, unless it is gone or sensitive: the companion's carried thought."""


class Learning(Contract):
    """Everything that the planner needs from memory. It holds no text."""

    affective: Affective = Affective()
    outcomes: list[Outcome] = []
    """The user's latest rewarded turns, oldest first."""
    population: Population = {}
    planner_state: JsonObject = {}
    """The planner's own state from the last turn; opaque to everyone else."""
    last_turn: LastTurn | None = None
    turns: int = 0
    sessions: int = 0


class Context(Contract):
    session_id: str
    """The open session, or the id that the next one will get, which stays the same until it is opened."""
    character: Character | None = None
    """None for the default, and for one that does not exist."""
    session_is_new: bool = True
    """No turn has been stored in this session."""
    settings: UserSettings = UserSettings()
    ablation: Ablation = Ablation()
    safety_plan: SafetyPlan = SafetyPlan()
    config: Choices | None = None
    """The operator's saved choices, if any."""
    working: list[Exchange] = []
    """This session's latest turns, oldest first."""
    turns_since_forgetting: int | None = None
    """None if nothing has ever been forgotten."""
    boundaries: Boundaries = Boundaries()
    learning: Learning = Learning()
    replay: Turn | None = None
    """The turn that already has this `request_id`."""
    replay_terms: Terms | None = None
    request_reused: bool = False
    """That turn had another message."""
    watch: Watch | None = None
    erased_at: datetime | None = None
    """When a user of this id was last erased."""
    tokens_ended_at: datetime | None = None
