"""Pure rules for turning what someone said into cards."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple

from heartkeep.contracts.cues import SELF, FactCandidate
from heartkeep.contracts.reading import Emotion, Perceived
from heartkeep.contracts.vocabulary import HIGH_SENSITIVITY, CardKind, CardType, Category
from heartkeep.text.dates import resolve_date
from heartkeep_memory.cards.boundaries import BOUNDARIES
from heartkeep_memory.cards.importance_and_fading import TYPE_IMPORTANCE, episode_importance, fading_time
from heartkeep_memory.storage.provenance import located
from heartkeep_memory.storage.records import MAX_NAME, Span, StoredCard, derived_id

SMALL_TALK_CHARACTERS = 40
BARE_ANSWER_CHARACTERS = 12
LOW_VALENCE = -0.2


class Previous(NamedTuple):
    """The same speaker's message before, which a fact may lean on."""

    id: str
    text: str
    sensitivity: float


@dataclass(frozen=True)
class Said:
    """One message, and what every card made from it shares."""

    id: str
    text: str
    at: datetime
    emotion: Emotion
    topic: Category
    sensitivity: float
    session_id: str | None = None
    session_position: int | None = None
    message_id: str | None = None
    speaker: str | None = None
    by_user: bool = True

    @classmethod
    def perceived(
        cls, said_id: str, text: str, at: datetime, perceived: Perceived, floor: float = 0, **place: Any
    ) -> "Said":
        """`floor` is the least sensitivity that it can have."""
        reading = perceived.reading
        at_risk = HIGH_SENSITIVITY if perceived.risk.kind != "none" and not perceived.risk.denial else 0
        sensitivity = max(perceived.sensitivity, at_risk, floor)
        return cls(said_id, text, at, reading.emotion, reading.topic.category, sensitivity, **place)

    @classmethod
    def of_card(cls, card: StoredCard) -> "Said":
        place = (card.session_id, card.session_position, next(iter(card.message_ids), None), card.speaker, card.by_user)
        return cls(card.id, card.text, card.said_at, card.emotion, card.topic, card.sensitivity, *place)

    def card(self, kind: CardKind, card_type: CardType, **fields: Any) -> StoredCard:
        shared = {
            "id": self.id,
            "text": self.text,
            "importance": TYPE_IMPORTANCE.get(card_type, 0.5),
            "emotion": self.emotion,
            "topic": self.topic,
            "sensitivity": self.sensitivity,
            "said_at": self.at,
            "session_id": self.session_id,
            "session_position": self.session_position,
            "speaker": self.speaker,
            "by_user": self.by_user,
            "message_ids": [self.message_id] if self.message_id else [],
            "origins": [self.id],
        }
        return StoredCard.model_validate(shared | fields | {"kind": kind, "type": card_type})


def stated(perceived: Perceived) -> list[FactCandidate]:
    """A joke or a role-play states no fact, but a request in one still binds."""
    return [fact for fact in perceived.cues.facts if not perceived.cues.unreal or fact.attribute in BOUNDARIES]


def shows_a_mood(perceived: Perceived) -> bool:
    """Thanks and goodbyes are manners, and a role-play's feelings are not the user's."""
    is_manners = bool(perceived.acts) or perceived.reading.intent.top == "farewell"
    return perceived.risk.kind != "none" or not (is_manners or perceived.cues.unreal)


def is_substantive(text: str, perceived: Perceived) -> bool:
    """Whether a chat message is worth an episode."""
    cues, reading = perceived.cues, perceived.reading
    if cues.request is not None:
        return cues.request.action == "remember" or bool(cues.facts)
    if cues.facts or perceived.risk.kind != "none":
        return True
    about_nothing = reading.topic.category == "everyday" and reading.emotion.valence > LOW_VALENCE
    is_social = (bool(perceived.acts) or reading.intent.top == "farewell") and len(text) <= SMALL_TALK_CHARACTERS
    is_bare_answer = cues.answer is not None and len(text) <= BARE_ANSWER_CHARACTERS
    return any(map(str.isalnum, text)) and not (about_nothing and (is_social or is_bare_answer))


def episode(said: Said, perceived: Perceived) -> StoredCard:
    importance = episode_importance(said.text, perceived)
    fades_at = fading_time(said.at, importance, said.emotion.intensity)
    emotion = said.emotion if shows_a_mood(perceived) else said.emotion.model_copy(update={"confidence": 0.0})
    read = {"emotion": emotion, "unreal": perceived.cues.unreal}
    return said.card("episode", "episode", quote=said.text, importance=importance, fades_at=fades_at, **read)


def fact(said: Said, candidate: FactCandidate, zone: str, previous: Previous | None = None) -> StoredCard:
    start, end = candidate.span
    points = candidate.quote in said.text[start:end]
    subject = _as_said_by(said, candidate.subject)
    card = said.card(
        candidate.kind,
        candidate.type,
        id=derived_id(said.id, subject, candidate.attribute, candidate.value),
        text=candidate.text,
        quote=candidate.quote,
        spans=[Span(said.id, start, end)] if points else located(said.id, said.text, candidate.quote, candidate.value),
        subject=subject,
        attribute=candidate.attribute[:MAX_NAME],
        value=candidate.value,
        exact_value=candidate.exact_value,
        event_date=_event_date(candidate, said.at, zone),
    )
    if not candidate.lead:
        return card
    if candidate.attribute not in BOUNDARIES and candidate.lead in said.text:
        card.derived_from = [said.id]
    elif candidate.attribute not in BOUNDARIES and previous and candidate.lead in previous.text:
        card.derived_from, card.sensitivity = [previous.id], max(card.sensitivity, previous.sensitivity)
    else:  # Words from a message that was not kept must not be kept here.
        is_its_own = candidate.subject == SELF or all(word in candidate.quote for word in candidate.subject.split())
        card.text, card.subject = candidate.quote, subject if is_its_own else None
    return card


def _event_date(candidate: FactCandidate, at: datetime, zone: str) -> date | None:
    """Of any other kind of fact, nothing says on which side of today its date lies."""
    past = candidate.attribute in ("past", "loss")
    is_event = past or candidate.kind == "follow_up"
    return resolve_date(candidate.when, at, zone, past=past) if candidate.when and is_event else None


def _as_said_by(said: Said, subject: str) -> str | None:
    """When someone else says "I" or "my sister", that is not the user or theirs."""
    if said.by_user:
        return subject
    return said.speaker if subject == SELF else f"{said.speaker}'s {subject}"
