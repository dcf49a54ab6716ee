from datetime import timedelta

import pytest

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.outreach import CheckInDecision
from heartkeep.contracts.users import UserSettings
from heartkeep.problems import NotFound
from tests.memory.driving import fact


async def test_threads_ignore_anything_later(memory, ana):
    (worry,) = (await ana.say("I dread the appraisal", valence=-0.6, topic="work")).memories_saved
    await memory.sessions.open("ana", ana.at, [worry.id])
    then = ana.at
    ana.wait(days=3)
    await ana.say("The appraisal went well", valence=0.7, topic="work", resolves=True)

    before, after = await memory.outreach.threads("ana", then), await memory.outreach.threads("ana", ana.at)
    assert [(found.card, found.times_used, found.last_used_at) for found in before.candidates] == [(worry, 1, then)]
    assert (before.last_seen_at, before.closing_feeling) == (then, "sadness")
    assert (after.candidates, after.closing_feeling) == ([], "relief")


async def test_a_user_gets_one_check_in_a_day_in_their_zone(memory, ana):
    await memory.users.save_settings("ana", UserSettings(check_ins=True, timezone="Asia/Tokyo"))
    await memory.users.save_settings("ben", UserSettings())
    decision = CheckInDecision(should_send=True, type="soft_return", wording="Hello")
    first, same_day, next_day = [
        await memory.outreach.save_check_in("ana", decision, ana.at + timedelta(hours=hours)) for hours in (0, 5, 6)
    ]
    announced = [event.checkin_id for _, event in await memory.events.read("0", 0)]

    assert (same_day, announced) == (None, [first.checkin_id, next_day.checkin_id])
    assert (await memory.outreach.check_in("ana", first.checkin_id)).wording == "Hello"
    with pytest.raises(NotFound):
        await memory.outreach.check_in("ben", first.checkin_id)


async def test_a_session_is_idle_by_the_wall_clock(memory, ana):
    ana.at = utc_now() - timedelta(days=30)
    await ana.say("I baked some bread")
    await memory.sessions.end_if_idle("ana", utc_now())
    assert (await memory.sessions.idle_users(utc_now(), 10), await ana.cards("session_summary")) == ([], [])

    later = utc_now() + timedelta(hours=7)
    assert await memory.sessions.idle_users(later, 10) == ["ana"]
    await memory.sessions.end_if_idle("ana", later)
    assert (await memory.sessions.idle_users(later, 10), len(await ana.cards("session_summary"))) == ([], 1)


async def test_the_message_behind_an_exact_value_is_no_thread(memory, ana):
    code = fact("my code is 4471", "code", "4471", kind="exact", type="remembered_phrase", exact_value="4471")
    await ana.say("I'm scared I'll blank, my code is 4471", valence=-0.6, facts=[code])
    await ana.say("I dread the appraisal", valence=-0.6)
    assert [found.card.text for found in (await memory.outreach.threads("ana", ana.at)).candidates] == [
        "I dread the appraisal"
    ]
