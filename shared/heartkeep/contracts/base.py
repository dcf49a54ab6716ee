"""The base model, and the field types that make outside input safe to store."""

import re
import zlib
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any

from pydantic import AfterValidator, AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field

JsonObject = dict[str, Any]

MAX_MESSAGE_CHARACTERS = 20_000
USER_ID_PATTERN = r"^[A-Za-z0-9_.@:+|=-]{1,128}$"
EARLIEST = datetime(1970, 1, 1, tzinfo=UTC)
LATEST = datetime(2200, 1, 1, tzinfo=UTC)

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class Contract(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64", allow_inf_nan=False)


def storable(text: str) -> str:
    """Drop NUL, which Postgres refuses, and replace half an emoji, which UTF-8 cannot hold."""
    return _LONE_SURROGATE.sub("\ufffd", text.replace("\x00", ""))


def _storable_if_text(value: object) -> object:
    return storable(value) if isinstance(value, str) else value


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    return text


def _well_formed(user_id: str) -> str:
    if not re.fullmatch(USER_ID_PATTERN, user_id):
        raise ValueError("must be 1 to 128 ASCII letters, digits or _.@:+|=-")
    if not user_id.strip("."):
        raise ValueError("must not be only dots")
    return user_id


def _not_a_number(value: object) -> object:
    if isinstance(value, int | float) or (isinstance(value, str) and ":" not in value):
        raise ValueError("must be an RFC 3339 time, such as 2026-03-01T19:00:00Z")
    return value


def _in_utc(moment: datetime) -> datetime:
    if not EARLIEST <= moment < LATEST:
        raise ValueError(f"must be between the years {EARLIEST.year} and {LATEST.year}")
    return moment.astimezone(UTC)


def utc_now() -> datetime:
    return datetime.now(UTC)


def microseconds(moment: datetime) -> int:
    return (moment - EARLIEST) // timedelta(microseconds=1)


def checksum(text: str) -> int:
    """Enough of a text to tell two apart, and too little to find it again."""
    return zlib.crc32(text.encode(errors="replace")) & 0xFFFF


Text = Annotated[str, BeforeValidator(_storable_if_text)]
Words = Annotated[Text, AfterValidator(_not_blank)]
Message = Annotated[
    str, Field(max_length=MAX_MESSAGE_CHARACTERS), BeforeValidator(_storable_if_text), AfterValidator(_not_blank)
]
Identifier = Annotated[str, Field(min_length=1, max_length=200), BeforeValidator(_storable_if_text)]
UserId = Annotated[str, Field(json_schema_extra={"pattern": USER_ID_PATTERN}), AfterValidator(_well_formed)]
Moment = Annotated[AwareDatetime, BeforeValidator(_not_a_number), AfterValidator(_in_utc)]
