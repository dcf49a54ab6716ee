"""From a checked record to the session that memory stores: each text with its place, its time and its speaker."""

from collections.abc import Iterator
from datetime import UTC, datetime, tzinfo

from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.transfer import ImportedSession, ImportedText
from heartkeep.problems import Invalid
from heartkeep_gateway.importing.records import ConvertedMessage, ConvertedRecord, SessionRecord
from heartkeep_gateway.importing.speakers import UserNames


def imported_session(record: SessionRecord, names: UserNames, zone: tzinfo, latest: datetime) -> ImportedSession:
    """A time with no zone is in `zone`, and one after `latest` is refused."""
    times = [
        _in_utc(message.timestamp, zone, latest, f"messages.{number}.timestamp")
        for number, message in enumerate(record.messages or [])
    ]
    first = next(filter(None, times), None)
    at = _in_utc(record.timestamp, zone, latest, "timestamp") or first
    if at is None:
        raise Invalid("timestamp: is required, on the record or on its messages")
    texts = [*_spoken(record, names, times, first and min(at, first)), *_noted(record)]
    # A card's id comes from the text and its position, so a change here would make a second import add it again.
    tidied = [fields | {"text": fields["text"].replace("\r\n", "\n").strip()} for fields in texts]
    kept = [fields for fields in tidied if fields["text"]]
    return ImportedSession(
        session_id=record.session_id,
        at=at,
        texts=[ImportedText.model_validate(fields | {"position": place}) for place, fields in enumerate(kept)],
        theme=record.theme and record.theme.strip(),
        emotional_tone=[tone.strip() for tone in record.emotional_tone if tone.strip()],
        risk_flags=[flag.strip() for flag in record.risk_flags if flag.strip()],
    )


def _in_utc(moment: datetime | None, zone: tzinfo, latest: datetime, field: str) -> datetime | None:
    if moment is None:
        return None
    at = moment if moment.tzinfo else moment.replace(tzinfo=zone)
    if at > latest:
        raise Invalid(f"{field}: {at.isoformat()} is more than a day ahead")
    return at.astimezone(UTC)


def _spoken(
    record: SessionRecord, names: UserNames, times: list[datetime | None], at: datetime | None
) -> Iterator[JsonObject]:
    """A message with no time of its own takes that of the one before it, starting from `at`."""
    states_facts = isinstance(record, ConvertedRecord) and record.states_facts
    for message, own_time in zip(record.messages or [], times, strict=True):
        at = own_time or at
        if message.role in ("user", "assistant"):
            yield {
                "part": "fact" if states_facts else message.role,
                "key": message.key if isinstance(message, ConvertedMessage) else None,
                "text": message.content,
                "message_id": message.id,
                "name": message.name,
                "at": at,
                "by_user": message.role == "user" and names.include(message.name),
            }


def _noted(record: SessionRecord) -> Iterator[JsonObject]:
    noted = {"key_moment": record.key_moments, "summary": [record.summary or ""], "follow_up": record.follow_up_topics}
    return ({"part": part, "text": text} for part, texts in noted.items() for text in texts)
