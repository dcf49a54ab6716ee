"""A user as one versioned document, and back."""

import math
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError, model_validator
from sqlalchemy import Table, select

from heartkeep.contracts.base import Contract, JsonObject, UserId, storable, utc_now
from heartkeep.contracts.transfer import ImportCounts
from heartkeep.problems import Invalid, NotFound, describe
from heartkeep_memory.affective import learning
from heartkeep_memory.forgetting import removal as forgetting
from heartkeep_memory.sessions import lifecycle as sessions
from heartkeep_memory.storage import tables, tombstones
from heartkeep_memory.storage.records import CheckInRecord, Record, SessionRecord, StoredCard, StoredTurn, UserRecord
from heartkeep_memory.storage.transaction import Account

DEEPEST = 40


class Export(Contract):
    format: Literal["heartkeep-export"]
    version: Literal[1]
    user_id: UserId
    user: UserRecord
    sessions: list[SessionRecord] = []
    turns: list[StoredTurn] = []
    cards: list[StoredCard] = []
    check_ins: list[CheckInRecord] = []
    forgotten: list[Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]] = []
    """Tombstones, so that what was forgotten stays so on another installation."""

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        keys = {"sessions": ["id"], "turns": ["id", "number", "request_id"], "cards": ["id", "position"]}
        for part, names in (keys | {"check_ins": ["day"]}).items():
            for name in names:
                values = [value for item in getattr(self, part) if (value := getattr(item, name)) is not None]
                if len(set(values)) < len(values):
                    raise ValueError(f"{part}: two have the same {name}")
        for index, card in enumerate(self.cards):
            if not 0 < card.position <= self.user.last_position:
                raise ValueError(f"cards.{index}.position: must be from 1 to user.last_position")
            if card.attribute is not None and None in (card.subject, card.value):
                raise ValueError(f"cards.{index}: a card with an attribute needs a subject and a value")
        if any(turn.number > self.user.turns for turn in self.turns):
            raise ValueError("user.turns: must be at least the highest turn number")
        return self


def parse(document: JsonObject) -> Export:
    try:
        return Export.model_validate(_storable(document, DEEPEST))
    except ValidationError as error:
        raise Invalid(describe(error.errors())) from None


async def export(account: Account) -> Export:
    if not account.exists:
        raise NotFound("there is no such user")
    return Export(
        format="heartkeep-export",
        version=1,
        user_id=account.user.id,
        user=UserRecord.model_validate(dict(account.user)),
        sessions=sorted(await _all(account, tables.sessions, SessionRecord), key=lambda one: (one.started_at, one.id)),
        turns=sorted(await _all(account, tables.turns, StoredTurn), key=lambda turn: turn.number),
        cards=sorted(await _all(account, tables.cards, StoredCard), key=lambda card: card.position),
        check_ins=sorted(await _all(account, tables.check_ins, CheckInRecord), key=lambda one: one.day),
        forgotten=sorted(await tombstones.forgotten(account)),
    )


async def restore(account: Account, source: Export) -> ImportCounts:
    """A user with nothing stored becomes the exported one. Any other keeps their settings and gains what they lack."""
    user = account.user
    forgotten_since = await tombstones.forgotten(account) - set(source.forgotten)
    is_empty = not (user.turns or user.last_position)
    if is_empty:
        await sessions.end(account)
        _become(account, source.user)

    def was_forgotten(item: StoredTurn | StoredCard) -> bool:
        return tombstones.of_id(item.id) in forgotten_since

    requests = await _values(account, tables.turns, "request_id") - {None}
    said = [turn for turn in await _absent(account, tables.turns, source.turns) if turn.request_id not in requests]
    said = [forgetting.blanked(turn) if was_forgotten(turn) else turn for turn in said]
    made = [card for card in await _absent(account, tables.cards, source.cards) if not was_forgotten(card)]
    met = await _absent(account, tables.sessions, source.sessions)
    if not is_empty:
        _append(account, met, said, made)
    await _insert(account, tables.sessions, [dict(session) for session in met])
    await _insert(account, tables.turns, [_turn_row(turn, user.demo) for turn in said])
    await _insert(account, tables.check_ins, [dict(check_in) for check_in in source.check_ins])
    await account.add_cards(made)
    await tombstones.bury(account, source.forgotten)
    if is_empty and forgotten_since and user.state:
        user.state = sessions.unread(user.state)
    if (said or made) and (forgotten_since or not is_empty):
        await learning.relearn(account)
    return ImportCounts(users=1, sessions=len(met), memories=len(made), skipped=len(source.cards) - len(made))


def _become(account: Account, exported: UserRecord) -> None:
    for name, value in exported:
        setattr(account.user, name, value)
    account.user.episodic_count = account.user.archived_count = 0  # Counted again as the cards go in.
    account.user.touched_at = utc_now() if exported.session_id else None


def _append(
    account: Account,
    met: Sequence[SessionRecord],
    said: Sequence[StoredTurn],
    made: Sequence[StoredCard],
) -> None:
    for session in met:
        session.ended_at = session.ended_at or session.started_at
    for number, turn in enumerate(said, account.user.turns + 1):
        turn.number = account.user.turns = number
    for position, card in enumerate(made, account.user.last_position + 1):
        card.position = position
    account.user.sessions += sum(not session.imported for session in met)


def _turn_row(turn: StoredTurn, demo: bool) -> dict[str, Any]:
    pooled = turn.reward is not None and not demo
    return dict(turn, attempts=0, pooled_at=min(turn.at, utc_now()) if pooled else None)


async def _all(account: Account, table: Table, shape: type[Record]) -> list[Any]:
    query = select(*table.c[tuple(shape.model_fields)]).where(account.owns(table))
    return [shape.model_validate(row._asdict()) for row in await account.connection.execute(query)]


async def _values(account: Account, table: Table, column: str) -> set[str | None]:
    return set(await account.connection.scalars(select(table.c[column]).where(account.owns(table))))


async def _absent(account: Account, table: Table, items: Sequence[Any]) -> list[Any]:
    stored = await _values(account, table, "id")
    return [item for item in items if item.id not in stored]


async def _insert(account: Account, table: Table, rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        insert = account.database.insert(table).on_conflict_do_nothing()
        await account.connection.execute(insert, [row | {"user_id": account.user.id} for row in rows])


def _storable(value: Any, depth: int) -> Any:
    if depth == 0:
        raise Invalid(f"the export is nested more than {DEEPEST} levels deep")
    if isinstance(value, dict):
        return {_storable(key, depth): _storable(item, depth - 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_storable(item, depth - 1) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        raise Invalid("the export holds NaN or an infinite number")
    return storable(value) if isinstance(value, str) else value
