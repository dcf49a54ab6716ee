"""The larger requests that the gateway makes of the other services during a turn."""

from datetime import datetime

from heartkeep.contracts.base import Contract
from heartkeep.contracts.briefing import Known
from heartkeep.contracts.cards import Card, Forgetting, Recalled
from heartkeep.contracts.characters import Character
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.context import Learning
from heartkeep.contracts.cues import Boundaries, Cues
from heartkeep.contracts.own_reply import Handover, Terms
from heartkeep.contracts.passthrough import Failure, Outcome, Passthrough
from heartkeep.contracts.plan import Plan
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.risk import Resource, RiskState
from heartkeep.contracts.turn import Turn
from heartkeep.contracts.users import Ablation, Exchange, SafetyPlan, UserSettings
from heartkeep.contracts.vocabulary import BUILTIN, Goal
from heartkeep.contracts.watch import RiskRecord


class PlanRequest(Contract):
    perceived: Perceived
    at: datetime
    risk: RiskState = RiskState()
    learning: Learning = Learning()
    ablation: Ablation = Ablation()
    session_is_new: bool = False
    character: Character | None = None


class PrivateMessage(Contract):
    turn_id: str
    text: str
    at: datetime
    perceived: Perceived


class RecallRequest(Contract):
    user_id: str
    message: str
    perceived: Perceived
    at: datetime
    session_id: str
    goal: Goal = "default"
    offer_advice: bool = False
    companion_valence: float = 0.0
    timezone: str = "UTC"
    mar: bool = True
    has_subjects_to_leave: bool = False
    wants_evidence: bool = False
    """For an app's model. Heartkeep's own always gets it."""
    private_talk: list[PrivateMessage] = []
    """What came before this message, oldest first. Memory keeps nothing of it."""
    llm: LlmConfig = LlmConfig()

    @property
    def is_for_a_model(self) -> bool:
        return self.wants_evidence or self.llm.model is not None


class ForgetRequest(Contract):
    user_id: str
    key: str
    """The same for each try of one message."""
    turn_id: str
    session_id: str
    at: datetime
    cues: Cues
    language: str = "en"


class ReplyRequest(Contract):
    message: str
    perceived: Perceived
    plan: Plan
    at: datetime
    recalled: Recalled = Recalled()
    forgetting: Forgetting | None = None
    working: list[Exchange] = []
    known: Known | None = None
    """Loaded only for a chat model."""
    boundaries: Boundaries = Boundaries()
    settings: UserSettings = UserSettings()
    safety_plan: SafetyPlan = SafetyPlan()
    remembers: bool = True
    """False in a private turn, with memory off, or with memory down: the reply must not promise to remember."""
    persona: str | None = None
    """A chat client's system prompt."""
    passthrough: Passthrough | None = None
    llm: LlmConfig = LlmConfig()


class Reply(Contract):
    text: str
    generator: str = BUILTIN
    memories_used: list[Card] = []
    resources: list[Resource] = []
    degraded: list[str] = []
    outcome: Outcome = Outcome()
    failure: Failure | None = None


class ReplyEvent(Contract):
    """A checked piece of the reply, or, last of all, the whole of it. The pieces join to `reply.text`, unless the
    model failed midway."""

    token: str | None = None
    reply: Reply | None = None


class HandedOver(Contract):
    handover: Handover
    terms: Terms
    reply: Reply
    """What the turn is stored with: no text, unless code has written it."""


class AwaitedReply(Contract):
    """A turn that was handed over, as far as it is still known."""

    space: str
    session_id: str
    at: datetime
    terms: Terms
    message: str = ""
    response: str = ""
    cards: list[Card] = []


class ReviewRequest(Contract):
    text: str
    message: str
    terms: Terms
    cards: list[Card]
    known: Known
    settings: UserSettings
    safety_plan: SafetyPlan


class Reviewed(Contract):
    response: str
    problems: list[str]
    follows_guidance: bool
    echoed: list[Card]


class Compared(Contract):
    """How a message's facts relate to the stored ones."""

    relations: list[tuple[str, str, dict[str, float]]] = []
    """A later fact, an earlier one, and the probability of each relation."""
    card_ids: list[str] = []


class TurnRecord(Contract):
    user_id: str
    message: str
    at: datetime
    perceived: Perceived
    plan: Plan
    turn: Turn
    """Memory fills in `stored`, `memories_saved`, `state.turn` and `state.memory`."""
    request_id: str | None = None
    thread_key: str | None = None
    parent_key: str | None = None
    forgetting: Forgetting | None = None
    risk: RiskRecord | None = None
    terms: Terms | None = None
    """Set if an app is to write the reply."""
    compared: Compared | None = None
    """Without it, the commit compares."""
    private: bool = False
    """Store nothing but `risk`."""
    demo: bool = False
    """A throwaway user, whose turns teach and count for no one else."""
    llm: LlmConfig = LlmConfig()


class Committed(Contract):
    turn: Turn
    events_delayed: bool = False
    """Redis is down, so they wait in the outbox."""
