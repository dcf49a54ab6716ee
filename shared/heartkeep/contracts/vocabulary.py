"""The closed sets of names in the public API."""

from typing import Literal, get_args

EmotionName = Literal["joy", "trust", "fear", "surprise", "sadness", "disgust", "anger", "anticipation"]
Feeling = Literal[
    "anxiety", "sadness", "overwhelm", "anger", "shame", "loneliness", "uncertainty", "hopefulness", "relief", "neutral"
]
IntentName = Literal[
    "vent", "comfort", "advice", "share_joy", "chat", "reflect", "recall", "remember", "forget", "farewell", "crisis"
]
Category = Literal["work", "study", "money", "family", "romance", "friendship", "health", "self", "everyday"]
Phase = Literal["trough", "recovery", "consolidation", "stable"]
Direction = Literal["improving", "declining", "stable", "volatile"]
Goal = Literal["validation", "recovery", "reflection", "crisis_assessment", "exact_recall", "default"]
LearnedStrategy = Literal[
    "active_listening",
    "emotional_validation",
    "empathic_reflection",
    "companionable_silence",
    "gentle_guidance",
    "strength_recognition",
    "positive_reinforcement",
    "cognitive_reframing",
    "psychoeducation",
    "problem_solving",
]
Strategy = Literal[LearnedStrategy, "crisis_protocol", "clarify", "direct_answer", "farewell"]
SafetyLevel = Literal["none", "concern", "crisis"]
AlarmLevel = Literal["concern", "crisis"]
AtRisk = Literal["self", "other"]
CardKind = Literal["episode", "fact", "exact", "key_moment", "session_summary", "follow_up"]
CardStatus = Literal["current", "superseded", "archived"]
CardType = Literal[
    "episode",
    "personal_fact",
    "preference",
    "relationship_context",
    "user_goal",
    "coping_strategy",
    "grounding_phrase",
    "communication_script",
    "remembered_phrase",
    "follow_up_intent",
    "unresolved_theme",
    "emotional_pattern",
    "recurring_theme",
    "session_summary",
]
Effort = Literal["off", "low", "medium", "high"]

EMOTIONS: tuple[EmotionName, ...] = get_args(EmotionName)
FEELINGS: tuple[Feeling, ...] = get_args(Feeling)
INTENTS: tuple[IntentName, ...] = get_args(IntentName)
CATEGORIES: tuple[Category, ...] = get_args(Category)
LEARNED_STRATEGIES: tuple[LearnedStrategy, ...] = get_args(LearnedStrategy)
CARD_TYPES: tuple[CardType, ...] = get_args(CardType)

LANGUAGES = ("en", "zh", "es", "de", "fr")
"""Those that Heartkeep reads and writes without an LLM."""

CONCERN_URGENCY = 0.5
CRISIS_URGENCY = 0.9
HIGH_SENSITIVITY = 0.7
BUILTIN = "builtin"
LOCAL = "local"
"""The chat model that Heartkeep runs itself."""
