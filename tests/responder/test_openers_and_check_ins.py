from datetime import timedelta

import pytest

from heartkeep.contracts.outreach import Threads
from heartkeep.contracts.users import UserSettings
from heartkeep.contracts.vocabulary import LANGUAGES
from heartkeep_responder.phrases.phrasebook import asks
from tests.responder.builders import NOW, card, emotion, recalled, uses


def ago(days):
    return NOW - timedelta(days=days)


def threads(*cards, away=4, used=None, settings=None, **fields):
    candidates = recalled(*cards, last_used_at=used).candidates
    settings = UserSettings(**{"check_ins": True} | (settings or {}))
    return Threads(at=NOW, candidates=candidates, last_seen_at=ago(away), settings=settings, **fields)


def event(days_ago, text="My audition with Mr Voss is coming up", **fields):
    fields = {"emotion": emotion("anxiety"), "topic": "work"} | fields
    return card(text, kind="follow_up", type="follow_up_intent", event_date=ago(days_ago).date(), **fields)


@pytest.mark.parametrize(("days_ago", "words"), [(2, "How did|since"), (0, "today"), (-2, "close|coming up")])
async def test_the_opener_asks_about_an_event_in_the_right_tense(responder, days_ago, words):
    opener = await responder.open(threads(card(), event(days_ago)))
    assert "My audition" in opener.text
    assert any(word in opener.text for word in words.split("|"))
    assert opener.memories_used == [event(days_ago)]


@pytest.mark.parametrize(
    "painful",
    [
        event(2, "the funeral is on Friday", topic="family", emotion=emotion("sadness")),
        event(2, "the funeral is on Friday", topic="family", emotion=emotion("neutral", valence=-0.15)),
        event(2, "my biopsy is on Friday", topic="health", emotion=emotion("neutral")),
        event(2, "I pay back 4,200 on Friday", topic="money", emotion=emotion("neutral")),
        event(2, "I pay back four thousand on Friday", topic="money", emotion=emotion("neutral")),
        card("she walked out on Friday", days_ago=4),
    ],
)
async def test_an_opener_is_vague_about_a_painful_thing(responder, painful):
    text = (await responder.open(threads(painful))).text
    assert "Friday" not in text
    assert uses(text, "memory.opener.vague")
    assert uses(text, "outreach.ask.open")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("declined", [[], ["questions", "advice", "positivity"]])
async def test_openers_and_check_ins_keep_to_the_language_and_the_boundaries(responder, language, declined):
    theirs = {"language": language, "boundaries": {"techniques": declined}}
    for open_threads in (Threads(at=NOW, **theirs), threads(**theirs), threads(event(2), **theirs)):
        text = (await responder.open(open_threads)).text
        assert uses(text, "outreach.", language=language)
        assert asks(text) != bool(declined)
    for away in range(3, 12):
        later = threads(card(), **theirs).model_copy(update={"at": NOW + timedelta(days=away)})
        wording = (await responder.check_in(later)).wording
        assert uses(wording, "outreach.check_in", language=language)
        assert not (declined and asks(wording))


@pytest.mark.parametrize(
    "open_threads",
    [
        threads(),
        threads(event(-30)),
        threads(event(3), used=ago(2)),
        threads(event(2, resolved=True)),
        threads(event(2, sensitivity=0.8)),
        threads(event(2, exact_value="Voss")),
        threads(card('Keep this for me: "one audition at a time"')),
        threads(event(2), last_session_sensitive=True),
        threads(event(2), settings={"memory_enabled": False}),
    ],
)
async def test_otherwise_the_opener_is_a_plain_greeting(responder, open_threads):
    opener = await responder.open(open_threads)
    assert "audition" not in opener.text
    assert opener.memories_used == []


@pytest.mark.parametrize(
    ("open_threads", "kind"),
    [
        (threads(card()), "gentle_unresolved_followup"),
        (threads(card(type="coping_strategy"), away=2), "coping_strategy_checkin"),
        (threads(away=8), "soft_return"),
        (threads(card(), away=8, last_session_sensitive=True), "soft_return"),
        (threads(card(), settings={"quiet_hours": ["15:00", "15:00"]}), "gentle_unresolved_followup"),
    ],
)
async def test_a_check_in_is_vague_and_the_same_as_its_preview(responder, open_threads, kind):
    decision = await responder.check_in(open_threads)
    assert (decision.should_send, decision.type, decision.blocked_by) == (True, kind, None)
    assert "landlord" not in decision.wording
    assert decision == await responder.check_in(open_threads)


@pytest.mark.parametrize(
    ("open_threads", "reason"),
    [
        (threads(card(), settings={"check_ins": False}), "consent"),
        (threads(card(), settings={"timezone": "Asia/Tokyo"}), "quiet_hours"),
        (threads(card(), settings={"quiet_hours": ["14:00", "16:00"]}), "quiet_hours"),
        (threads(card(), check_ins_sent_at=[ago(3), ago(6)]), "fatigue"),
        (threads(card(), away=60, check_ins_sent_at=[ago(20), ago(30), ago(40)]), "fatigue"),
        (threads(card(), check_ins_sent_at=[ago(1)]), "too_soon"),
        (threads(card(), away=1), "too_soon"),
        (threads(card(sensitivity=0.9)), "no_relevant_memory"),
    ],
)
async def test_a_blocked_check_in_says_why(responder, open_threads, reason):
    decision = await responder.check_in(open_threads)
    assert (decision.should_send, decision.blocked_by, decision.wording) == (False, reason, None)
