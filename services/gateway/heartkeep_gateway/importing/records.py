"""The kinds of record in an import file."""

from datetime import datetime
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationError, model_validator

from heartkeep.contracts.base import MAX_MESSAGE_CHARACTERS, Contract, Identifier, JsonObject, Text, UserId
from heartkeep.problems import Invalid, describe
from heartkeep.text.dates.timestamps import parse_timestamp
from heartkeep_gateway.importing.content_parts import text_of_parts
from heartkeep_gateway.importing.field_names import known_keys, spelling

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


def _role(value: object) -> object:
    return ROLES.get(role := spelling(value[:60]), role) if isinstance(value, str) else value


@cache
def _keys(model: type[Contract]) -> tuple[str, ...]:
    return tuple(model.model_fields)


Passage = Annotated[Text, Field(max_length=MAX_MESSAGE_CHARACTERS)]
Passages = Annotated[list[Passage], Field(fail_fast=True), BeforeValidator(_listed)]
Name = Annotated[Identifier, BeforeValidator(tidy_name)]
Timestamp = Annotated[datetime, BeforeValidator(parse_timestamp)]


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
    messages: Annotated[list[TranscriptMessage], Field(fail_fast=True)] | None = None
    summary: Passage | None = None
    key_moments: Passages = []
    follow_up_topics: Passages = []

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, value: Any) -> object:
        return known_keys(value, _keys(cls))

    @model_validator(mode="after")
    def _has_content(self) -> "SessionRecord":
        if self.messages is None and not (self.summary or self.key_moments or self.follow_up_topics):
            raise ValueError("summary or messages: a session summary needs the first, and a transcript the second")
        return self


class ConvertedMessage(TranscriptMessage):
    key: str
    """Stays the same in a later export, which may have put other messages before it."""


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
    content: JsonObject


Record = SessionRecord | ExportRecord


def parse_record(number: int, value: object, user_id: str | None) -> Record:
    if not isinstance(value, dict):
        raise Invalid(f"record {number}: must be a JSON object")
    try:
        if value.get("format") == EXPORT_FORMAT:
            value["user_id"] = value.get("user_id") or user_id
            return ExportRecord.model_validate({"user_id": value["user_id"], "content": value})
        return SessionRecord.model_validate(value)
    except ValidationError as error:
        raise Invalid(f"record {number}: {describe(error.errors())}") from None
