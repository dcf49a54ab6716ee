"""Requests and cards for the responder's tests."""

from datetime import UTC, datetime, timedelta

from heartkeep.contracts.cards import Candidate, Card, Recalled, Source
from heartkeep.contracts.cues import Cues, FactCandidate, MemoryRequest
from heartkeep.contracts.plan import Plan
from heartkeep.contracts.reading import Emotion, Intent, Perceived, Reading, Topic
from heartkeep.contracts.requests import ReplyRequest
from heartkeep.contracts.users import Exchange
from heartkeep_responder.phrases.phrasebook import phrasebook

NOW = datetime(2027, 4, 20, 15, tzinfo=UTC)
VALENCE = {"neutral": 0, "hopefulness": 0.7, "relief": 0.7}


def emotion(feeling="sadness", confidence=0.8, **fields):
    update = {"feeling": feeling, "confidence": confidence, "intensity": 0.6, "valence": VALENCE.get(feeling, -0.7)}
    return Emotion.unknown().model_copy(update=update | fields)


def fact(attribute, text="34", **fields):
    words = {"value": text, "text": text, "quote": text, "span": (0, len(text))}
    return FactCandidate(kind="fact", type="personal_fact", subject="user", attribute=attribute, **words, **fields)


def card(text="My landlord shouted at me about the boiler", days_ago=9, **fields):
    defaults = {"id": text[:20], "kind": "episode", "type": "episode", "quote": text, "topic": "everyday"}
    defaults |= {"importance": 0.7, "sensitivity": 0.2, "emotion": emotion(), "source": Source(session_id="old")}
    return Card(**defaults | {"text": text, "said_at": NOW - timedelta(days=days_ago)} | fields)


def recalled(*cards, answer=None, **candidate):
    return Recalled(candidates=[Candidate(card=one, **candidate) for one in cards], answer=answer)


def exchange(message, response, **fields):
    ids = {"turn_id": "t", "session_id": "now", "generator": "builtin", "strategy": "active_listening"}
    return Exchange(at=NOW, message=message, response=response, **ids | {"emotion": emotion()} | fields)


def request(message="Today was a slog", strategy="active_listening", *, plan=None, action=None, cues=None, **fields):
    felt = {name: fields.pop(name) for name in ("feeling", "confidence", "valence", "intensity") if name in fields}
    intent = fields.pop("intent", "vent")
    reading = Reading(
        emotion=emotion(**felt),
        intent=Intent(top=intent, probabilities={intent: fields.pop("intent_share", 0.9)}),
        topic=Topic(category=fields.pop("topic", "everyday")),
        urgency=0,
        language=fields.pop("language", "en"),
    )
    cues = Cues(request=action and MemoryRequest(action=action), **cues or {})
    perceived = Perceived(reading=reading, cues=cues, acts=fields.pop("acts", []))
    plan = Plan(strategy=strategy, reason="test", **plan or {})
    return ReplyRequest(message=message, perceived=perceived, plan=plan, at=NOW, **fields)


def uses(text, *prefixes, language="en"):
    """Whether it has one of the phrases under these keys."""
    lines = [line for key, lines in phrasebook(language).items() if key.startswith(prefixes) for line in lines]
    assert lines, prefixes
    return any(line.text in text for line in lines)


async def texts(responder, asked, times=15):
    return {(await reply(responder, asked)).text for _ in range(times)}


async def streamed(responder, asked):
    *tokens, last = [event async for event in responder.reply(asked)]
    return [event.token for event in tokens], last.reply


async def reply(responder, asked):
    tokens, whole = await streamed(responder, asked)
    assert "".join(tokens) == whole.text
    return whole
