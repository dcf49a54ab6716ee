from datetime import UTC, datetime

import pytest

from heartkeep.contracts.cards import Forgetting
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.users import UserSettings
from tests.responder.builders import card, recalled, reply, request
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


async def test_two_equal_answers_get_a_question(responder):
    answer = await reply(responder, asking(card("Tea with Oda"), card("Tea with Pim"), answer="ambiguous"))
    assert answer.text.endswith("Which one did you mean?")
    assert len(answer.memories_used) == 2


@pytest.mark.parametrize(("verdict", "words"), [("never_told", "haven't told me"), (None, "unavailable")])
async def test_it_does_not_guess(responder, verdict, words):
    answer = await reply(responder, asking(card(), answer=verdict))
    assert words in answer.text
    assert not answer.memories_used


@pytest.mark.parametrize("remembers", [True, False])
async def test_it_promises_to_remember_only_when_it_will(responder, remembers):
    answer = await reply(responder, request("keep this", action="remember", remembers=remembers))
    assert ("I'll remember" in answer.text) == remembers


@pytest.mark.parametrize(
    ("forgetting", "words"),
    [
        (Forgetting(outcome="forgotten", count=1), "1 memory"),
        (Forgetting(outcome="forgotten", count=12, everything=True), "everything you told me: 12 memories"),
        (Forgetting(outcome="nothing_found"), "nothing was removed"),
        (Forgetting(outcome="needs_confirmation", everything=True), "Are you sure?"),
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
