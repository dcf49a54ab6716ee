from datetime import date

import pytest

from heartkeep.contracts.plan import Reward
from heartkeep.contracts.requests import Reply
from heartkeep.contracts.users import UserSettings
from heartkeep.problems import Invalid, NotFound
from tests.memory.driving import Person, everything_stored, fact


async def test_a_repeated_turn_is_stored_once_and_replays_the_same(memory, ana):
    record = await ana.record("I live in Leeds", request_id="r1", facts=[fact("I live in Leeds", "home", "Leeds")])
    first = await memory.turns.commit(record)
    retry = record.model_copy(update={"turn": record.turn.model_copy(update={"turn_id": "other"})})

    assert (first.turn.stored, first.turn.state.turn, first.turn.state.memory.episodic_count) == (True, 1, 1)
    for again in (await memory.turns.commit(record), await memory.turns.commit(retry)):
        assert again.turn == first.turn
    assert (await ana.load("r1")).replay == first.turn
    assert (await Person(memory, "ben").load("r1")).replay is None
    assert [card.kind for card in await ana.cards()] == ["episode", "fact"]


async def test_a_long_silence_starts_a_session_and_sums_up_the_last(memory, ana):
    promised = (await ana.load()).session_id
    await ana.say("My boss shouted at me", valence=-0.7, topic="work")
    await ana.say("Talking it through has calmed me", valence=0.4)
    assert [turn.session_id for turn in (await ana.load()).working] == [promised, promised]

    ana.wait(hours=7)
    context = await ana.load()
    assert (context.session_is_new, context.working) == (True, [])
    assert (await ana.say("morning")).session_id == context.session_id != promised
    assert await ana.texts("session_summary") == ["Talked about work, feeling sad at first and relieved by the end."]
    newest = await memory.sessions.page("ana", 1, None)
    (oldest,) = (await memory.sessions.page("ana", 1, newest.next)).items
    assert (newest.items[0].ended_at, oldest.turns, oldest.ended_at is not None) == (None, 2, True)


async def test_only_substantive_messages_become_episodes(ana):
    await ana.say("Ok, thanks so much", acts=["thanks"])
    await ana.say("yep", answer="yes")
    for text in ("🙂", "I can’t sleep", "我很累"):
        await ana.say(text)
    await ana.say("Where do I live?", action="recall")
    assert await ana.texts() == ["I can’t sleep", "我很累"]


async def test_facts_merge_and_supersede_in_the_order_they_were_said(ana):
    await ana.tell("I live in Leeds", "home", "Leeds")
    await ana.tell("My home is Leeds", "home", "Leeds")
    ana.wait(days=30)
    await ana.tell("I moved to Cork", "home", "Cork")
    ana.wait(days=-10)
    await ana.tell("I live in Bath", "home", "Bath")

    assert await ana.texts("fact", "superseded") == ["I live in Leeds", "I live in Bath"]
    assert await ana.texts("fact", "current") == await ana.texts("episode", "current") == ["I moved to Cork"]


async def test_a_date_is_in_the_users_zone(memory, ana):
    await memory.users.save_settings("ana", UserSettings(timezone="Pacific/Honolulu"))
    event = fact("My viva is tomorrow", "event", "viva", kind="follow_up", type="follow_up_intent", when="tomorrow")
    await ana.say(event.quote, facts=[event])
    assert (await ana.cards("follow_up"))[0].event_date == date(2026, 3, 2)


async def test_good_news_resolves_the_trouble_that_it_is_about(ana):
    await ana.say("I dread the appraisal", valence=-0.6, topic="work")
    await ana.say("My knee hurts", valence=-0.6, topic="health")
    ana.wait(days=2)
    await ana.say("The appraisal went well", valence=0.7, topic="work", resolves=True)
    assert [card.text for card in await ana.cards("episode") if card.resolved] == ["I dread the appraisal"]


async def test_an_implied_reward_never_replaces_a_rating(memory, ana):
    first, second = await ana.say("one thing"), await ana.say("another thing")
    await memory.affective.rate("ana", first.turn_id, False)
    for turn in (first, second):
        await ana.say("more", reward=Reward(turn_id=turn.turn_id, value=0.7, explicit=False))

    outcomes = (await ana.load()).learning.outcomes
    assert [(outcome.reward, outcome.explicit) for outcome in outcomes] == [(0, True), (0.7, False)]
    assert (await ana.history())[0].feedback == "unhelpful"
    with pytest.raises(NotFound):
        await memory.affective.rate("ben", first.turn_id, True)


async def test_a_demo_user_teaches_and_counts_for_no_one(memory, ana):
    await memory.affective.rate("demo", (await Person(memory, "demo").say("a bad day", demo=True)).turn_id, True)
    await memory.affective.refresh_population()
    assert not (await ana.load()).learning.population.get("low")

    await memory.affective.rate("ana", (await ana.say("a bad day")).turn_id, True)
    await memory.affective.refresh_population()
    assert (await ana.load()).learning.population["low"] == {"active_listening": (1, 1)}
    assert (await memory.installation.status()).total_turns == 1


async def test_a_private_turn_leaves_nothing(memory, stored_in, ana):
    assert not (await ana.say("I met Wexcombe", private=True)).stored
    assert await memory.users.settings("ana") is None
    assert b"wexcombe" not in await everything_stored(memory, stored_in)


async def test_with_memory_off_only_the_open_session_is_kept(memory, stored_in, ana):
    await memory.users.save_settings("ana", UserSettings(memory_enabled=False))
    await ana.tell("I live in Wexcombe", "home", "Wexcombe", valence=-0.8)
    assert ([turn.message for turn in (await ana.load()).working], await ana.cards()) == (["I live in Wexcombe"], [])
    assert (await ana.profile()).baseline.turns == 0

    await memory.sessions.end("ana", ana.at)
    assert b"wexcombe" not in await everything_stored(memory, stored_in)


async def test_history_is_paged_and_shows_a_replaced_reply(memory, ana):
    turns = [await ana.say(f"message {number}") for number in range(3)]
    await memory.turns.replace_reply("ana", turns[0].turn_id, Reply(text="Second try."))
    page = await memory.turns.history("ana", 2, None, None)
    last = await memory.turns.history("ana", 2, page.next, None)
    assert [turn.message for turn in page.items] == ["message 2", "message 1"]
    assert ([turn.response for turn in last.items], last.next) == (["Second try."], None)
    for listing in (memory.turns.history("ana", 2, "²", None), memory.sessions.page("ana", 2, "00")):
        with pytest.raises(Invalid, match="cursor"):
            await listing
