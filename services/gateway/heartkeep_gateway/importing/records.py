"""The three kinds of record in an import file."""

import re
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationError, model_validator

from heartkeep.contracts.base import MAX_MESSAGE_CHARACTERS, Contract, Identifier, JsonObject, Text, UserId
from heartkeep.contracts.transfer import ImportedSession, ImportedText
from heartkeep.problems import Invalid, describe
from heartkeep_gateway.importing.decoding import decode, records_in
from heartkeep_gateway.importing.timestamps import parse_timestamp

EXPORT_FORMAT = "heartkeep-export"
ROLES = {"human": "user", "ai": "assistant", "bot": "assistant", "model": "assistant"}


def _spelling(key: str) -> str:
    return re.sub(r"[\W_]", "", key).lower()


def _name(value: object) -> object:
    """Ids are often numbers, and often have a stray space."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip() if type(value) in (int, str) else value


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _role(value: object) -> object:
    return ROLES.get(role := value.strip().lower(), role) if isinstance(value, str) else value


def _text_of_parts(value: object) -> object:
    if isinstance(value, list) and all(isinstance(part, dict) for part in value):
        return "\n".join(str(part["text"]) for part in value if "text" in part)
    return value


Passage = Annotated[Text, Field(max_length=MAX_MESSAGE_CHARACTERS)]
Passages = Annotated[list[Passage], Field(fail_fast=True), BeforeValidator(_listed)]
Name = Annotated[Identifier, BeforeValidator(_name)]


class _Loose(Contract):
    """Keys match in any case and with any separator, and a null or blank value counts as left out."""

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, value: object) -> object:
        if not isinstance(value, dict):
            return value
        fields = {_spelling(name): name for name in cls.model_fields}
        matched: dict[str, Any] = {}
        for key, given in value.items():
            name = fields.get(_spelling(key))
            blank = given is None or (isinstance(given, str) and not given.strip() and name != "content")
            if name and not blank and matched.setdefault(name, given) != given:
                raise ValueError(f"{name} is given twice, with different values")
        return matched


class _Session(_Loose):
    user_id: Annotated[UserId, BeforeValidator(_name)] | None = None
    session_id: Name
    timestamp: Annotated[datetime, BeforeValidator(parse_timestamp)]
    theme: Passage | None = None
    emotional_tone: Passages = []
    risk_flags: Passages = []


class TranscriptMessage(_Loose):
    role: Annotated[Literal["user", "assistant", "system", "developer", "tool"], BeforeValidator(_role)]
    content: Annotated[Passage, BeforeValidator(_text_of_parts)]
    id: Name | None = None
    name: Name | None = None


class SessionRecord(_Session):
    """A session summary, a transcript, or both."""

    messages: Annotated[list[TranscriptMessage], Field(fail_fast=True)] | None = None
    summary: Passage | None = None
    key_moments: Passages = []
    follow_up_topics: Passages = []

    @model_validator(mode="after")
    def _has_content(self) -> "SessionRecord":
        if self.messages is None and not (self.summary or self.key_moments or self.follow_up_topics):
            raise ValueError("summary or messages: a session summary needs the first, and a transcript the second")
        return self

    def session(self, at: datetime) -> ImportedSession:
        spoken = [
            {"part": message.role, "text": message.content, "message_id": message.id, "name": message.name}
            for message in self.messages or []
            if message.role in ("user", "assistant")
        ]
        noted = {"key_moment": self.key_moments, "summary": [self.summary or ""], "follow_up": self.follow_up_topics}
        texts: list[JsonObject] = [
            *spoken,
            *({"part": part, "text": text} for part, texts in noted.items() for text in texts),
        ]
        tidied = [fields | {"text": str(fields["text"]).replace("\r\n", "\n").strip()} for fields in texts]
        kept = [fields for fields in tidied if fields["text"]]
        return ImportedSession(
            session_id=self.session_id,
            at=at,
            texts=[ImportedText.model_validate(fields | {"position": place}) for place, fields in enumerate(kept)],
            theme=self.theme and self.theme.strip(),
            emotional_tone=[tone.strip() for tone in self.emotional_tone if tone.strip()],
            risk_flags=[flag.strip() for flag in self.risk_flags if flag.strip()],
        )


class ExportRecord(Contract):
    """Memory knows the format, and checks the rest."""

    user_id: UserId
    content: JsonObject


Record = SessionRecord | ExportRecord


def parse_file(content: bytes) -> list[Record]:
    return [_parse_record(number, value) for number, value in enumerate(records_in(decode(content)), 1)]


def _parse_record(number: int, value: object) -> Record:
    if not isinstance(value, dict):
        raise Invalid(f"record {number}: must be a JSON object")
    try:
        if value.get("format") == EXPORT_FORMAT:
            return ExportRecord.model_validate({"user_id": value.get("user_id"), "content": value})
        return SessionRecord.model_validate(value)
    except ValidationError as error:
        raise Invalid(f"record {number}: {describe(error.errors())}") from None
