from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import BigInteger, Table, bindparam, func, literal, null, select, union_all

from heartkeep.contracts.users import Receipt
from heartkeep.contracts.vocabulary import BUILTIN
from heartkeep_memory.forgetting.catalogue import CATALOGUED, Catalogue, Place, Shelf, place_of
from heartkeep_memory.forgetting.matter import LateTurn
from heartkeep_memory.forgetting.user_texts import Held, HeldCard, Message, memories_among
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.records import StoredTurn, TurnDetails, new_id
from heartkeep_memory.storage.scope import USER, Scope, among, batches, mine
from heartkeep_memory.storage.tables import (
    cards,
    catalogue,
    check_ins,
    imported_turns,
    reviews,
    sessions,
    turn_counts,
    turns,
    unconsolidated,
    unread_texts,
    unrestored_parts,
    users,
    watches,
)
from heartkeep_memory.storage.transaction import Transaction

_ORDERS = {
    Shelf.CARDS: cards.c.position,
    Shelf.TURNS: turns.c.number,
    Shelf.IMPORTED: imported_turns.c.number,
    Shelf.UNREAD: unread_texts.c.number,
}
_COLUMNS = {
    Shelf.CARDS: HeldCard._fields[1:],
    Shelf.TURNS: ("id", "session_id", "message", "response", "used_ids", "saved_ids", "generator", "kept"),
    Shelf.IMPORTED: ("id", "session_id", "message", "response", "reply_ids"),
    Shelf.UNREAD: ("id", "session_id", "message", "theme"),
}
_TABLES: dict[Shelf, Table] = {shelf: order.table for shelf, order in _ORDERS.items()}
_SHELVES = {table: shelf for shelf, table in _TABLES.items()}
_ROWS = {
    shelf: select(_ORDERS[shelf], *table.c[_COLUMNS[shelf]]).where(mine(table)) for shelf, table in _TABLES.items()
}
_BY_NUMBER = {shelf: rows.where(among(_ORDERS[shelf])) for shelf, rows in _ROWS.items()}
_BY_ID = {shelf: rows.where(among(_TABLES[shelf].c.id)) for shelf, rows in _ROWS.items()}
_IS_OUTSIDE = {shelf: _TABLES[shelf].c.catalogued.is_(None) for shelf in CATALOGUED}
_PLACES = {
    shelf: select(_ORDERS[shelf] + literal(place_of(shelf, 0), BigInteger)).where(mine(table))
    for shelf, table in _TABLES.items()
}
_OUTSIDE = [_PLACES[shelf].where(is_outside) for shelf, is_outside in _IS_OUTSIDE.items()]
_UNCATALOGUED = union_all(*_OUTSIDE)
_BLOCKS = select(catalogue.c.block, catalogue.c.entries).where(mine(catalogue))
_SOME_BLOCKS = _BLOCKS.where(among(catalogue.c.block))
_BLOCKS_AND_OUTSIDE = union_all(_BLOCKS, *(places.add_columns(null()) for places in (*_OUTSIDE, _PLACES[Shelf.UNREAD])))
_DROP_CATALOGUE = catalogue.delete().where(mine(catalogue))
_DROP_BLOCKS = _DROP_CATALOGUE.where(among(catalogue.c.block))
_ADD_BLOCK = catalogue.insert()
_WHOLE_TURNS = select(turns).where(mine(turns), among(turns.c.id))
_DELETE_IMPORTED = (
    imported_turns.delete().where(mine(imported_turns), among(imported_turns.c.id)).returning(imported_turns.c.number)
)
_HAS_WORDS = (turns.c.message != "") | (turns.c.response != "")


async def numbered(scope: Scope, shelf: Shelf, numbers: Sequence[int]) -> list[Held]:
    return [_held(shelf, row) for row in await scope.among(_BY_NUMBER[shelf], numbers)]


async def with_ids(scope: Scope, shelf: Shelf, ids: Sequence[str]) -> list[Held]:
    return [_held(shelf, row) for row in await scope.among(_BY_ID[shelf], ids)]


def _held(shelf: Shelf, row: Any) -> Held:
    place = place_of(shelf, row[0])
    if shelf is Shelf.CARDS:
        return HeldCard(place, *row[1:])
    if shelf is Shelf.TURNS:
        return Message(place, *row[1:-2])._replace(was_briefed=row.generator != BUILTIN, is_kept=row.kept)
    return Message(place, *row[1:5])._replace(reply_ids=row.reply_ids if shelf is Shelf.IMPORTED else ())


async def unchanging(transaction: Transaction, shelf: Shelf, numbers: Sequence[int]) -> list[Held]:
    """Locked, and without those that the indexer has locked: to wait for them could deadlock on Postgres."""
    locking = _BY_NUMBER[shelf].with_for_update(skip_locked=True)
    return [_held(shelf, row) for row in await transaction.among(locking, numbers)]


async def catalogue_and_outside(scope: Scope) -> tuple[Catalogue, list[Place]]:
    """In one statement, so that every row is in one or the other."""
    found = (await scope.execute(_BLOCKS_AND_OUTSIDE)).all()
    outside = [place for place, entries in found if entries is None]
    return Catalogue({block: entries for block, entries in found if entries is not None}), outside


async def uncatalogued(scope: Scope) -> list[Place]:
    return list((await scope.execute(_UNCATALOGUED)).scalars())


def removed_places(transaction: Transaction) -> list[Place]:
    return [place_of(_SHELVES[table], number) for table, number in transaction.removed_rows]


async def users_with_uncatalogued(database: Database, least: int, user_ids: Sequence[str] | None) -> set[str]:
    """Those with at least so many such rows in one table: of these users, or of all."""
    found: set[str] = set()
    for shelf, is_outside in _IS_OUTSIDE.items():
        user_id = _TABLES[shelf].c.user_id
        behind = select(user_id).where(is_outside).group_by(user_id).having(func.count() >= least)
        for query in [behind] if user_ids is None else (behind.where(user_id.in_(ids)) for ids in batches(user_ids)):
            async with database.read() as connection:
                found.update(await connection.scalars(query))
    return found


async def blocks(scope: Scope, numbers: Sequence[int]) -> dict[int, bytes]:
    return {row.block: row.entries for row in await scope.among(_SOME_BLOCKS, numbers)}


async def replace_blocks(scope: Scope, changed: Mapping[int, bytes]) -> None:
    await scope.among(_DROP_BLOCKS, list(changed))
    await scope.insert(_ADD_BLOCK, [{"block": block, "entries": new} for block, new in changed.items() if new])


async def mark_catalogued(scope: Scope, shelf: Shelf, ids: Sequence[str]) -> None:
    table = _TABLES[shelf]
    await scope.among(table.update().where(mine(table), among(table.c.id)), ids, catalogued=True)


async def latest_turns(scope: Scope, most: int) -> list[LateTurn]:
    query = select(*turns.c[LateTurn._fields]).where(mine(turns)).order_by(turns.c.number.desc()).limit(most)
    return [LateTurn(*row) for row in await scope.execute(query)]


async def amount_held(scope: Scope) -> int:
    """The cards in the user's own words and the texts that are to become such; failing those, their messages."""

    async def count(table: Table, *where: Any) -> int:
        return int((await scope.execute(select(func.count()).where(mine(table), *where))).scalar_one())

    held = (await scope.execute(select(*cards.c["id", "kind", "origins"]).where(mine(cards)))).all()
    in_words = memories_among(held) + await count(unread_texts)
    return in_words or await count(turns, _HAS_WORDS) + await count(imported_turns) or await count(cards)


async def whole_turns(scope: Scope, turn_ids: Sequence[str]) -> list[StoredTurn]:
    rows = await scope.among(_WHOLE_TURNS, turn_ids)
    return [StoredTurn.model_validate(row._asdict()) for row in rows]


async def replace_turns(scope: Scope, changed: Sequence[StoredTurn]) -> None:
    this_turn = turns.update().where(mine(turns), turns.c.id == bindparam("turn"))
    await scope.each(this_turn, [vars(turn) | {"turn": turn.id} for turn in changed])
    emptied = [{"turn": turn.id, "parked_at": None} for turn in changed if not turn.message]
    await scope.each(this_turn, emptied)


async def replace_imported(transaction: Transaction, changed: Sequence[Message]) -> None:
    """In the history, and among the texts that wait to be read. A row with no words left is deleted."""
    listed = [
        {"row": one.id, "message": one.text, "response": one.reply, "reply_ids": one.reply_ids} for one in changed
    ]
    await transaction.each(_this_row(imported_turns), listed)
    emptied = await transaction.among(_DELETE_IMPORTED, [one.id for one in changed if not (one.text or one.reply)])
    transaction.removed_rows += [(imported_turns, row.number) for row in emptied]
    await transaction.each(_this_row(unread_texts), [{"row": one.id, "message": one.text} for one in changed])
    themed = _this_row(unread_texts).where(unread_texts.c.theme != "")
    await transaction.each(themed, [{"row": one.id, "theme": one.reply} for one in changed])
    await _delete(transaction, unread_texts, [one.id for one in changed if not one.text])


async def unqueue(scope: Scope, card_ids: Sequence[str]) -> None:
    await _delete(scope, unconsolidated, card_ids)


async def empty_user(
    transaction: Transaction, blank: Mapping[str, Any], details: TurnDetails
) -> tuple[list[str], dict[str, str]]:
    """The ids of the cards that went; and every card and message by id, with its text unless it was only a turn."""

    async def delete_all(table: Table, words: str) -> dict[str, str]:
        deleted = await transaction.execute(table.delete().where(mine(table)).returning(table.c.id, table.c[words]))
        return {row[0]: row[1] for row in deleted}

    emptying = turns.update().where(mine(turns), _HAS_WORDS).returning(turns.c.id)
    emptied = await transaction.execute(emptying, **blank, details=details, parked_at=None)
    said = dict.fromkeys(emptied.scalars(), "") | await delete_all(imported_turns, "message")
    said |= await delete_all(unread_texts, "message") | (texts := await delete_all(cards, "text"))
    await transaction.execute(unconsolidated.delete().where(mine(unconsolidated)))
    await transaction.execute(_DROP_CATALOGUE)
    await transaction.execute(turns.update().where(mine(turns), turns.c.catalogued), catalogued=None)
    transaction.removed_card_ids += texts
    user = transaction.user
    user.episodic_count, user.archived_count, user.epoch = 0, 0, new_id()
    transaction.next_revision()
    return list(texts), said


async def delete_unrestored(scope: Scope) -> bool:
    """Whether there were any parts. An export is staged before its user exists."""
    return bool((await scope.execute(unrestored_parts.delete().where(mine(unrestored_parts)))).rowcount)


async def delete_user(scope: Scope) -> tuple[Receipt, Sequence[Any]]:
    """With the turns that went."""
    spoken = turns.delete().where(mine(turns)).returning(*turns.c["id", "request_id", "checksum"])
    said = (await scope.execute(spoken)).all()
    gone = {
        table.name: (await scope.execute(table.delete().where(mine(table)))).rowcount
        for table in (
            cards,
            sessions,
            check_ins,
            imported_turns,
            unread_texts,
            unconsolidated,
            catalogue,
            watches,
            reviews,
            turn_counts,
        )
    }
    await scope.execute(users.delete().where(users.c.id == USER))
    counts = {"memories": gone["cards"], "sessions": gone["sessions"], "check_ins": gone["check_ins"]}
    return Receipt(user_id=scope.user_id, turns=len(said), **counts), said


def _this_row(table: Table) -> Any:
    return table.update().where(mine(table), table.c.id == bindparam("row"))


async def _delete(scope: Scope, table: Table, ids: Sequence[str]) -> None:
    await scope.among(table.delete().where(mine(table), among(table.c.id)), ids)
