"""Marking troubles as over."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from heartkeep.contracts.vocabulary import HIGH_SENSITIVITY, Category
from heartkeep.text.traces import traces
from heartkeep_memory.cards import repository
from heartkeep_memory.cards.drafts import Said
from heartkeep_memory.storage.records import StoredCard
from heartkeep_memory.storage.transaction import Transaction

LOOKED_BACK = 40
TROUBLED_VALENCE = -0.15
RECENT = timedelta(days=14)


def is_trouble(card: StoredCard) -> bool:
    troubled = card.kind in ("episode", "key_moment", "session_summary") and card.emotion.valence <= TROUBLED_VALENCE
    return troubled or card.kind == "follow_up"


def settled_by(said: Said, tells_more: bool, open_cards: Sequence[StoredCard]) -> list[StoredCard]:
    """The troubles that good news names, or else the latest of its topic. `open_cards` are newest first.

    News that `tells_more` than that all is well is not about just any recent trouble.
    """
    due = [card for card in open_cards if (card.event_date or date.min) <= (said.at + timedelta(days=1)).date()]
    words = traces(said.text)
    named = [card for card in open_cards if words & traces(card.text)]
    is_vague = said.topic in ("everyday", "self") and not tells_more
    alike = [card for card in due if card.topic == said.topic or (is_vague and said.at - card.said_at < RECENT)]
    anchors = named or sorted(alike, key=lambda card: card.kind == "session_summary")[:1]
    threads = {(card.session_id, card.topic) for card in anchors if card.topic != "everyday"}
    return anchors + [card for card in due if card not in anchors and (card.session_id, card.topic) in threads]


async def resolve_by_news(transaction: Transaction, said: Said, tells_more: bool) -> None:
    found = await _open_troubles(transaction, said.at, said.topic) | await _open_troubles(transaction, said.at)
    newest_first = sorted(found.values(), key=lambda card: -card.position)
    await _resolve(transaction, settled_by(said, tells_more, newest_first), said.at)


async def resolve_by_recovery(
    transaction: Transaction, topics: Sequence[Category], since: datetime, at: datetime
) -> None:
    """A better mood does not show that a coming event, or anything grave, is over."""
    for topic in topics:
        troubles = (await _open_troubles(transaction, at, topic)).values()
        lived = [card for card in troubles if card.said_at >= since and card.kind != "follow_up"]
        await _resolve(transaction, [card for card in lived if card.sensitivity < HIGH_SENSITIVITY], at)


async def _open_troubles(
    transaction: Transaction, before: datetime, topic: Category | None = None
) -> dict[str, StoredCard]:
    newest = await repository.newest(transaction, LOOKED_BACK, topic)
    found = (card for card in newest if card.by_user and not card.resolved and card.said_at <= before)
    return {card.id: card for card in found if is_trouble(card) and card.status != "superseded"}


async def _resolve(transaction: Transaction, settled: Sequence[StoredCard], at: datetime) -> None:
    await repository.change(transaction, [card.id for card in settled], resolved=True, closed_at=at)
