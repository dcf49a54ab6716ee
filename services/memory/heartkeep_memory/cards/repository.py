from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from datetime import datetime
from typing import Any

from sqlalchemy import CursorResult, bindparam, select

from heartkeep.contracts.reading import Embedding
from heartkeep.contracts.vocabulary import CardKind, CardStatus, Category
from heartkeep_memory.cards.facts import KnownFact
from heartkeep_memory.storage.records import StoredCard, new_id
from heartkeep_memory.storage.scope import MOST, Scope, among, as_dicts, mine
from heartkeep_memory.storage.tables import cards
from heartkeep_memory.storage.transaction import Transaction

CARDS = select(*cards.c[tuple(StoredCard.model_fields)]).where(mine(cards))
"""Without their vectors."""

_BY_ID = CARDS.where(among(cards.c.id))
_NEWEST = CARDS.order_by(cards.c.position.desc()).limit(MOST)
_NEWEST_FACTS = _NEWEST.where(cards.c.attribute.is_not(None))
_NEWEST_EPISODES = _NEWEST.where(cards.c.kind == "episode")
_NEWEST_WITH = _NEWEST.where(cards.c.attribute == bindparam("attribute"))
_NEWEST_ON = _NEWEST.where(cards.c.topic == bindparam("topic"))
_KNOWN = select(*(cards.c[field.name] for field in fields(KnownFact))).where(
    mine(cards), cards.c.attribute.is_not(None)
)
_ADD = cards.insert()
_CHANGE = cards.update().where(mine(cards), among(cards.c.id))
_NOTE_USE = _CHANGE.values(times_used=cards.c.times_used + 1)
_DELETE = cards.delete().where(mine(cards), among(cards.c.id)).returning(cards.c.kind, cards.c.status)


async def rows(scope: Scope, card_ids: Iterable[str]) -> list[Any]:
    """Those that exist, in the order asked for, without the cost of validating them."""
    wanted = list(dict.fromkeys(card_ids))
    found = {row.id: row for row in await scope.among(_BY_ID, wanted)}
    return [found[card_id] for card_id in wanted if card_id in found]


async def by_ids(scope: Scope, card_ids: Iterable[str]) -> list[StoredCard]:
    return [StoredCard.model_validate(row._asdict()) for row in await rows(scope, card_ids)]


async def newest(scope: Scope, most: int, topic: Category | None = None) -> list[StoredCard]:
    return stored(await scope.execute(_NEWEST_ON if topic else _NEWEST, most=most, topic=topic))


async def newest_facts(scope: Scope, most: int, attribute: str | None = None) -> list[StoredCard]:
    statement = _NEWEST_FACTS if attribute is None else _NEWEST_WITH
    return stored(await scope.execute(statement, most=most, attribute=attribute))


async def newest_episodes(scope: Scope, most: int) -> list[StoredCard]:
    return stored(await scope.execute(_NEWEST_EPISODES, most=most))


async def known_facts(scope: Scope) -> list[tuple[KnownFact, str | None]]:
    """All of them, whatever their status, each with its speaker if that is not the user."""
    found = await scope.execute(_KNOWN.add_columns(cards.c.speaker, cards.c.by_user))
    return [(KnownFact(*fact), None if by_user else speaker) for *fact, speaker, by_user in found]


async def listed(
    scope: Scope, kind: CardKind | None, status: CardStatus | None, before: int | None, most: int
) -> Sequence[Any]:
    wanted = {"kind": kind, "status": status}
    query = _NEWEST.where(*(cards.c[name] == value for name, value in wanted.items() if value is not None))
    return (await scope.execute(query if before is None else query.where(cards.c.position < before), most=most)).all()


async def add(
    transaction: Transaction, new: Sequence[StoredCard], embeddings: Mapping[str, Embedding] | None = None
) -> None:
    """Cards with no position go last."""
    user, added = transaction.user, []
    for card in new:
        card.position = card.position or user.last_position + 1
        user.last_position = max(user.last_position, card.position)
        user.count(card.kind, card.status, 1)
        embedding = (embeddings or {}).get(card.id)
        vector = dict(embedding) if embedding else {"encoder": None, "vector": None}
        added.append(vars(card) | vector | {"revision": transaction.next_revision(), "indexed": False})
    await transaction.insert(_ADD, added)


async def change(transaction: Transaction, card_ids: Sequence[str], **values: Any) -> None:
    """Not for a card's words, which caches and the index also hold."""
    if card_ids:
        await transaction.among(_CHANGE, card_ids, revision=transaction.next_revision(), **values)


async def rewrite(
    transaction: Transaction, changed: Sequence[StoredCard], embeddings: Mapping[str, Embedding] | None = None
) -> None:
    """With other words, in the same place. The old vectors go, from the index too."""
    await delete(transaction, [card.id for card in changed])
    await add(transaction, changed, embeddings)


async def note_use(transaction: Transaction, card_ids: Sequence[str], at: datetime) -> None:
    if card_ids:
        await transaction.among(_NOTE_USE, card_ids, revision=transaction.next_revision(), last_used_at=at)


async def delete(transaction: Transaction, card_ids: Sequence[str]) -> None:
    if deleted := await transaction.among(_DELETE, card_ids):
        for kind, status in deleted:
            transaction.user.count(kind, status, -1)
        transaction.removed_card_ids += card_ids
        transaction.user.epoch = new_id()
        transaction.next_revision()


def stored(result: CursorResult[*tuple[Any, ...]]) -> list[StoredCard]:
    return [StoredCard.model_validate(row) for row in as_dicts(result)]
