import json

import pytest

from heartkeep.contracts.cards import CardEdit
from heartkeep.contracts.outreach import CheckInDecision
from heartkeep.contracts.transfer import ImportCounts, ImportedSession
from heartkeep.contracts.users import SafetyPlan, UserSettings
from heartkeep.problems import Invalid, NotFound
from heartkeep_gateway.importing.exports import packed
from heartkeep_memory.service import open_memory
from heartkeep_memory.transfer.imports import flagged_sensitivity
from tests.memory.driving import START, Person, begun, fact, imported, perceive, restore, transcript


def summary(risk_flags):
    parts = {
        "key_moment": "Froze in a meeting",
        "summary": "A hard week at the office",
        "follow_up": "The next meeting",
    }
    texts = [imported(text, part, valence=-0.5, position=place) for place, (part, text) in enumerate(parts.items())]
    return ImportedSession(
        session_id="s1", at=START, texts=texts, emotional_tone=["sad", "Anxious"], risk_flags=risk_flags
    )


async def live_a_little(ana):
    memory = ana.memory
    await memory.users.save_settings("ana", UserSettings(timezone="Asia/Tokyo", check_ins=True))
    await memory.users.save_safety_plan("ana", SafetyPlan(people=["Miso’s vet"]))
    await ana.bring(transcript("s0", "我喜欢跑步"))
    first = await ana.tell("I live in Leeds", "home", "Leeds", valence=-0.6, topic="self", request_id="r1")
    await memory.affective.rate("ana", first.turn_id, True)
    ana.wait(days=1)
    _, cork = (await ana.tell("I moved to Cork", "home", "Cork", valence=0.6)).memories_saved
    await memory.forgetting.correct_card("ana", cork.id, CardEdit(text="I moved to Cobh"), perceive("I moved to Cobh"))
    await memory.outreach.save_check_in("ana", CheckInDecision(should_send=True, wording="Hello"), ana.at)


async def test_every_imported_message_is_one_searchable_episode(memory, ana):
    file = [
        transcript("s1", ("I live in Leeds", [fact("I live in Leeds", "home", "Leeds")]), "ok", "ok"),
        transcript("s2", ("I moved to Cork", [fact("I moved to Cork", "home", "Cork")])),
    ]
    assert await ana.bring(*file) == ImportCounts(sessions=2, memories=6)
    assert await ana.bring(*file) == ImportCounts(skipped=4)

    assert [card.source.message_ids for card in await ana.cards("episode")] == [["m0"], ["m1"], ["m2"], ["m0"]]
    assert await ana.texts("fact", "current") == ["I moved to Cork"]
    assert (await ana.found("Cork"))[0] == "I moved to Cork"
    assert (await memory.users.state("ana")).memory.episodic_count == 4


async def test_one_speakers_facts_do_not_end_anothers(memory, ana):
    session = transcript(
        "s1", *((f"I live in {town}", [fact(f"I live in {town}", "home", town)]) for town in ("Leeds", "Cork"))
    )
    session.texts[0].name, session.texts[1].name, session.texts[1].by_user = "Ana", "Ben", False
    await ana.bring(session)
    assert await ana.texts(status="superseded") == []


async def test_a_flagged_summary_gives_sensitive_cards(memory, ana):
    await ana.bring(summary(["something_new"]))
    assert [(card.kind, card.sensitivity) for card in await ana.cards()] == [
        ("key_moment", 0.85),
        ("session_summary", 0.85),
        ("follow_up", 0.85),
    ]
    threads = await memory.outreach.threads("ana", START)
    assert (threads.last_seen_at, threads.closing_feeling, threads.last_session_sensitive) == (START, "anxiety", True)


@pytest.mark.parametrize(
    ("flags", "expected"), [([], 0), (["None"], 0), (["High stress"], 0.45), (["stress", "自杀"], 0.85)]
)
def test_only_plainly_mild_flags_are_mild(flags, expected):
    assert flagged_sensitivity(flags) == expected


async def test_an_export_restores_an_identical_user_on_the_other_database(
    memory, stored_in, postgres_url, ana, tmp_path
):
    await live_a_little(ana)
    export = json.loads(json.dumps(await memory.transfer.export("ana")))
    elsewhere = {"data_dir": tmp_path / "other", "database_url": None if stored_in.database_url else postgres_url}

    async with open_memory(stored_in.model_copy(update=elsewhere)) as other:
        assert (await restore(other, export)).memories == len(export["cards"])
        assert (await restore(other, export)).memories == 0
        assert await other.transfer.export("ana") == export
        assert await other.turns.load("ana", ana.at, "r1") == await ana.load("r1")
        assert await other.affective.profile("ana") == await memory.affective.profile("ana")
        assert "I moved to Cobh" in await Person(other, "ana").found("Cobh")


async def test_an_export_restores_an_erased_user_and_joins_a_new_life(memory, ana):
    await live_a_little(ana)
    export = await memory.transfer.export("ana")
    await ana.erase()
    with pytest.raises(NotFound):
        await memory.transfer.export("ana")
    await restore(memory, export)
    assert await memory.transfer.export("ana") == export

    await ana.erase()
    await ana.say("I baked some bread")
    await restore(memory, export)
    assert (await ana.say("hello", acts=["greeting"])).state.turn == 4
    assert len(await ana.cards()) == len(export["cards"]) + 1


async def test_a_bad_export_is_refused_by_field(memory, ana):
    await ana.say("I baked some bread")
    export = await memory.transfer.export("ana")
    (card,), (turn,) = export["cards"], export["turns"]
    damage = {
        "version": {"version": 2},
        "cards.0.said_at": {"cards": [card | {"said_at": "0001-01-01T00:00:00Z"}]},
        "cards: two have the same id": {"cards": [card, card]},
        "turns.0.number": {"turns": [turn | {"number": 2**70}]},
        "nested": {"user": {"planner_state": json.loads('{"a":' * 50 + "1" + "}" * 50)}},
    }
    for field, change in damage.items():
        with pytest.raises(Invalid, match=field):
            await memory.transfer.check_export(packed(export | change))

    await restore(memory, export | {"user_id": "ben", "cards": [card | {"text": "a\x00b\ud83d"}]})
    assert await Person(memory, "ben").texts() == ["ab\ufffd"]


async def test_a_message_is_read_after_its_speakers_last_two_and_the_answer(memory):
    said = [("one", "Ana"), ("two", "Ana"), ("aside", "Ben"), ("three", "Ana"), ("answer", None), ("four", "Ana")]
    texts = [
        imported(text, "user" if name else "assistant", name=name, position=place)
        for place, (text, name) in enumerate(said)
    ]
    sessions = [transcript("s0", "earlier"), transcript("s1").model_copy(update={"texts": texts})]
    await memory.transfer.queue("ana", job_id := await begun(memory), 1, sessions)
    before = {text.text: text.before for text in (await memory.transfer.next_step(job_id)).texts}
    assert before["one"] == before["aside"] == []
    assert [(one.text, one.from_companion) for one in before["four"]] == [
        ("two", False),
        ("three", False),
        ("answer", True),
    ]


async def test_pleasantries_teach_the_affective_tier_nothing(ana):
    thanks = imported("Thanks, bye", valence=0.6, acts=["thanks"], position=0)
    await ana.bring(transcript("s1").model_copy(update={"texts": [thanks]}))
    await ana.say("Thanks, bye", valence=0.6, acts=["thanks"])
    profile = await ana.profile()
    assert (profile.baseline.turns, profile.mood_timeline) == (0, [])
