"""The card that sums a session up."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from heartkeep.contracts.vocabulary import Category, Feeling
from heartkeep_memory.cards.importance_and_fading import TYPE_IMPORTANCE
from heartkeep_memory.storage.records import StoredCard, summary_id

_TOPIC_WORDS: dict[Category, str] = {
    "study": "studies",
    "romance": "a relationship",
    "friendship": "friends",
    "self": "how they see themselves",
    "everyday": "everyday things",
}
_FEELING_WORDS: dict[Feeling, str] = {
    "anxiety": "anxious",
    "sadness": "sad",
    "overwhelm": "overwhelmed",
    "anger": "angry",
    "shame": "ashamed",
    "loneliness": "lonely",
    "uncertainty": "unsure",
    "hopefulness": "hopeful",
    "relief": "relieved",
}


class Account(NamedTuple):
    """What happened, as a model tells it, and what it drew on beside the session's episodes."""

    text: str
    derived_from: Sequence[str]
    sensitivity: float


def with_account(digest: StoredCard, account: Account) -> StoredCard:
    sources = list(dict.fromkeys([*digest.derived_from, *account.derived_from]))
    told = {"text": account.text, "consolidated": True, "derived_from": sources}
    return digest.model_copy(update=told | {"sensitivity": max(digest.sensitivity, account.sensitivity)})


def summary(user_id: str, session_id: str, episodes: Sequence[StoredCard]) -> StoredCard:
    """It names topics and feelings but quotes nothing, so it cannot repeat a changed or forgotten fact."""
    counted = Counter(card.topic for card in episodes if card.topic != "everyday")
    topics: list[Category] = [topic for topic, _ in counted.most_common(3)] or ["everyday"]
    names = [_TOPIC_WORDS.get(topic, topic) for topic in topics]
    text = f"Talked about {' and '.join(filter(None, [', '.join(names[:-1]), names[-1]]))}"
    felt = [card.emotion for card in episodes if card.emotion.feeling in _FEELING_WORDS]
    if felt:
        first, last = _FEELING_WORDS[felt[0].feeling], _FEELING_WORDS[felt[-1].feeling]
        text += f", feeling {first}" if first == last else f", feeling {first} at first and {last} by the end"
    return StoredCard(
        id=summary_id(user_id, session_id),
        kind="session_summary",
        type="session_summary",
        text=f"{text}.",
        emotion=felt[-1] if felt else episodes[-1].emotion,
        topic=topics[0],
        importance=min(TYPE_IMPORTANCE["session_summary"], max(card.importance for card in episodes)),
        sensitivity=max(card.sensitivity for card in episodes),
        resolved=all(card.resolved or card.emotion.valence >= 0 for card in episodes),
        said_at=max(card.said_at for card in episodes),
        session_id=session_id,
        derived_from=[card.id for card in episodes],
    )
