"""Pure rules for turning what someone said into cards."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from heartkeep.contracts.cues import SELF, FactCandidate
from heartkeep.contracts.reading import Emotion, Perceived
from heartkeep.contracts.vocabulary import HIGH_SENSITIVITY, CardKind, CardType, Category
from heartkeep_memory.cards.facts import resolve_date
from heartkeep_memory.cards.importance_and_fading import TYPE_IMPORTANCE, episode_importance, fading_time
from heartkeep_memory.storage.provenance import located
from heartkeep_memory.storage.records import MAX_NAME, Span, StoredCard, derived_id

SMALL_TALK_WORDS = 6

_FILLER = frozenset(
    """a again ah aha alright am and anyway are afternoon bye cheers cool day doing evening fine for good goodbye
    goodnight got great guess ha haha have hello hey hi hiya hm hmm how i i'm im is it k kk later lol lot maybe me
    morning much nah nice night no nope not now oh ok okay please really right see so sorry soon sure talk thank thanks
    that there thx to today too true ty uh um very well ya yeah yep yes yo you yup""".split()  # noqa: SIM905
)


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


def is_substantive(text: str, perceived: Perceived) -> bool:
    """Whether a chat message is worth an episode."""
    request = perceived.cues.request
    if request is not None:
        return request.action == "remember" or bool(perceived.cues.facts)
    if perceived.cues.facts or perceived.risk.kind != "none":
        return True
    words = [word.strip(".,!?…:;()-") for word in text.lower().replace("’", "'").split()]
    if all(word in _FILLER or not any(map(str.isalnum, word)) for word in words):
        return False
    about_nothing = perceived.reading.topic.category == "everyday" and perceived.reading.emotion.valence > -0.2
    social = bool(perceived.acts) or perceived.reading.intent.top == "farewell"
    names_someone = any(
        word[:1].isupper() and word.rstrip(".,!?").isalpha() and len(word) > 2 for word in text.split()[1:]
    )
    return not (social and about_nothing and len(words) <= SMALL_TALK_WORDS and not names_someone)


def episode(said: Said, perceived: Perceived) -> StoredCard:
    importance = episode_importance(said.text, perceived)
    fades_at = fading_time(said.at, importance, said.emotion.intensity)
    return said.card("episode", "episode", quote=said.text, importance=importance, fades_at=fades_at)


def fact(said: Said, candidate: FactCandidate, zone: str) -> StoredCard:
    start, end = candidate.span
    points = candidate.quote in said.text[start:end]
    return said.card(
        candidate.kind,
        candidate.type,
        id=derived_id(said.id, candidate.subject, candidate.attribute, candidate.value),
        text=candidate.text,
        quote=candidate.quote,
        spans=[Span(said.id, start, end)] if points else located(said.id, said.text, candidate.quote, candidate.value),
        subject=candidate.subject,
        attribute=candidate.attribute[:MAX_NAME],
        value=candidate.value,
        single_valued=candidate.single_valued,
        exact_value=candidate.exact_value,
        event_date=resolve_date(candidate.when, said.at, zone) if candidate.when else None,
    )


def as_said_by(said: Said, candidate: FactCandidate) -> FactCandidate:
    """When someone else says "I" or "my sister", that is not the user or theirs."""
    if said.by_user:
        return candidate
    subject = said.speaker if candidate.subject == SELF else f"{said.speaker}'s {candidate.subject}"
    return candidate.model_copy(update={"subject": subject})
