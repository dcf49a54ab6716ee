"""A user as one versioned document, and back."""

import math
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError, model_validator

from heartkeep.contracts.base import Contract, JsonObject, UserId, storable, utc_now
from heartkeep.contracts.transfer import ImportCounts
from heartkeep.problems import Invalid, NotFound, describe
from heartkeep_memory.affective import learning
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.forgetting import removal
from heartkeep_memory.sessions import lifecycle
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.records import CheckInRecord, SessionRecord, StoredCard, StoredTurn, UserRecord
from heartkeep_memory.storage.transaction import Transaction
from heartkeep_memory.transfer import repository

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


async def export(transaction: Transaction) -> Export:
    if not transaction.exists:
        raise NotFound("there is no such user")
    return Export(
        format="heartkeep-export",
        version=1,
        user_id=transaction.user_id,
        user=UserRecord.model_validate(dict(transaction.user)),
        sessions=sorted(await repository.every(transaction, SessionRecord), key=lambda one: (one.started_at, one.id)),
        turns=sorted(await repository.every(transaction, StoredTurn), key=lambda turn: turn.number),
        cards=sorted(await repository.every(transaction, StoredCard), key=lambda card: card.position),
        check_ins=sorted(await repository.every(transaction, CheckInRecord), key=lambda one: one.day),
        forgotten=sorted(await tombstones.forgotten(transaction)),
    )


async def restore(transaction: Transaction, source: Export) -> ImportCounts:
    """A user with nothing stored becomes the exported one. Any other keeps their settings and gains what they lack."""
    user = transaction.user
    forgotten_since = await tombstones.forgotten(transaction) - set(source.forgotten)
    is_empty = not (user.turns or user.last_position)
    if is_empty:
        await lifecycle.end(transaction)
        _become(transaction, source.user)

    def was_forgotten(item: StoredTurn | StoredCard) -> bool:
        return tombstones.of_id(item.id) in forgotten_since

    requests = await repository.request_ids(transaction)
    said = [turn for turn in await repository.absent(transaction, source.turns) if turn.request_id not in requests]
    said = [removal.blanked(turn) if was_forgotten(turn) else turn for turn in said]
    made = [card for card in await repository.absent(transaction, source.cards) if not was_forgotten(card)]
    met = await repository.absent(transaction, source.sessions)
    if not is_empty:
        _append(transaction, met, said, made)
    await repository.add(transaction, met, said, source.check_ins)
    await cards.add(transaction, made)
    await tombstones.bury(transaction, source.forgotten)
    if is_empty and forgotten_since and user.state:
        user.state = removal.unread(user.state)
    if (said or made) and (forgotten_since or not is_empty):
        await learning.relearn(transaction)
    return ImportCounts(users=1, sessions=len(met), memories=len(made), skipped=len(source.cards) - len(made))


def _become(transaction: Transaction, exported: UserRecord) -> None:
    for name, value in exported:
        setattr(transaction.user, name, value)
    transaction.user.episodic_count = transaction.user.archived_count = 0  # Counted again as the cards go in.
    transaction.user.touched_at = utc_now() if exported.session_id else None


def _append(
    transaction: Transaction,
    met: Sequence[SessionRecord],
    said: Sequence[StoredTurn],
    made: Sequence[StoredCard],
) -> None:
    for session in met:
        session.ended_at = session.ended_at or session.started_at
    for number, turn in enumerate(said, transaction.user.turns + 1):
        turn.number = transaction.user.turns = number
    for position, card in enumerate(made, transaction.user.last_position + 1):
        card.position = position
    transaction.user.sessions += sum(not session.imported for session in met)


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
