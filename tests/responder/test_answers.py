from datetime import UTC, date, datetime

import pytest

from heartkeep.contracts.cards import Forgetting, Source
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.users import UserSettings
from tests.responder.builders import card, emotion, fact, recalled, reply, request, uses
from tests.support.scripted_llm import MODEL


def asking(*cards, answer="found", **fields):
    return request("what was it?", "direct_answer", action="recall", recalled=recalled(*cards, answer=answer), **fields)


async def test_an_exact_value_comes_back_letter_for_letter_without_the_model(with_model, llm):
    value = "tide  OUT. {tide} in\n…again"
    kept = card(kind="exact", type="grounding_phrase", exact_value=value)
    answer = await reply(with_model, asking(kept, llm=LlmConfig(model=MODEL)))
    assert value in answer.text
    assert (answer.memories_used, answer.generator, llm.requests) == ([kept], "builtin", [])


async def test_a_memory_is_dated_in_the_users_zone(responder):
    said = card(said_at=datetime(2026, 7, 3, 20, tzinfo=UTC))
    answer = await reply(responder, asking(said, settings=UserSettings(timezone="Pacific/Auckland")))
    assert "4 July 2026" in answer.text
    assert said.text in answer.text


async def test_a_long_memory_is_quoted_where_it_answers(responder):
    letter = card("The trains ran late. " * 60 + "The locker code is under the kettle.")
    asked = asking(letter).model_copy(update={"message": "where is the locker code?"})
    assert "under the kettle" in (await reply(responder, asked)).text


async def test_an_answer_has_what_its_clause_leans_on_and_three_cards_at_most(responder):
    cards = [
        card(f"my niece {name} … she is nine", kind="fact", quote="she is nine")
        for name in ("Oda", "Pim", "Rue", "Sol")
    ]
    answer = await reply(responder, asking(*cards))
    assert answer.memories_used == cards[:3]
    assert [one.text in answer.text for one in cards] == [True, True, True, False]


async def test_a_message_is_not_quoted_beside_its_own_clause(responder):
    source = Source(message_ids=["m"])
    clause, whole = card("my niece … is nine", kind="fact", source=source), card("ugh, she is nine", source=source)
    assert (await reply(responder, asking(clause, whole))).memories_used == [clause]


async def test_an_old_value_never_stands_beside_the_current_one(responder):
    york, hull = card("I moved to York"), card("I live in Hull", status="superseded")
    assert "Hull" not in (await reply(responder, asking(york, hull))).text
    earlier = (await reply(responder, asking(hull, york))).text
    assert ("York" in earlier, earlier.endswith("That has changed since.")) == (False, True)


async def test_a_guess_is_worded_as_one(responder):
    guess = recalled(card(), answer="found").model_copy(update={"is_guess": True})
    assert (await reply(responder, request(action="recall", recalled=guess))).text.startswith("I'm not sure")


async def test_a_paraphrase_is_not_passed_off_as_their_words(responder):
    assert "I noted" in (await reply(responder, asking(card("Has a cat", kind="fact", quote="my moggy")))).text


@pytest.mark.parametrize(
    ("language", "said", "falls"),
    [
        ("en", "11 April", "Saturday 1 May"),
        ("zh", "4月11日", "5月1日（星期六）"),
        ("es", "11 de abril", "sábado 1 de mayo"),
        ("de", "11. April", "Samstag, 1. Mai"),
        ("fr", "11 avril", "samedi 1er mai"),
        ("it", "11 April", "Saturday 1 May"),
    ],
)
async def test_dates_are_in_the_users_language(responder, language, said, falls):
    plan = card("the fair", kind="follow_up", event_date=date(2027, 5, 1))
    text = (await reply(responder, asking(plan, language=language))).text
    assert said in text
    assert falls in text


@pytest.mark.parametrize("action", ["leave_alone", "stop"])
@pytest.mark.parametrize("remembers", [True, False])
async def test_code_acknowledges_a_boundary_and_promises_only_what_it_can(with_model, llm, action, remembers):
    asked = request(strategy="clarify", action=action, remembers=remembers, llm=LlmConfig(model=MODEL))
    text = (await reply(with_model, asked)).text
    assert uses(text, f"boundary.{action}")
    assert uses(text, "boundary.kept") == remembers
    assert ("?" in text, llm.requests) == (False, [])


@pytest.mark.parametrize("risk", [{}, {"level": "crisis", "kind": "ideation", "about": "self", "turns": 1}])
async def test_the_safety_plan_is_shown_whole_or_said_to_be_missing(responder, risk):
    saved = {"warning_signs": ["skipping meals"], "coping_steps": ["shower", "radio", "the {shed}"], "people": ["Oda"]}
    asked = {"action": "show_plan", "plan": {"risk": risk}, "settings": UserSettings(country="GB")}
    text = (await reply(responder, request(safety_plan=saved, **asked))).text
    assert all(entry in text for entries in saved.values() for entry in entries)
    assert ("116 123" in text, text.endswith("?")) == (bool(risk), bool(risk))
    assert uses((await reply(responder, request(**asked))).text, "plan.none")


async def test_two_equal_answers_are_both_given(responder):
    answer = await reply(responder, asking(card("Tea with Oda"), card("Tea with Pim")))
    assert "Oda" in answer.text and "Pim" in answer.text
    assert len(answer.memories_used) == 2


@pytest.mark.parametrize(("verdict", "words"), [("never_told", "haven't told me"), (None, "unavailable")])
async def test_it_does_not_guess(responder, verdict, words):
    answer = await reply(responder, asking(card(), answer=verdict))
    assert words in answer.text
    assert "landlord" not in answer.text
    assert not answer.memories_used


@pytest.mark.parametrize("remembers", [True, False])
async def test_it_promises_to_remember_only_when_it_will(responder, remembers):
    answer = await reply(responder, request("keep this", action="remember", remembers=remembers))
    assert ("I'll remember" in answer.text) == remembers


@pytest.mark.parametrize(
    ("forgetting", "words"),
    [
        (Forgetting(outcome="forgotten", count=1), "1 memory"),
        (Forgetting(outcome="forgotten", count=12, everything=True), "everything you told me. That was 12 memories"),
        (Forgetting(outcome="nothing_found"), "nothing was removed"),
        (Forgetting(outcome="needs_confirmation", everything=True), "Are you sure?"),
        (Forgetting(outcome="ambiguous"), "nothing was removed. Which do you mean?"),
        (Forgetting(outcome="cancelled"), "haven't erased"),
        (None, "nothing has been removed"),
    ],
)
async def test_forgetting_says_how_much_and_not_what(responder, forgetting, words):
    asked = request("drop the landlord bit", action="forget_subject", forgetting=forgetting, recalled=recalled(card()))
    answer = await reply(responder, asked)
    assert words in answer.text
    assert "landlord" not in answer.text


async def test_a_crisis_uses_neither_model_nor_memory(with_model, llm):
    asked = request(
        plan={"risk": {"level": "crisis", "kind": "ideation", "about": "self", "turns": 1}},
        recalled=recalled(card()),
        forgetting=Forgetting(outcome="forgotten", count=1),
        settings=UserSettings(country="GB"),
        llm=LlmConfig(model=MODEL),
    )
    answer = await reply(with_model, asked)
    assert "116 123" in answer.text
    assert "forgotten" in answer.text
    assert any("116 123" in resource.contact for resource in answer.resources)
    assert (answer.memories_used, llm.requests) == ([], [])


async def test_a_recap_names_only_the_topic_of_a_painful_message(responder):
    wound = card("I am a useless mother", topic="family", emotion=emotion("shame", valence=-0.9))
    recap = (await reply(responder, asking(wound, cues={"question": "last_talk"}))).text
    assert ("useless" in recap, "family" in recap) == (False, True)
    assert "useless" in (await reply(responder, asking(wound))).text


@pytest.mark.parametrize("action", ["stop", "remember"])
@pytest.mark.parametrize(("kind", "sympathy"), [("loss", True), ("work", False)])
async def test_a_blow_told_with_a_request_gets_sympathy(responder, action, kind, sympathy):
    answer = await reply(responder, request(action=action, cues={"facts": [fact(kind)]}))
    assert uses(answer.text, "heard.heavy") is sympathy
