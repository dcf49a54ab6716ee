"""Drives memory as the gateway does, with readings that the test chooses."""

import asyncio
import json
import uuid
from datetime import UTC, datetime, timedelta

from sqlalchemy import select

from heartkeep.contracts.cues import Cues, FactCandidate, MemoryRequest
from heartkeep.contracts.plan import Plan
from heartkeep.contracts.reading import Emotion, Intent, Perceived, Reading, Topic
from heartkeep.contracts.requests import ForgetRequest, RecallRequest, TurnRecord
from heartkeep.contracts.transfer import ImportCounts, ImportedSession, ImportedText, ImportJob, ReadText
from heartkeep.contracts.turn import State, Turn
from heartkeep.contracts.vocabulary import EMOTIONS
from heartkeep_gateway.importing.exports import packed
from heartkeep_memory.storage.tables import metadata
from tests.memory.taught import TAUGHT

START = datetime(2026, 3, 2, 9, tzinfo=UTC)


def fact(quote, attribute, value=None, subject="user", lead=None, **more):
    """Given a `value`, it repeats a fact of that subject and attribute with the same one, and ends any other."""
    text = f"{lead} … {quote}" if lead else quote
    if value:
        TAUGHT.fills(text, (subject, attribute), value)
    fields = {"kind": "fact", "type": "personal_fact", "value": quote, "span": (0, len(quote))} | more
    return FactCandidate(subject=subject, attribute=attribute, text=text, quote=quote, lead=lead, **fields)


def plan(quote, when, **more):
    return fact(quote, "plan", kind="follow_up", type="follow_up_intent", when=when, **more)


def boundary(quote, attribute, value):
    return fact(quote, attribute, type="preference").model_copy(update={"value": value})


def perceive(
    text, valence=0.0, topic="everyday", sensitivity=0.0, action=None, about=None, acts=(), language="en", **cues
):
    dominant, feeling = ("sadness", "sadness") if valence < 0 else ("joy", "relief" if valence else "neutral")
    distribution = {name: 0.65 if name == dominant else 0.05 for name in EMOTIONS}
    emotion = Emotion(
        distribution=distribution,
        dominant=dominant,
        feeling=feeling,
        intensity=abs(valence),
        confidence=0.8,
        valence=valence,
    )
    reading = Reading(
        emotion=emotion,
        intent=Intent(top="chat", probabilities={"chat": 1.0}),
        topic=Topic(category=topic, keywords=text.lower().split()),
        urgency=0,
        language=language,
    )
    request = MemoryRequest(action=action, about=about) if action else None
    return Perceived(reading=reading, cues=Cues(request=request, **cues), sensitivity=sensitivity, acts=acts)


READINGS = {}
"""What perception is to make of each imported text."""


def imported(text, part="user", facts=(), valence=0.0, acts=(), **more):
    READINGS[text] = perceive(text, facts=list(facts), valence=valence, acts=acts)
    return ImportedText(part=part, text=text, **more)


def transcript(session_id, *messages, at=START, **more):
    """A message is a text, or a text and its facts."""
    pairs = [(message, []) if isinstance(message, str) else message for message in messages]
    texts = [
        imported(text, facts=facts, position=place, message_id=f"m{place}") for place, (text, facts) in enumerate(pairs)
    ]
    return ImportedSession(session_id=session_id, at=at, texts=texts, **more)


class Person:
    def __init__(self, memory, user_id):
        self.memory, self.id, self.at = memory, user_id, START

    def wait(self, **span):
        self.at += timedelta(**span)

    async def record(self, text, reply="I hear you.", used=(), reward=None, strategy="active_listening", **more):
        self.wait(minutes=1)
        extras = {name: more.pop(name) for name in ("request_id", "private", "demo", "llm") if name in more}
        perceived, context = perceive(text, **more), await self.load()
        asked = {"user_id": self.id, "message": text, "perceived": perceived, "at": self.at}
        turn_id = uuid.uuid4().hex
        last, forgetting = context.learning.last_turn, None
        if more.get("action", "").startswith("forget") or (last and last.asked_to_forget_everything):
            place = {"key": turn_id, "turn_id": turn_id, "session_id": context.session_id, "at": self.at}
            forgetting = await self.memory.forgetting.forget(
                ForgetRequest(user_id=self.id, cues=perceived.cues, language=perceived.reading.language, **place)
            )
        state = State(emotion=perceived.reading.emotion, topic=perceived.reading.topic, strategy=strategy)
        turn = Turn(turn_id=turn_id, session_id=context.session_id, response=reply, memories_used=used, state=state)
        turn.memories_forgotten = forgetting.count if forgetting and forgetting.outcome == "forgotten" else 0
        planned = Plan(
            strategy=strategy, reason="", context="low", reward=reward, state={"turns": context.learning.turns}
        )
        return TurnRecord(plan=planned, turn=turn, forgetting=forgetting, **asked, **extras)

    async def say(self, text, **more):
        return (await self.memory.turns.commit(await self.record(text, **more))).turn

    async def tell(self, text, attribute, value=None, subject="user", **more):
        return await self.say(text, facts=[fact(text, attribute, value, subject)], **more)

    async def bring(self, *sessions):
        """Import them."""
        transfer, job_id = self.memory.transfer, await begun(self.memory)
        await transfer.queue(self.id, job_id, 1, list(sessions))
        while step := await transfer.next_step(job_id):
            read = [ReadText(**dict(one), perceived=READINGS[one.text]) for one in step.texts]
            await transfer.store(self.id, job_id, read)
        await transfer.make_searchable(self.id)
        return await _counted(self.memory, job_id)

    async def erase(self):
        return await self.memory.forgetting.erase(self.id, datetime.now(UTC))

    async def load(self, request_id=None):
        return await self.memory.turns.load(self.id, self.at, request_id)

    async def cards(self, kind=None, status=None):
        return (await self.memory.cards.page(self.id, kind, status, 500, None)).items[::-1]

    async def texts(self, kind=None, status=None):
        return [card.text for card in await self.cards(kind, status)]

    async def history(self):
        return (await self.memory.turns.history(self.id, 500, None, None)).items[::-1]

    async def found(self, query):
        hits = await self.memory.retrieval.search(self.id, query, perceive(query), 10, None, self.at)
        return [hit.memory.text for hit in hits.items]

    async def forget(self, about, **more):
        record = await self.record(f"Forget {about}", action="forget_subject", about=about, **more)
        await self.memory.turns.commit(record)
        return record.forgetting.outcome

    async def recall(self, text, offer_advice=False, **more):
        """In a later session."""
        asked = {"user_id": self.id, "message": text, "at": self.at, "session_id": "later"}
        asked["has_subjects_to_leave"] = (await self.load()).boundaries.has_subjects
        request = RecallRequest(perceived=perceive(text, **more), offer_advice=offer_advice, **asked)
        return await self.memory.retrieval.recall(request)

    async def threads(self):
        return [found.card.text for found in (await self.memory.outreach.threads(self.id, self.at)).candidates]

    async def profile(self):
        await self.memory.consumer.finish(self.id)
        return await self.memory.affective.profile(self.id)


async def begun(memory):
    """The id of a new import."""
    await memory.transfer.begin(job := ImportJob(job_id=uuid.uuid4().hex), None, datetime.now(UTC))
    return job.job_id


async def restore(memory, export):
    await memory.transfer.check_export(parts := packed(export))
    await memory.transfer.stage_export(job_id := await begun(memory), 1, parts)
    while await memory.transfer.restore_next(export["user_id"]):
        pass
    return await _counted(memory, job_id)


async def _counted(memory, job_id):
    job = await memory.transfer.job(job_id, None)
    await memory.transfer.finish(job_id)
    await memory.transfer.drop(job_id)
    return ImportCounts(sessions=job.sessions, memories=job.memories, skipped=job.skipped)


async def every_row(memory):
    async with memory.store.database.read() as connection:
        return {
            table.name: list(map(tuple, await connection.execute(select(table)))) for table in metadata.sorted_tables
        }


async def everything_stored(memory, settings):
    """Every row of every table, and every byte of the data folder, in lower case."""
    rows = await every_row(memory)
    files = b"".join(path.read_bytes().rstrip(b"\0") for path in settings.data_dir.rglob("*") if path.is_file())
    return (json.dumps(rows, default=str, ensure_ascii=False).encode() + files).lower()


async def eventually(check):
    async with asyncio.timeout(20):
        while not await check():  # noqa: ASYNC110
            await asyncio.sleep(0.02)
