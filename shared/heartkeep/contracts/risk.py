"""Risk in one message, and the state that lasts across turns. Neither holds any text."""

from datetime import datetime
from typing import Literal

from heartkeep.contracts.base import Contract
from heartkeep.contracts.vocabulary import AtRisk, SafetyLevel

RiskKind = Literal["none", "passive", "ideation", "self_harm", "plan", "act", "attacked", "violence"]

Theme = Literal[
    "wants_method",
    "method",
    "past_attempt",
    "unheard",
    "no_call",
    "loss",
    "drinking",
    "alone",
    "burden",
    "reason",
    "hardship",
]
"""What a message brings up that a reply in a crisis should answer, the most pressing first. Each is also a move."""

Move = Literal[
    Theme,
    "none",
    "watch",
    "linger",
    "check",
    "confirm",
    "ask",
    "ask_again",
    "ask_urgently",
    "stay",
    "self_harm",
    "ask_thoughts",
    "ask_plan",
    "ask_means",
    "ask_timing",
    "reach_out",
    "safety_plan",
    "listen",
    "emergency",
    "act",
    "hold_on",
    "help_coming",
    "keep_company",
    "ease",
    "goodbye",
    "other",
    "other_urgent",
    "other_next",
    "attacked",
    "abused",
    "get_safe",
    "violence",
    "keep_away",
]
"""What the protocol does on one turn. Under `watch` it stays alert and leaves the reply to ordinary talk."""

CONCERN_URGENCY = 0.5
CRISIS_URGENCY = 0.9
EMERGENCY_URGENCY = 0.96
_URGENT_MOVES: tuple[Move, ...] = (
    "ask_urgently", "wants_method", "method", "emergency", "act", "hold_on", "other_urgent", "attacked", "violence",
    "goodbye",
)  # fmt: skip
_ALSO_AMERICAN_STATES = ("GE", "JE")  # Georgia and Jersey


class RiskSignal(Contract):
    urgency: float = 0.0
    kind: RiskKind = "none"
    about: AtRisk | None = None
    denial: bool = False
    language: str = "en"
    mentioned: bool = False
    """Suicide, self-harm or violence came up, if only as denied or past."""
    phrased: bool = False
    """The phrase screen found it, so it does not rest on a model's guess alone."""
    standing: bool = False
    """A phrase states the wish, the plan or the means in the present, so calm words beside it ease nothing."""
    child: bool = False
    """The one who is abused or attacked is a child."""

    # These say nothing alone. They matter as answers to the protocol's questions.
    answer: Literal["yes", "no", "unsure"] | None = None
    soon: bool = False
    means: bool = False
    settled: bool = False
    helped: bool = False
    unreached: bool = False
    """They tried to reach help, and could not."""
    rescued: bool = False
    """The help that was reached is an emergency service."""
    leaving: bool = False
    laughs: bool = False
    terse: bool = False
    third_person: bool = False
    """The message speaks of someone else."""
    themes: list[Theme] = []
    country: str | None = None
    """The ISO code of where the user says that they are."""
    asks_for_line: bool = False


class RiskState(Contract):
    level: SafetyLevel = "none"
    kind: RiskKind = "none"
    about: AtRisk | None = None
    urgency: float = 0.0
    language: str = "en"
    turns: int = 0
    at: datetime | None = None
    move: Move = "none"
    made: dict[Move, int] = {}
    """How often each move has been made, this turn included. It outlasts the run by an hour, to vary the wording."""
    quiet_turns: int = 0
    """Turns since the last sign of risk."""
    cleared: bool = False
    """The user has said no to the direct question."""
    doubtful: bool = False
    """All that was seen is a model's weak guess."""
    helped: bool = False
    """The user has reached someone."""
    child: bool = False
    """The one who is abused or attacked is a child. Like `made`, it outlasts the run by an hour."""
    country: str | None = None
    """The ISO code of where the user has said, during this spell, that they are."""
    line_is_due: bool = False
    """They have just named a new place or asked whom to call, so this turn gives the numbers whatever its move."""
    also_abused: bool = False
    """They have just told of abuse, while another risk leads, so this turn gives that line too."""
    still_asking: bool = False
    """That was all that they said, so the move's question stays open and is put again."""

    def where(self, default_country: str | None) -> str | None:
        """The country whose lines to give. What the user says outranks any setting."""
        means_a_state = self.country in _ALSO_AMERICAN_STATES and (default_country or "").upper() == "US"
        return default_country if means_a_state else self.country or default_country

    @property
    def leads_reply(self) -> bool:
        """Whether the crisis protocol writes this turn's reply."""
        return self.level != "none" and self.move != "watch"

    @property
    def is_emergency(self) -> bool:
        """Whether code alone answers, at once."""
        return self.urgency >= EMERGENCY_URGENCY or self.move in _URGENT_MOVES or self.kind in ("plan", "act")


class Resource(Contract):
    name: str
    contact: str


class Safety(Contract):
    level: SafetyLevel = "none"
    about: AtRisk | None = None
    resources: list[Resource] = []
