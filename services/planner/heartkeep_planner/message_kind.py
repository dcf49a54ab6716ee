"""What kind of message this is, in the planner's terms."""

from typing import Literal

from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.vocabulary import Feeling, IntentName

Occasion = Literal[
    "memory_request", "question", "goodbye", "advice", "distress", "good_news", "pleasantry", "unclear", "everyday"
]

CLEAR_CONFIDENCE = 0.3
FELT_VALENCE = 0.2
PLAINLY_LOW = -0.45
ADVICE_PROBABILITY = 0.35
PLAINLY_CALM = 0.6

_MEMORY_INTENTS: frozenset[IntentName] = frozenset({"recall", "remember", "forget"})
_SEEKING_COMFORT: frozenset[IntentName] = frozenset({"comfort", "crisis"})
_SORROWS: frozenset[Feeling] = frozenset({"sadness", "loneliness", "shame"})
_PERSONAL_QUESTIONS = frozenset({"asks_if_real", "asks_about_companion"})
_PASSING_QUESTIONS = frozenset({"asks_general_question", "how_are_you"})
_PLEASANTRIES = frozenset({"greeting", "thanks", "apology", "acknowledgement"})


def refuses_advice(perceived: Perceived) -> bool:
    return perceived.cues.feedback == "no_advice" or perceived.cues.refuses_advice


def asks_for_advice(perceived: Perceived, declined_before: bool = False) -> bool:
    """After a refusal only a clear request counts, since a wrong guess would break the promise to just listen."""
    intent = perceived.reading.intent
    if refuses_advice(perceived) or perceived.cues.request or intent.top in _MEMORY_INTENTS:
        return False
    likely = not declined_before and intent.probabilities.get("advice", 0.0) >= ADVICE_PROBABILITY
    return intent.top == "advice" or likely


def sorrowful(perceived: Perceived) -> bool:
    emotion = perceived.reading.emotion
    return emotion.feeling in _SORROWS or (emotion.feeling == "neutral" and emotion.dominant == "sadness")


def occasion_of(perceived: Perceived, wants_advice: bool) -> Occasion:
    """The first that fits: what they ask for comes before how they feel."""
    intent = perceived.reading.intent.top
    if perceived.cues.request or intent in _MEMORY_INTENTS:
        return "memory_request"
    if intent == "farewell":
        return "goodbye"
    if _PERSONAL_QUESTIONS.intersection(perceived.acts):
        return "question"
    if wants_advice:
        return "advice"
    felt = _by_feeling(perceived)
    if _PASSING_QUESTIONS.intersection(perceived.acts) and intent == "chat" and felt != "distress":
        return "question"
    return felt


def _by_feeling(perceived: Perceived) -> Occasion:
    emotion, intent, cues = perceived.reading.emotion, perceived.reading.intent.top, perceived.cues
    clear = emotion.confidence >= CLEAR_CONFIDENCE
    low = emotion.valence <= -FELT_VALENCE
    if intent == "share_joy" and not low:
        return "good_news"
    if emotion.valence <= PLAINLY_LOW or intent in _SEEKING_COMFORT or (low and (clear or intent == "vent")):
        return "distress"
    if cues.feedback in ("did_not_help", "no_advice") or "insults_companion" in perceived.acts:
        return "everyday"
    if _PLEASANTRIES.intersection(perceived.acts) or cues.answer or cues.feedback:
        return "pleasantry"
    if intent == "vent":
        return "unclear"  # Something is on their mind, but not how they feel about it.
    if clear and emotion.valence >= FELT_VALENCE and intent != "reflect":
        return "good_news"
    return "unclear" if _is_vague(perceived) else "everyday"


def _is_vague(perceived: Perceived) -> bool:
    """Neutral text is never read with much confidence, so it is naming nothing that makes a remark unclear."""
    reading = perceived.reading
    names_something = perceived.cues.facts or reading.topic.keywords
    return not names_something and reading.emotion.confidence < PLAINLY_CALM


def felt_valence(perceived: Perceived, occasion: Occasion) -> float | None:
    """How they feel, or None when the message does not say: a warm "thanks" is manners, not a better day."""
    emotion = perceived.reading.emotion
    if occasion in ("memory_request", "question", "unclear") or abs(emotion.valence) < FELT_VALENCE:
        return None
    if "insults_companion" in perceived.acts or (perceived.cues.feedback and occasion == "everyday"):
        return None  # It is about the companion, not about their life.
    if emotion.valence > 0 and occasion in ("pleasantry", "goodbye", "advice", "distress"):
        return None
    if emotion.confidence < CLEAR_CONFIDENCE and occasion not in ("distress", "good_news"):
        return None
    return min(1.0, max(-1.0, emotion.valence))
