"""From a checked record to the session that memory stores: each text with its place, its time and its speaker."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, tzinfo
from itertools import chain
from typing import NamedTuple

from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.transfer import ImportedSession
from heartkeep.problems import Invalid
from heartkeep_gateway.importing.records import ConvertedRecord, SessionRecord, Spoken
from heartkeep_gateway.importing.speakers import UserNames
from heartkeep_gateway.importing.spool import Spool


class Session(NamedTuple):
    head: ImportedSession
    """Without its texts."""
    texts: Spool[JsonObject]
    """The fields of each `ImportedText`."""


def imported_session(record: SessionRecord, names: UserNames, zone: tzinfo, latest: datetime) -> Session:
    """A time with no zone is in `zone`, and one after `latest` is refused."""

    def timed() -> Iterator[tuple[Spoken, datetime | None]]:
        for number, message in enumerate(record.messages or ()):
            yield message, _in_utc(message.timestamp, zone, latest, f"messages.{number}.timestamp")

    first = next((time for _, time in timed() if time), None)
    at = _in_utc(record.timestamp, zone, latest, "timestamp") or first
    if at is None:
        raise Invalid("timestamp: is required, on the record or on its messages")
    head = ImportedSession(
        session_id=record.session_id,
        at=at,
        texts=[],
        theme=record.theme and record.theme.strip(),
        emotional_tone=[tone.strip() for tone in record.emotional_tone if tone.strip()],
        risk_flags=[flag.strip() for flag in record.risk_flags if flag.strip()],
    )
    texts = chain(_spoken(record, names, timed(), first and min(at, first)), _noted(record))
    return Session(head, Spool(_placed(texts, head)))


def _placed(texts: Iterable[JsonObject], head: ImportedSession) -> Iterator[JsonObject]:
    """On the way, it notes when the session ended."""
    # A card's id comes from the text and its position, so a change here would make a second import add it again.
    tidied = (fields | {"text": fields["text"].replace("\r\n", "\n").strip()} for fields in texts)
    for position, fields in enumerate(fields for fields in tidied if fields["text"]):
        at = fields.get("at") or head.at
        head.ended_at = max(head.ended_at or at, at)
        yield fields | {"position": position}


def _in_utc(moment: datetime | None, zone: tzinfo, latest: datetime, field: str) -> datetime | None:
    if moment is None:
        return None
    at = moment if moment.tzinfo else moment.replace(tzinfo=zone)
    if at > latest:
        raise Invalid(f"{field}: {at.isoformat()} is more than a day ahead")
    return at.astimezone(UTC)


def _spoken(
    record: SessionRecord, names: UserNames, timed: Iterable[tuple[Spoken, datetime | None]], at: datetime | None
) -> Iterator[JsonObject]:
    """A message with no time of its own takes that of the one before it, starting from `at`."""
    states_facts = isinstance(record, ConvertedRecord) and record.states_facts
    for message, own_time in timed:
        at = own_time or at
        if message.role in ("user", "assistant"):
            yield {
                "part": "fact" if states_facts else message.role,
                "key": message.key,
                "text": message.content,
                "message_id": message.id,
                "name": message.name,
                "at": at,
                "by_user": message.role == "user" and names.include(message.name),
            }


def _noted(record: SessionRecord) -> Iterator[JsonObject]:
    noted = {"key_moment": record.key_moments, "summary": [record.summary or ""], "follow_up": record.follow_up_topics}
    return ({"part": part, "text": text} for part, texts in noted.items() for text in texts)
