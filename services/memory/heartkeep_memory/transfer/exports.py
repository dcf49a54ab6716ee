"""A user as one versioned document."""

import math
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError, model_validator

from heartkeep.contracts.base import Contract, JsonObject, UserId, checksum, storable
from heartkeep.contracts.characters import CharacterId, character_of
from heartkeep.contracts.reviews import Review
from heartkeep.problems import Invalid, NotFound, describe
from heartkeep_memory.reviews import repository as reviews
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.provenance import missing_links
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

DEEPEST = 40


class Export(Contract):
    format: Literal["heartkeep-export"]
    version: Literal[1]
    user_id: UserId
    user: UserRecord
    sessions: list[SessionRecord] = []
    turns: list[StoredTurn] = []
    imported_turns: list[ImportedTurn] = []
    cards: list[StoredCard] = []
    check_ins: list[CheckInRecord] = []
    forgotten: list[Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]] = []
    """Tombstones, so that what was forgotten stays so on another installation."""
    reviews: list[Review] = Field(default=[], exclude_if=lambda value: not value)
    """For the user to read. They are this operator's record, so no import brings them in."""
    characters: dict[CharacterId, "Export"] = Field(default={}, exclude_if=lambda value: not value)
    """What each character with its own memory holds."""

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        keys = {"sessions": ["id"], "turns": ["id", "number", "request_id"], "cards": ["id", "position"]}
        for part, names in (keys | {"check_ins": ["day"], "imported_turns": ["id"]}).items():
            for name in names:
                values = [value for item in getattr(self, part) if (value := getattr(item, name)) is not None]
                if len(set(values)) < len(values):
                    raise ValueError(f"{part}: two have the same {name}")
        for index, card in enumerate(self.cards):
            if not 0 < card.position <= self.user.last_position:
                raise ValueError(f"cards.{index}.position: must be from 1 to user.last_position")
            if card.attribute is not None and card.value is None:
                raise ValueError(f"cards.{index}: a card with an attribute needs a value")
        if any(turn.number > self.user.turns for turn in self.turns):
            raise ValueError("user.turns: must be at least the highest turn number")
        if any(own.characters for own in self.characters.values()):
            raise ValueError("characters: a character's memory cannot hold another's")
        return self


def parse(document: JsonObject) -> Export:
    try:
        export = Export.model_validate(_storable(document, DEEPEST))
    except ValidationError as error:
        raise Invalid(describe(error.errors())) from None
    _fill_in_links(export)
    return export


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


def _fill_in_links(export: Export) -> None:
    """Version 0.1.0 wrote the same format without spans, checksums and imported messages."""
    links = missing_links(export.cards) if any("spans" not in card.model_fields_set for card in export.cards) else {}
    for card in export.cards:
        if card.id in links and "spans" not in card.model_fields_set:
            card.spans, card.derived_from = links[card.id]
    for turn in export.turns:
        if turn.request_id and turn.message and "checksum" not in turn.model_fields_set:
            turn.checksum = checksum(turn.message)
    if "imported_turns" not in export.model_fields_set:
        export.imported_turns = [
            ImportedTurn(
                id=card.id, session_id=card.session_id, at=card.said_at, message=card.text, speaker=card.speaker
            )
            for card in export.cards
            if card.kind == "episode" and card.session_id and card.session_position is not None
        ]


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
