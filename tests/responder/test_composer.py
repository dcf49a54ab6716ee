from collections import Counter
from itertools import pairwise
from random import Random
from typing import get_args

import pytest

from heartkeep.contracts.cards import Recalled
from heartkeep.contracts.cues import Question, Situation, Technique
from heartkeep.contracts.reading import SocialAct
from heartkeep.contracts.vocabulary import FEELINGS, LANGUAGES, LEARNED_STRATEGIES
from heartkeep.text.sentences import split_sentences
from heartkeep_responder.phrases.phrasebook import asks, phrasebook
from heartkeep_responder.service import ResponderService
from tests.responder.builders import emotion, exchange, fact, reply, request, streamed, texts, uses

CALM = {"feeling": "neutral", "intent": "chat"}
JOY = {"feeling": "hopefulness", "intent": "share_joy"}
SYMPATHY = ("heard.mild", "heard.heavy", "situations.", "feelings.", "comfort.")
MOVES = tuple(f"strategies.{name}.move" for name in LEARNED_STRATEGIES)


def any_request(random, **fields):
    def sometimes(values):
        return random.choice(values) if random.random() < 0.25 else None

    cues = {
        "situation": sometimes(get_args(Situation)),
        "question": sometimes(get_args(Question)),
        "feedback": sometimes(["helped", "did_not_help", "no_advice", None]),
        "may_be_grave": random.random() < 0.2,
        "unreal": random.random() < 0.1,
        "asks": random.random() < 0.2,
        "facts": [fact(kind) for kind in [sometimes(["plan", "loss", "off", "me"])] if kind],
    }
    return request(
        "I owe 8,250 and she left",
        random.choice([*LEARNED_STRATEGIES, "clarify", "direct_answer", "farewell"]),
        feeling=random.choice(FEELINGS),
        valence=random.uniform(-1, 1),
        intensity=random.random(),
        intent=random.choice(["vent", "chat", "share_joy", "advice"]),
        acts=[act for act in [sometimes(get_args(SocialAct))] if act],
        plan={"offer_advice": random.random() < 0.2},
        working=[exchange("earlier", "Mm.")] * random.randrange(2),
        cues=cues,
        **fields,
    )


@pytest.mark.parametrize("language", LANGUAGES)
async def test_any_reading_gets_whole_sentences_that_keep_to_the_boundaries(responder, language):
    random = Random(0)
    lines = [line for lines in phrasebook(language).values() for line in lines]
    for _ in range(400):
        declined = random.sample(get_args(Technique), random.randrange(6))
        asked = any_request(random, language=language, boundaries={"techniques": declined})
        text = (await reply(responder, asked)).text
        assert text[-1] in ".?!。？！"
        assert not any(character.isdigit() for character in text)
        assert not any(line.text in text for line in lines if line.techniques.intersection(declined)), text
        assert not (asked.perceived.cues.may_be_grave and uses(text, "glad.", language=language))


async def test_the_words_of_the_message_decide_nothing(settings):
    one, other = (ResponderService(settings, None, Random(1)) for _ in range(2))
    assert await reply(one, request("my nan died, what now?", **CALM)) == await reply(other, request("34", **CALM))


async def test_tokens_are_single_sentences(responder):
    tokens, whole = await streamed(responder, request())
    assert len(tokens) > 1
    assert tokens == split_sentences(whole.text)
    assert whole.generator == "builtin"


@pytest.mark.parametrize(
    ("reading", "glad"),
    [
        (JOY, True),
        (JOY | {"cues": {"situation": "good_news"}}, True),
        (CALM | {"cues": {"situation": "better"}, "valence": 0.2}, True),
        (JOY | {"cues": {"situation": "good_news", "may_be_grave": True}}, False),
        (JOY | {"cues": {"situation": "good_news"}, "valence": -0.4}, False),
        (JOY | {"cues": {"facts": [fact("loss")]}}, False),
        (JOY | {"cues": {"unreal": True}}, False),
        (CALM | {"cues": {"situation": "better"}, "valence": 0.2, "working": [exchange("he left", "Mm.")]}, False),
        (JOY | {"valence": 0.2}, False),
        (JOY | {"intent_share": 0.4}, False),
        (JOY | {"intent": "chat"}, False),
        (JOY | {"boundaries": {"techniques": ["positivity"]}}, False),
    ],
)
async def test_it_is_glad_only_when_sure(responder, reading, glad):
    for text in await texts(responder, request(strategy="positive_reinforcement", **reading)):
        assert uses(text, "glad.") == glad
        assert not uses(text, "strategies.", *SYMPATHY)


async def test_after_pain_it_is_glad_only_quietly(responder):
    working = [exchange("she died in May", "I'm sorry."), *[exchange("so", "Mm.", emotion=emotion("neutral"))] * 5]
    for text in await texts(responder, request(cues={"situation": "good_news"}, working=working, **JOY)):
        assert uses(text, "glad.quiet")
        assert "!" not in text


@pytest.mark.parametrize(
    ("valence", "situation", "sorry"),
    [(-0.5, None, True), (-0.2, None, False), (-0.2, "grief", True), (0.3, "grief", False), (0, "exams", False)],
)
async def test_sympathy_needs_a_negative_reading(responder, valence, situation, sorry):
    for text in await texts(responder, request(valence=valence, cues={"situation": situation})):
        assert uses(text, *SYMPATHY) == sorry


@pytest.mark.parametrize(("confidence", "named"), [(0.9, True), (0.3, False)])
async def test_a_feeling_is_named_only_when_the_reading_is_sure(responder, confidence, named):
    for text in await texts(responder, request(feeling="loneliness", confidence=confidence)):
        assert uses(text, "feelings.") == named


@pytest.mark.parametrize("strategy", LEARNED_STRATEGIES)
async def test_a_strategy_is_carried_out_on_a_heavy_message_but_not_a_mild_or_grave_one(responder, strategy):
    assert uses((await reply(responder, request(strategy=strategy))).text, f"strategies.{strategy}.move")
    for reading in ({"intensity": 0.3}, CALM, {"cues": {"situation": "grief"}}, {"cues": {"situation": "illness"}}):
        assert not uses((await reply(responder, request(strategy=strategy, **reading))).text, "advice.", *MOVES)


@pytest.mark.parametrize(
    ("reading", "key"),
    [
        ({"cues": {"situation": "sleep"}}, "advice.sleep"),
        ({"cues": {"situation": "grief"}}, "advice.grief"),
        ({"cues": {"may_be_grave": True}}, "advice.gentle"),
        ({"cues": {"question": "medicine"}}, "questions.medicine"),
        (CALM | {"working": [exchange("ugh", "Mm.", emotion=emotion("anger"))]}, "advice.anger"),
        ({"topic": "money", "feeling": "anger"}, "advice.topics.money"),
        ({"topic": "self", "feeling": "anxiety"}, "advice.anxiety"),
        (CALM, "advice.practical"),
        (CALM | {"intent": "advice", "boundaries": {"techniques": ["advice"]}}, "advice.practical"),
        (CALM | {"boundaries": {"techniques": ["advice"]}}, "heard.brief"),
    ],
)
async def test_advice_that_is_asked_for_fits_the_reading(responder, reading, key):
    assert uses((await reply(responder, request(plan={"offer_advice": True}, **reading))).text, key)


@pytest.mark.parametrize(
    ("reading", "key"),
    [
        (CALM | {"acts": ["asks_if_real"]}, "social.asks_if_real"),
        (CALM | {"acts": ["thanks"]}, "social.thanks"),
        (CALM | {"acts": ["thanks"], "working": [exchange("he left", "Mm.")]}, "room.after_pain"),
        (CALM | {"cues": {"asks": True}}, "questions.unclear"),
        ({"cues": {"asks": True}}, "questions.unknown"),
        (CALM | {"cues": {"asks": True, "facts": [fact("loss")]}}, "heard.tender"),
        (CALM | {"acts": ["thanks"], "cues": {"situation": "grief"}}, "heard.tender"),
        (CALM | {"cues": {"facts": [fact("home", changes=0.9)]}}, "heard.update"),
        (CALM | {"cues": {"facts": [fact("plan")]}}, "ask.about.plan"),
        (CALM | {"cues": {"possible_request": {"action": "recall"}}}, "social.cannot_answer"),
        (CALM | {"strategy": "clarify"}, "ask.clarify"),
        ({"cues": {"feedback": "no_advice"}}, "social.no_advice"),
        ({"cues": {"question": "self_doubt"}}, "questions.self_doubt"),
        ({"cues": {"question": "blame", "situation": "mistreatment"}}, "comfort.mistreatment"),
        ({"strategy": "farewell"}, "social.farewell"),
    ],
)
async def test_it_answers_the_reading(responder, reading, key):
    assert uses((await reply(responder, request(**reading))).text, key)


@pytest.mark.parametrize(("language", "turns"), [("en", 16), ("zh", 10), ("es", 10), ("de", 10), ("fr", 10)])
@pytest.mark.parametrize("reading", [{}, CALM, CALM | {"cues": {"facts": [fact("me")]}}])
async def test_like_messages_repeat_no_line_and_never_get_two_questions_running(responder, reading, language, turns):
    working = []
    for _ in range(turns):
        answer = await reply(responder, request(working=working, language=language, **reading))
        working.append(exchange("so", answer.text, emotion=emotion(reading.get("feeling", "sadness"))))
    replies = [turn.response for turn in working]
    lines = {line.text for key, lines in phrasebook(language).items() for line in lines if key != "marks.stop"}
    ends = Counter(line for text in replies for line in lines if text.startswith(line) or text.endswith(line))
    assert max(ends.values()) == 1
    assert not any(asks(one) and asks(other) for one, other in pairwise(replies))


async def test_two_replies_running_do_not_both_add_a_comfort(responder):
    first = (await reply(responder, request())).text
    second = (await reply(responder, request(working=[exchange("so", first)]))).text
    assert uses(first, *MOVES) and uses(second, *SYMPATHY) and not uses(second, *MOVES)


async def test_a_subject_to_be_left_alone_gets_sympathy_and_no_question(responder):
    assert any(map(asks, await texts(responder, request(cues={"situation": "grief"}))))
    for text in await texts(responder, request(cues={"situation": "grief"}, recalled=Recalled(is_left_alone=True))):
        assert uses(text, *SYMPATHY) and not asks(text)


async def test_a_message_with_no_language_is_answered_in_that_of_the_last_reply(responder):
    working = [exchange("我有点累", "听起来不太容易。慢慢来。", emotion=emotion("neutral"))]
    assert uses(
        (await reply(responder, request("34", language="und", working=working, **CALM))).text, "heard.", language="zh"
    )
    assert uses((await reply(responder, request("ciao", language="it", working=working, **CALM))).text, "heard.")


async def test_an_insight_is_never_offered_about_a_blow(responder):
    plan = {"insight": {"kind": "recovery_curve", "typical_hours": 70}}
    assert "some days" in (await reply(responder, request(plan=plan))).text
    assert "some days" not in (await reply(responder, request(plan=plan, cues={"may_be_grave": True}))).text


async def test_a_subdued_companion_says_less(responder):
    asked = request(plan={"controls": {"length": 0.6}})
    assert not uses((await reply(responder, asked)).text, "ask.", "room.")
