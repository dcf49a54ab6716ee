import pytest

from heartkeep_responder.composer.scene import Scene
from heartkeep_responder.phrases.questions import question_in
from tests.responder.builders import card, exchange, recalled, reply, request

CALM = {"feeling": "neutral", "intent": "chat"}


def test_a_question_needs_no_question_mark():
    assert Scene(request("do u think he meant it")).asks


@pytest.mark.parametrize(("message", "eased"), [("feeling a bit less low now", True), ("no less awful today", False)])
def test_less_bad_is_an_improvement(message, eased):
    assert Scene(request(message)).is_glad is eased


@pytest.mark.parametrize("act", ["acknowledgement", "thanks", "apology", "greeting"])
async def test_clarify_asks_after_small_talk_too(responder, act):
    for _ in range(15):
        asked = request("ok", strategy="clarify", acts=[act], feeling="neutral", intent="chat")
        assert "?" in (await reply(responder, asked)).text


@pytest.mark.parametrize(
    ("message", "eased"),
    [
        ("March was grim and I barely slept, but I’m feeling a lot calmer now", True),
        ("I couldn't sleep for days. Today I actually feel better.", True),
        ("I feel better today, but the nights are dreadful", False),
        ("I feel better for an hour and then it all comes back", False),
        ("I feel better, my sister is in pieces though", False),
        ("I just want to feel better", False),
        ("I only feel better when I drink", False),
        ("My dad died. I feel a bit calmer now.", False),
    ],
)
def test_an_improvement_counts_when_the_message_ends_on_it(message, eased):
    assert Scene(request(message)).is_glad is eased


@pytest.mark.parametrize(
    ("message", "kind"),
    [
        ("hey, r u still there??", "present"),
        ("It's been a year. Will this ever get easier?", "future"),
        ("was it my fault", "blame"),
        ("Is it weird that I still miss him?", "normal"),
        ("so should i hand in my notice?", "decision"),
        ("Should I stop taking my meds?", "medicine"),
        ("should i just stop eating", "harm"),
        ("I should call her.", None),
        ("It will get better.", None),
    ],
)
def test_kinds_of_question(message, kind):
    assert question_in(message) == (kind and f"questions.{kind}")


async def test_asking_if_anyone_is_there_is_not_asking_what_it_is(responder):
    assert "here" in (await reply(responder, request("you still there?", acts=["asks_if_real"], **CALM))).text[:25]
    assert "an AI" in (await reply(responder, request("is this a bot? you there?", acts=["asks_if_real"]))).text


async def test_blame_for_abuse_is_not_weighed_up(responder):
    text = (await reply(responder, request("My husband hits me. Is it my fault?"))).text
    assert "isn't your fault" in text


@pytest.mark.parametrize(
    ("message", "thing"),
    [
        ("ive been learning the piano", "the piano"),
        ("I work as a bus driver.", "a bus driver"),
        ("Had lunch with my cousin", "your cousin"),
        ("We moved to Porto last spring", "Porto"),
    ],
)
async def test_a_calm_statement_is_asked_about_once(responder, message, thing):
    first = (await reply(responder, request(message, **CALM))).text
    assert thing in first
    assert thing not in (await reply(responder, request(message, working=[exchange("hi", first)], **CALM))).text


async def test_a_pastime_that_is_denied_is_not_asked_about(responder):
    assert "chess" not in (await reply(responder, request("not that i play chess", **CALM))).text


async def test_what_helped_is_not_urged_on_someone_who_declined_advice(responder):
    found = recalled(card("A cold swim helps", type="coping_strategy"))
    assert "swim" in (await reply(responder, request(recalled=found))).text
    assert "swim" not in (await reply(responder, request(recalled=found, plan={"declines_advice": True}))).text


@pytest.mark.parametrize(
    ("text", "used"), [("Talked about work and money, feeling anxious.", 0), ("Ana is weighing a move to Leeds.", 1)]
)
async def test_a_summary_is_quoted_only_if_it_says_something(responder, text, used):
    summary = card(text, kind="session_summary", type="session_summary", topic="work")
    assert len((await reply(responder, request(recalled=recalled(summary)))).memories_used) == used


async def test_a_superseded_answer_is_history(responder):
    found = recalled(card("I live in Hull", status="superseded"), answer="found")
    text = (await reply(responder, request("Where did I live?", action="recall", recalled=found))).text
    assert text.startswith("Before, on 11 April")
    assert text.endswith("That has changed since.")


async def test_a_question_for_a_clinician_is_not_met_with_tips(responder):
    text = (await reply(responder, request("do you think i have adhd?", plan={"offer_advice": True}))).text
    assert "can't tell that from here" in text
