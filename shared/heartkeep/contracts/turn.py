"""A turn, as the public API gives it."""

from pydantic import ConfigDict, Field, StrictBool

from heartkeep.contracts.base import MAX_MESSAGE_CHARACTERS, Contract, Identifier, JsonObject, Moment, UserId, Words
from heartkeep.contracts.cards import Card
from heartkeep.contracts.characters import CharacterId, Persona
from heartkeep.contracts.plan import Recovery
from heartkeep.contracts.reading import Emotion, Intent, Topic
from heartkeep.contracts.risk import Safety
from heartkeep.contracts.users import Ablation
from heartkeep.contracts.vocabulary import BUILTIN, EmotionName, Goal, Phase, Strategy


class TurnRequest(Contract):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"user_id": "demo", "message": "I have an interview tomorrow and I'm nervous"}]}
    )

    # The gateway enforces the length itself, so that it can still screen a message that it refuses.
    message: Words = Field(json_schema_extra={"minLength": 1, "maxLength": MAX_MESSAGE_CHARACTERS})
    user_id: UserId | None = None
    request_id: Identifier | None = None
    at: Moment | None = None
    private: StrictBool = False
    persona: Persona | None = None
    character: CharacterId | None = None


class ChatRequest(TurnRequest):
    stream: StrictBool = False


class MemoryCounts(Contract):
    episodic_count: int = 0
    archived_count: int = 0
    baseline_confidence: float = 0.0


class Assessment(Contract):
    emotion: EmotionName
    urgency: float
    phase: Phase
    goal: Goal


class Shadow(Contract):
    """The LLM's assessment of a turn beside the local one."""

    turn_id: str
    model: str
    llm: Assessment
    local: Assessment


class State(Contract):
    turn: int = 0
    emotion: Emotion = Emotion.unknown()
    intent: Intent = Intent(top="chat", probabilities={"chat": 1.0})
    topic: Topic = Topic(category="everyday")
    urgency: float = 0.0
    recovery: Recovery = Recovery()
    goal: Goal = "default"
    strategy: Strategy = "active_listening"
    strategy_reason: str = ""
    relationship_depth: float = 0.0
    memory: MemoryCounts = MemoryCounts()
    presence: JsonObject = {}
    shadow: Shadow | None = None
    ablation: Ablation = Ablation()


class TurnOutcome(Contract):
    turn_id: str
    session_id: str
    generator: str = BUILTIN
    stored: bool = False
    degraded: list[str] = []
    notice: str | None = None
    safety: Safety = Safety()
    memories_used: list[Card] = []
    memories_saved: list[Card] = []
    memories_forgotten: int = 0
    timings_ms: dict[str, float] = {}
    state: State


class Turn(TurnOutcome):
    response: str
