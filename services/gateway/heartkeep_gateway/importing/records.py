"""The kinds of record in an import file."""

from collections.abc import Iterable
from datetime import datetime
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, GetPydanticSchema, ValidationError, model_validator

from heartkeep.contracts.base import MAX_MESSAGE_CHARACTERS, Contract, Identifier, Text, UserId
from heartkeep.contracts.transfer import PackedExport
from heartkeep.problems import Invalid, describe
from heartkeep.text.dates.timestamps import parse_timestamp
from heartkeep_gateway.importing.content_parts import text_of_parts
from heartkeep_gateway.importing.exports import packed
from heartkeep_gateway.importing.field_names import known_keys, spelling
from heartkeep_gateway.importing.json_values import ARRAYS
from heartkeep_gateway.importing.spool import Spool

EXPORT_FORMAT = "heartkeep-export"
ROLES = {"human": "user", "ai": "assistant", "bot": "assistant", "model": "assistant", "function": "tool"}
_UNSPOKEN = ("system", "developer", "tool")
_IN_PLACE_OF_WORDS = {"content", "toolcalls", "functioncall"}


def tidy_name(value: object) -> object:
    """Ids are often numbers, and often have a stray space."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip() if type(value) in (int, str) else value


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _array(value: object) -> object:
    if not isinstance(value, ARRAYS):
        raise ValueError("Input should be a valid list")
    return value.drained() if isinstance(value, Spool) else value


def _role(value: object) -> object:
    return ROLES.get(role := spelling(value[:60]), role) if isinstance(value, str) else value


@cache
def _keys(model: type[Contract]) -> tuple[str, ...]:
    return tuple(model.model_fields)


Passage = Annotated[Text, Field(max_length=MAX_MESSAGE_CHARACTERS)]
Passages = Annotated[list[Passage], Field(fail_fast=True), BeforeValidator(_listed)]
ManyPassages = Annotated[Iterable[Passage], BeforeValidator(_array), BeforeValidator(_listed), AfterValidator(Spool)]
Name = Annotated[Identifier, BeforeValidator(tidy_name)]
Timestamp = Annotated[datetime, BeforeValidator(parse_timestamp)]


class Spoken(NamedTuple):
    """A message that has been checked."""

    role: str
    content: str
    id: str | None
    name: str | None
    timestamp: datetime | None
    key: str | None = None
    """For another product's: it stays the same in a later export, which may have put other messages before it."""


class TranscriptMessage(Contract):
    role: Annotated[Literal["user", "assistant", "system", "developer", "tool"], BeforeValidator(_role)]
    content: Annotated[Passage, BeforeValidator(text_of_parts)]
    id: Name | None = None
    name: Name | None = None
    timestamp: Timestamp | None = None

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, value: Any) -> object:
        if not isinstance(value, dict):
            return value
        role = _role(known_keys(value, ("role",)).get("role"))
        if role in _UNSPOKEN:
            # It is not stored, so nothing in it is a reason to refuse the file.
            return {"role": role, "content": ""}
        found = known_keys(value, _keys(cls))
        if role == "assistant" and "content" not in found and _IN_PLACE_OF_WORDS.intersection(map(spelling, value)):
            found["content"] = ""
        return found


def _spooled(messages: Iterable[TranscriptMessage]) -> Spool[Spoken]:
    return Spool(Spoken(one.role, one.content, one.id, one.name, one.timestamp) for one in messages)


# Pydantic checks an `Iterable` an item at a time, as it is read.
Messages = Annotated[Iterable[TranscriptMessage], BeforeValidator(_array), AfterValidator(_spooled)]


class SessionRecord(Contract):
    """A session summary, a transcript, or both."""

    user_id: Annotated[UserId, BeforeValidator(tidy_name)] | None = None
    user_name: Name | None = None
    """Which speaker's `name` is the user's."""
    session_id: Name
    timestamp: Timestamp | None = None
    theme: Passage | None = None
    emotional_tone: Passages = []
    risk_flags: Passages = []
    messages: Annotated[Iterable[Spoken], GetPydanticSchema(lambda _, schema: schema(Messages))] | None = None
    summary: Passage | None = None
    key_moments: ManyPassages = ()
    follow_up_topics: ManyPassages = ()

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, value: Any) -> object:
        return known_keys(value, _keys(cls))

    @model_validator(mode="after")
    def _has_content(self) -> "SessionRecord":
        if self.messages is None and not (self.summary or self.key_moments or self.follow_up_topics):
            raise ValueError("summary or messages: a session summary needs the first, and a transcript the second")
        return self


class ConvertedRecord(SessionRecord):
    """A transcript made from another product's file."""

    place: str
    """Where it starts in the file, for a refusal."""
    states_facts: bool = False
    """Its messages are statements about the user, and not their words."""
    left_out: int = 0
    split: int = 0


class ExportRecord(Contract):
    """Memory knows the format, and checks the rest."""

    user_id: UserId
    content: PackedExport


Record = SessionRecord | ExportRecord


def parse_record(number: int, value: object, user_id: str | None) -> Record:
    if not isinstance(value, dict):
        raise Invalid(f"record {number}: must be a JSON object")
    try:
        if value.get("format") == EXPORT_FORMAT:
            value["user_id"] = value.get("user_id") or user_id
            return ExportRecord.model_validate({"user_id": value["user_id"], "content": packed(value)})
        return SessionRecord.model_validate(value)
    except ValidationError as error:
        raise Invalid(f"record {number}: {describe(error.errors())}") from None
