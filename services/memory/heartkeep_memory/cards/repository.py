from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import CursorResult, bindparam, func, select

from heartkeep.contracts.reading import Embedding
from heartkeep.contracts.vocabulary import CardKind, CardStatus, Category
from heartkeep_memory.cards.boundaries import BOUNDARIES, MOST_BOUNDARIES
from heartkeep_memory.storage.records import StoredCard, new_id
from heartkeep_memory.storage.scope import MOST, Scope, among, as_dicts, mine
from heartkeep_memory.storage.tables import cards
from heartkeep_memory.storage.transaction import Transaction

CARDS = select(*cards.c[tuple(StoredCard.model_fields)]).where(mine(cards))
"""Without their vectors."""

_BY_ID = CARDS.where(among(cards.c.id))
_NEWEST = CARDS.order_by(cards.c.position.desc()).limit(MOST)
_NEWEST_FACTS = _NEWEST.where(cards.c.attribute.is_not(None))
_NEWEST_WITH = _NEWEST.where(cards.c.attribute == bindparam("attribute"))
_NEWEST_ON = _NEWEST.where(cards.c.topic == bindparam("topic"))
_OUTLINE = cards.c["id", "text", "attribute", "status", "said_at", "speaker", "by_user", "encoder", "vector"]
_OUTLINES, _OUTLINES_WITH = (query.with_only_columns(*_OUTLINE) for query in (_NEWEST_FACTS, _NEWEST_WITH))
# Unordered, or SQLite would walk all of the user's cards by position.
_BOUNDARIES = CARDS.where(cards.c.attribute.in_(BOUNDARIES), cards.c.status == "current", cards.c.by_user)
_EXACT = select(cards.c.id, cards.c.origins).where(
    mine(cards), cards.c.attribute.is_not(None), cards.c.exact_value.is_not(None)
)
_LAST_USE = (
    select(func.max(cards.c.last_used_at)).where(mine(cards), cards.c.last_used_at.is_not(None)).scalar_subquery()
)
_LAST_USED = select(cards.c.id, cards.c.last_used_at).where(
    mine(cards), cards.c.last_used_at == _LAST_USE.correlate(None)
)
_ADD = cards.insert()
_CHANGE = cards.update().where(mine(cards), among(cards.c.id))
_STANDING = {"status", "fades_at", "resolved", "closed_at"}
"""The catalogue holds none of these, and hundreds of cards can fade in one turn."""
_CHANGE_STANDING = _CHANGE.values(catalogued=cards.c.catalogued)
_NOTE_USE = _CHANGE_STANDING.values(times_used=cards.c.times_used + 1)
_DELETE = cards.delete().where(mine(cards), among(cards.c.id)).returning(*cards.c["kind", "status", "position"])


async def rows(scope: Scope, card_ids: Iterable[str]) -> list[Any]:
    """Those that exist, in the order asked for, without the cost of validating them."""
    wanted = list(dict.fromkeys(card_ids))
    found = {row.id: row for row in await scope.among(_BY_ID, wanted)}
    return [found[card_id] for card_id in wanted if card_id in found]


async def by_ids(scope: Scope, card_ids: Iterable[str]) -> list[StoredCard]:
    return [StoredCard.model_validate(row._asdict()) for row in await rows(scope, card_ids)]


async def newest(scope: Scope, most: int, topic: Category | None = None) -> list[StoredCard]:
    return stored(await scope.execute(_NEWEST_ON if topic else _NEWEST, most=most, topic=topic))


async def newest_facts(scope: Scope, most: int, attribute: str | None = None) -> list[Any]:
    return list(await scope.execute(_NEWEST_WITH if attribute else _NEWEST_FACTS, most=most, attribute=attribute))


async def outlines(scope: Scope, most: int, attribute: str | None = None) -> list[Any]:
    """Of the newest facts: enough to tell which are worth comparing with another."""
    return list(await scope.execute(_OUTLINES_WITH if attribute else _OUTLINES, most=most, attribute=attribute))


async def boundaries(scope: Scope) -> list[Any]:
    """Newest first."""
    return sorted(await scope.execute(_BOUNDARIES), key=lambda row: -row.position)[:MOST_BOUNDARIES]


async def exact_values(scope: Scope) -> list[Any]:
    """Their ids, and those of the messages that gave them."""
    return list(await scope.execute(_EXACT))


async def last_used(scope: Scope, after: datetime | None) -> list[str]:
    """The cards that were brought up last, if that was later than `after`."""
    return [row.id for row in await scope.execute(_LAST_USED) if after is None or row.last_used_at > after]


async def listed(
    scope: Scope,
    kind: CardKind | None,
    status: CardStatus | None,
    before: int | None,
    most: int,
    card_ids: Sequence[str] | None = None,
) -> Sequence[Any]:
    wanted = {"kind": kind, "status": status}
    query = _NEWEST.where(*(cards.c[name] == value for name, value in wanted.items() if value is not None))
    query = query if card_ids is None else query.where(cards.c.id.in_(card_ids))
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
        statement = _CHANGE_STANDING if values.keys() <= _STANDING else _CHANGE
        await transaction.among(statement, card_ids, revision=transaction.next_revision(), **values)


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
        for kind, status, position in deleted:
            transaction.user.count(kind, status, -1)
            transaction.removed_rows.append((cards, position))
        transaction.removed_card_ids += card_ids
        transaction.user.epoch = new_id()
        transaction.next_revision()


def stored(result: CursorResult[*tuple[Any, ...]]) -> list[StoredCard]:
    return [StoredCard.model_validate(row) for row in as_dicts(result)]
