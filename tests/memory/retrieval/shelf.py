"""Cards written straight into the tables, so that a test decides every field."""

import uuid
from datetime import UTC, datetime, timedelta

from sqlalchemy import delete, select, update

from heartkeep.contracts.cues import Cues
from heartkeep.contracts.reading import Emotion, Intent, Perceived, Reading, Topic
from heartkeep.contracts.requests import RecallRequest
from heartkeep.contracts.vocabulary import EMOTIONS
from heartkeep_memory.storage.tables import cards, users

NOW = datetime(2026, 6, 17, 12, tzinfo=UTC)
USER = "ada"
_BLANK = {"BOOLEAN": False, "INTEGER": 0, "BIGINT": 0, "FLOAT": 0.3, "JSON": {}, "TEXT": "", "DATETIME": NOW}


def feeling(name, valence):
    distribution = dict.fromkeys(EMOTIONS, 0.02) | {name: 0.86}
    return Emotion(
        distribution=distribution, dominant=name, feeling="neutral", intensity=0.6, confidence=0.8, valence=valence
    )


def perceived(emotion=None, topic="everyday", request=None):
    intent = Intent(top="chat", probabilities={"chat": 1})
    reading = Reading(
        emotion=emotion or Emotion.unknown(), intent=intent, topic=Topic(category=topic), urgency=0, language="en"
    )
    return Perceived(reading=reading, cues=Cues(request=request))


def turn(message, user=USER, emotion=None, topic="everyday", request=None, **fields):
    fields = {"at": NOW, "session_id": "now"} | fields
    return RecallRequest(user_id=user, message=message, perceived=perceived(emotion, topic, request), **fields)


def texts(recalled):
    return [candidate.card.text for candidate in recalled.candidates]


def _blank(table):
    required = [column for column in table.c if not column.nullable]
    return {column.name: _BLANK.get(str(column.type)) for column in required}


class Shelf:
    def __init__(self, database):
        self.database = database
        self._position = 0

    async def add(self, text, **fields):
        return (await self.add_all([text], **fields))[0]

    async def add_all(self, texts, user=USER, days_ago=10, emotion=None, **fields):
        """Each card is in a session of its own, unless `session_id` says otherwise."""
        async with self.database.write() as connection:
            new_user = _blank(users) | {"id": user, "epoch": uuid.uuid4().hex}
            await connection.execute(self.database.insert(users).values(new_user).on_conflict_do_nothing())
            common = _blank(cards) | {
                "user_id": user,
                "revision": await self._raise_revision(connection, user),
                "kind": "episode",
                "type": "episode",
                "status": "current",
                "topic": "everyday",
                "said_at": NOW - timedelta(days_ago),
                "emotion": (emotion or Emotion.unknown()).model_dump(),
                "message_ids": [],
            }
            rows = [common | self._own_fields(text) | fields for text in texts]
            await connection.execute(cards.insert(), rows)
        return [row["id"] for row in rows]

    async def change(self, card_id, user=USER, **fields):
        async with self.database.write() as connection:
            revision = await self._raise_revision(connection, user)
            await connection.execute(update(cards).where(cards.c.id == card_id).values(revision=revision, **fields))

    async def delete(self, card_id, user=USER):
        async with self.database.write() as connection:
            await connection.execute(delete(cards).where(cards.c.id == card_id))
        await self.set_user(user, epoch=uuid.uuid4().hex)

    async def set_user(self, user=USER, **fields):
        async with self.database.write() as connection:
            await connection.execute(update(users).where(users.c.id == user).values(**fields))

    async def rows(self):
        async with self.database.read() as connection:
            return list(await connection.execute(select(cards).order_by(cards.c.position)))

    def _own_fields(self, text):
        self._position += 1
        card_id = uuid.uuid4().hex
        return {"id": card_id, "origins": [card_id], "session_id": card_id, "position": self._position, "text": text}

    async def _raise_revision(self, connection, user):
        raised = update(users).where(users.c.id == user).values(revision=users.c.revision + 1)
        return await connection.scalar(raised.returning(users.c.revision))
