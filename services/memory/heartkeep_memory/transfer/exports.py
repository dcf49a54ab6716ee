"""A user as one versioned document."""

from typing import Annotated, Literal

from pydantic import Field

from heartkeep.contracts.base import Contract, UserId
from heartkeep.contracts.characters import CharacterId, character_of
from heartkeep.contracts.reviews import Review
from heartkeep.problems import NotFound
from heartkeep_memory.reviews import repository as reviews
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.records import (
    CHOICES,
    CheckInRecord,
    ImportedTurn,
    SessionRecord,
    StoredCard,
    StoredTurn,
    UserRecord,
)
from heartkeep_memory.storage.transaction import Transaction
from heartkeep_memory.transfer import repository


class _Head(Contract):
    format: Literal["heartkeep-export"]
    version: Literal[1]
    user_id: UserId
    user: UserRecord


class Rows(Contract):
    sessions: list[SessionRecord] = []
    turns: list[StoredTurn] = []
    imported_turns: list[ImportedTurn] = []
    cards: list[StoredCard] = []
    check_ins: list[CheckInRecord] = []
    forgotten: list[Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]] = []
    """Tombstones, so that what was forgotten stays so on another installation."""


class Export(Rows, _Head):
    reviews: list[Review] = Field(default=[], exclude_if=lambda value: not value)
    """For the user to read. They are this operator's record, so no import brings them in."""
    characters: dict[CharacterId, "Export"] = Field(default={}, exclude_if=lambda value: not value)
    """What each character with its own memory holds."""


async def export(transaction: Transaction) -> Export:
    reviewed = await reviews.of_user(transaction)  # Someone who talks only in private has nothing else.
    if not (transaction.exists or reviewed):
        raise NotFound("there is no such user")
    inherited = CHOICES if character_of(transaction.user_id) else ()
    return Export(
        format="heartkeep-export",
        version=1,
        user_id=transaction.owner.user_id,
        user=UserRecord.model_validate({name: value for name, value in transaction.user if name not in inherited}),
        sessions=sorted(await repository.every(transaction, SessionRecord), key=lambda one: (one.started_at, one.id)),
        turns=sorted(await repository.every(transaction, StoredTurn), key=lambda turn: turn.number),
        imported_turns=sorted(await repository.every(transaction, ImportedTurn), key=lambda turn: turn.number),
        cards=sorted(await repository.every(transaction, StoredCard), key=lambda card: card.position),
        check_ins=sorted(await repository.every(transaction, CheckInRecord), key=lambda one: one.day),
        reviews=reviewed,
        forgotten=sorted(await tombstones.forgotten(transaction)),
    )
