"""What each of the network's heads chooses among. The first name is the default. A change needs new weights."""

from typing import get_args

from heartkeep.contracts.cues import FactKind, Question, Situation, Technique
from heartkeep.contracts.reading import SocialAct
from heartkeep.contracts.vocabulary import CATEGORIES, EMOTIONS, FEELINGS, LANGUAGES

FLAGS = ("resolved", "means", "soon", "denies", "safer", "reached", "history", "child", "private", "unreal")
REQUESTS = ("recall", "remember", "forget", "forget_last", "forget_all", "leave", "stop", "no_advice", "show_plan")
RISKS = (
    "passive", "preparing", "ideation", "self_harm", "planning", "act", "attacked", "abused", "violence", "other_risk",
)  # fmt: skip


def _default_first(default: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return (default, *(name for name in names if name != default))


MESSAGE_HEADS: dict[str, tuple[str, ...]] = {
    "emotion": ("neutral", *EMOTIONS),
    "feeling": _default_first("neutral", FEELINGS),
    "polarity": ("neutral", "positive", "negative"),
    "strength": ("0", "1", "2", "3"),
    "topic": _default_first("everyday", CATEGORIES),
    "intent": ("chat", "vent", "comfort", "advice", "share_joy", "reflect", "farewell"),
    "situation": ("none", *get_args(Situation)),
    "act": ("none", *get_args(SocialAct)),
    "answer": ("none", "yes", "no", "unsure"),
    "feedback": ("none", "helped", "did_not_help"),
    "request": ("none", *REQUESTS),
    "risk": ("none", *RISKS),
    "language": (*LANGUAGES, "other"),
    "technique": _default_first("other", get_args(Technique)),
    **dict.fromkeys(FLAGS, ("absent", "present")),
    "question": ("none", *get_args(Question)),
    "keeps": ("remembered_phrase", "grounding_phrase", "communication_script"),
}
TOKEN_HEADS: dict[str, tuple[str, ...]] = {
    "kind": ("none", *get_args(FactKind)),
    "opens": ("absent", "present"),
    "leans": ("absent", "present"),
    "changes": ("absent", "present"),
    "mark": ("none", "name", "relation", "date", "value", "about"),
}
RELATIONS = ("answers", "covers", "ends", "repeats")
"""A memory answers a question, or falls under a subject; a new fact ends it, or says it again."""


def columns(heads: dict[str, tuple[str, ...]]) -> dict[str, slice]:
    """Where each head's logits lie in the network's output."""
    places, start = {}, 0
    for head, names in heads.items():
        places[head] = slice(start, start + len(names))
        start += len(names)
    return places
