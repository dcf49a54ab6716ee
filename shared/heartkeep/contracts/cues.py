"""What a message asks of memory, the facts and the situation that it tells of, and its verdict on the last reply."""

from typing import Literal

from heartkeep.contracts.base import Contract
from heartkeep.contracts.vocabulary import CardType

SELF = "user"

FactKind = Literal[
    "me", "home", "work", "health", "money", "person", "loss", "like", "helps", "goal", "worry", "plan", "past", "keep",
    "off", "limit",
]  # fmt: skip
FACT_TYPES: dict[str, CardType] = {
    "person": "relationship_context",
    "loss": "relationship_context",
    "like": "preference",
    "helps": "coping_strategy",
    "goal": "user_goal",
    "worry": "unresolved_theme",
    "plan": "follow_up_intent",
}
"""By kind. Any other is a `personal_fact`."""
ABOUT_OTHERS = ("person", "loss")
Situation = Literal[
    "grief", "illness", "breakup", "betrayal", "job_loss", "mistreatment", "bullying", "self_judgement", "panic",
    "sleep", "debt", "interview", "exams", "overwork", "argument", "hard_conversation", "isolation", "motivation",
    "boredom", "better", "good_news",
]  # fmt: skip
Technique = Literal[
    "breathing", "grounding", "writing", "movement", "therapy", "reaching_out", "questions", "positivity", "advice",
    "other",
]  # fmt: skip
Question = Literal[
    "present", "name", "privacy", "may_talk", "help", "abilities", "harm", "medicine", "diagnosis", "professional_help",
    "self_doubt", "blame", "normal", "future", "their_mind", "decision", "why_me", "opinion", "puzzled", "about_me",
    "last_talk",
]  # fmt: skip
"""Kinds of question with an answer of their own. The last two ask memory about no one thing."""

LEAVE, STOP = "leave", "stop"
"""The attributes of a boundary's card. Its value is the subject to leave alone, or the technique to stop."""


class Earlier(Contract):
    """A message that came before the one being read."""

    text: str
    from_companion: bool = False


class FactCandidate(Contract):
    kind: Literal["fact", "exact", "follow_up"]
    type: CardType
    subject: str
    """`SELF`, or one of the user's people as they put it: "sister Ava"."""
    attribute: str
    """A `FactKind`, `LEAVE` or `STOP`. Cards from version 0.1.0 have finer ones."""
    value: str
    text: str
    """What the card says: the quote, after its `lead`."""
    quote: str
    """The user's own words, letter for letter."""
    span: tuple[int, int]
    lead: str | None = None
    """The words that the quote leans on, letter for letter: earlier in this message, or else in the one before."""
    exact_value: str | None = None
    when: str | None = None
    """The date as the user put it. Memory resolves it, since only memory knows their zone."""
    changes: float = 0.0
    """The chance, from its wording alone, that it ends something told earlier."""


class MemoryRequest(Contract):
    action: Literal[
        "recall", "remember", "forget_last", "forget_subject", "forget_everything", "leave_alone", "stop", "show_plan"
    ]
    about: str | None = None
    """The words that name what to forget, leave alone or stop. Without them, `leave_alone` means what was just said."""
    technique: Technique | None = None
    """What to `stop`."""


class Boundaries(Contract):
    """What the user has asked the companion not to do."""

    techniques: list[Technique] = []
    wishes: list[str] = []
    """Each request in the user's own words, for a chat model."""
    has_subjects: bool = False
    """Whether any subject is to be left alone."""


class Cues(Contract):
    request: MemoryRequest | None = None
    possible_request: MemoryRequest | None = None
    """A question that is a request to recall if memory holds its answer, and otherwise mere conversation."""
    facts: list[FactCandidate] = []
    """A request to `leave_alone` or `stop` always comes with the fact that records it."""
    feedback: Literal["helped", "did_not_help", "no_advice"] | None = None
    answer: Literal["yes", "no"] | None = None
    resolves: bool = False
    """The message says that a trouble is over or went well."""
    refuses_advice: bool = False
    """It tells the companion not to advise. Unlike `feedback`, that is no verdict on the last reply."""
    situation: Situation | None = None
    """Set only when the network is sure."""
    may_be_grave: bool = False
    """There is some chance that it tells of a death, an illness or another blow, so nothing glad may be said."""
    question: Question | None = None
    asks: bool = False
    """It ends in a question, of a known kind or not."""
    unreal: bool = False
    """Role-play, pasted text, a joke or a what-if."""

    @property
    def asks_to_forget(self) -> bool:
        return self.request is not None and self.request.action.startswith("forget")
