from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Table, bindparam, func, select

from heartkeep.contracts.users import Receipt
from heartkeep.contracts.vocabulary import BUILTIN
from heartkeep_memory.forgetting.matter import LateTurn
from heartkeep_memory.forgetting.user_texts import HeldCard, Holdings, Message
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.records import StoredTurn, TurnDetails, new_id
from heartkeep_memory.storage.scope import USER, Scope, among, mine, paced_rows
from heartkeep_memory.storage.tables import (
    cards,
    check_ins,
    imported_turns,
    reviews,
    sessions,
    turn_counts,
    turns,
    unconsolidated,
    unread_texts,
    users,
    watches,
)
from heartkeep_memory.storage.transaction import Transaction

_CARDS = select(*cards.c[HeldCard._fields]).where(mine(cards))
_SPOKEN = turns.c["id", "session_id", "message", "response", "used_ids", "saved_ids", "generator"]
_TURNS = select(*_SPOKEN).where(mine(turns))
_IMPORTED = select(*imported_turns.c["id", "session_id", "message", "response", "reply_ids"]).where(
    mine(imported_turns)
)
_UNREAD = select(*unread_texts.c["id", "session_id", "message", "theme"]).where(mine(unread_texts))
_HAS_WORDS = (turns.c.message != "") | (turns.c.response != "")


async def holdings(database: Database, user_id: str) -> Holdings:
    held = Holdings()
    async for row in paced_rows(database, user_id, _CARDS, cards.c.position):
        held.add_card(HeldCard(*row[:-1]))
    async for row in paced_rows(database, user_id, _TURNS, turns.c.number):
        held.add_message(Message(*row[:-2])._replace(was_briefed=row.generator != BUILTIN))
    async for row in paced_rows(database, user_id, _IMPORTED, imported_turns.c.number):
        held.add_message(Message(row.id, row.session_id, row.message, row.response, reply_ids=row.reply_ids))
    async for row in paced_rows(database, user_id, _UNREAD, unread_texts.c.number):
        held.add_unread(Message(row.id, row.session_id, row.message, row.theme))
    return held


async def latest_turns(scope: Scope, most: int) -> list[LateTurn]:
    query = select(*turns.c[LateTurn._fields]).where(mine(turns)).order_by(turns.c.number.desc()).limit(most)
    return [LateTurn(*row) for row in await scope.execute(query)]


async def amount_held(scope: Scope) -> int:
    """The cards in the user's own words and the texts that are to become such; failing those, their messages."""

    async def count(table: Table, *where: Any) -> int:
        return int((await scope.execute(select(func.count()).where(mine(table), *where))).scalar_one())

    summaries = await scope.execute(select(cards.c.origins).where(mine(cards), cards.c.kind == "session_summary"))
    in_words = await count(cards) - sum(not row.origins for row in summaries) + await count(unread_texts)
    return in_words or await count(turns, _HAS_WORDS) + await count(imported_turns) or await count(cards)


async def whole_turns(scope: Scope, turn_ids: Sequence[str]) -> list[StoredTurn]:
    rows = await scope.among(select(turns).where(mine(turns), among(turns.c.id)), turn_ids)
    return [StoredTurn.model_validate(row._asdict()) for row in rows]


async def replace_turns(scope: Scope, changed: Sequence[StoredTurn]) -> None:
    this_turn = turns.update().where(mine(turns), turns.c.id == bindparam("turn"))
    await scope.each(this_turn, [vars(turn) | {"turn": turn.id} for turn in changed])
    emptied = [{"turn": turn.id, "parked_at": None} for turn in changed if not turn.message]
    await scope.each(this_turn, emptied)


async def replace_imported(scope: Scope, changed: Sequence[Message]) -> None:
    """In the history, and among the texts that wait to be read. A row with no words left is deleted."""
    listed = [
        {"row": one.id, "message": one.text, "response": one.reply, "reply_ids": one.reply_ids} for one in changed
    ]
    await scope.each(_this_row(imported_turns), listed)
    await _delete(scope, imported_turns, [one.id for one in changed if not (one.text or one.reply)])
    await scope.each(_this_row(unread_texts), [{"row": one.id, "message": one.text} for one in changed])
    themed = _this_row(unread_texts).where(unread_texts.c.theme != "")
    await scope.each(themed, [{"row": one.id, "theme": one.reply} for one in changed])
    await _delete(scope, unread_texts, [one.id for one in changed if not one.text])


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
    transaction.removed_card_ids += texts
    user = transaction.user
    user.episodic_count, user.archived_count, user.epoch = 0, 0, new_id()
    transaction.next_revision()
    return list(texts), said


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
