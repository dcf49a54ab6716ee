from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, select

from heartkeep.contracts.users import Receipt
from heartkeep_memory.cards.repository import CARDS, stored
from heartkeep_memory.forgetting.matter import Holdings, TurnText
from heartkeep_memory.storage.records import StoredTurn
from heartkeep_memory.storage.scope import USER, Scope, among, mine
from heartkeep_memory.storage.tables import cards, check_ins, sessions, turns, users

_CHANGE = turns.update().where(mine(turns))


async def holdings(scope: Scope) -> Holdings:
    texts = select(*turns.c[tuple(TurnText.model_fields)]).where(mine(turns)).order_by(turns.c.number)
    said = [TurnText.model_validate(row._asdict()) for row in await scope.execute(texts)]
    return Holdings(stored(await scope.execute(CARDS.order_by(cards.c.position))), said)


async def whole_turns(scope: Scope, turn_ids: Sequence[str]) -> list[StoredTurn]:
    rows = await scope.among(select(turns).where(mine(turns), among(turns.c.id)), turn_ids)
    return [StoredTurn.model_validate(row._asdict()) for row in rows]


async def blank_replies(scope: Scope, turn_ids: Sequence[str]) -> None:
    await scope.among(_CHANGE.where(among(turns.c.id)), turn_ids, response="", used_ids=[])


async def replace_turns(scope: Scope, changed: Sequence[StoredTurn]) -> None:
    statement = _CHANGE.where(turns.c.id == bindparam("turn")).values(extract_after=None, parked_at=None)
    await scope.each(statement, [vars(turn) | {"turn": turn.id} for turn in changed])


async def delete_user(scope: Scope) -> tuple[Receipt, Sequence[Any]]:
    """With the turns that went."""
    said = (
        await scope.execute(turns.delete().where(mine(turns)).returning(*turns.c["id", "request_id", "message"]))
    ).all()
    gone = {
        name: (await scope.execute(table.delete().where(mine(table)))).rowcount
        for name, table in {"memories": cards, "sessions": sessions, "check_ins": check_ins}.items()
    }
    await scope.execute(users.delete().where(users.c.id == USER))
    return Receipt(user_id=scope.user_id, turns=len(said), **gone), said
