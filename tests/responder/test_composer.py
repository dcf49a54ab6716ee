import pytest

from heartkeep.contracts.vocabulary import FEELINGS, LEARNED_STRATEGIES
from heartkeep.text.sentences import split_sentences
from heartkeep_responder.composer.reflection import reflect
from heartkeep_responder.phrases.phrasebook import phrasebook
from heartkeep_responder.phrases.situations import situation_in
from tests.responder.builders import card, exchange, recalled, reply, request, streamed

SMALL = {"feeling": "neutral", "intent": "chat"}


async def texts(responder, asked, times=25):
    return {(await reply(responder, asked)).text for _ in range(times)}


async def test_tokens_are_single_sentences(responder):
    tokens, whole = await streamed(responder, request())
    assert len(tokens) > 1
    assert tokens == split_sentences(whole.text)
    assert whole.generator == "builtin"


@pytest.mark.parametrize("feeling", FEELINGS)
@pytest.mark.parametrize("strategy", [*LEARNED_STRATEGIES, "clarify", "direct_answer", "farewell"])
async def test_every_strategy_has_words_for_every_feeling(responder, strategy, feeling):
    for text in await texts(responder, request(strategy=strategy, feeling=feeling), 5):
        assert text[0].isupper()
        assert text[-1] in ".?!"
        if strategy in ("clarify", "farewell"):
            assert ("?" in text) == (strategy == "clarify")


async def test_no_two_strategies_give_the_same_reply(responder):
    replies = [await texts(responder, request(strategy=strategy)) for strategy in LEARNED_STRATEGIES]
    assert len(set().union(*replies)) == sum(map(len, replies))


@pytest.mark.parametrize("asked", [request(), request("mhm", acts=["acknowledgement"], **SMALL)])
async def test_forty_like_messages_get_forty_replies(responder, asked):
    working = []
    for _ in range(40):
        answer = await reply(responder, asked.model_copy(update={"working": working}))
        working.append(exchange(asked.message, answer.text))
    assert len({turn.response for turn in working}) >= 39


async def test_private_turns_vary(responder):
    assert len(await texts(responder, request(remembers=False))) > 10


async def test_a_feeling_is_named_only_when_the_reading_is_sure(responder):
    for confidence, named in [(0.9, True), (0.2, False)]:
        asked = request("the thing is on friday", "emotional_validation", feeling="anxiety", confidence=confidence)
        said = " ".join(await texts(responder, asked))
        assert any(word in said for word in ("anxi", "worr", "on edge")) == named


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        (request("r u a bot", acts=["asks_if_real"], **SMALL), ["an AI"]),
        (request("got any pets?", acts=["asks_about_companion"], **SMALL), ["an AI"]),
        (request("my uncle passed away on monday", "cognitive_reframing", feeling="relief"), ["so sorry"]),
        (request("quit with the tips", cues={"feedback": "no_advice"}), ["just listen", "no more", "stop trying"]),
        (request("They gave me the flat!", feeling="hopefulness", intent="share_joy"), ["!"]),
        (request("i cant sleep, any ideas", plan={"offer_advice": True}), ["awake a while", "before bed"]),
        (request("I'm feeling a little better", feeling="neutral", intent="comfort"), ["glad"]),
        (request("i dont know what to do my nan died"), ["so sorry"]),
        (request("I was panicking but knitting helped", feeling="anxiety"), ["helped", "made a difference"]),
        (request("I was panicking and nothing helped", feeling="anxiety"), ["alarm", "takes a lot"]),
        (request("Ich bin so müde", language="de"), ["Englisch", "Deutsch"]),
        (request("Мне грустно", language="und"), ["English"]),
        (request(plan={"insight": {"kind": "recovery_curve", "typical_hours": 70}}), ["about 3 days"]),
    ],
)
async def test_it_answers_what_was_said(responder, asked, expected):
    for text in await texts(responder, asked):
        assert any(words in text for words in expected), text


async def test_advice_begins_with_what_helped_before(responder):
    swim = card("A cold swim sorted my head out", kind="fact", type="coping_strategy")
    answer = await reply(responder, request(plan={"offer_advice": True}, recalled=recalled(card(), swim)))
    assert "cold swim" in "".join(split_sentences(answer.text)[:2])
    assert answer.memories_used == [swim]


async def test_advice_follows_the_conversation_when_the_request_is_bare(responder):
    working = [exchange("we broke up on sunday", "I'm sorry.")]
    answer = await reply(responder, request("so what now", plan={"offer_advice": True}, working=working, **SMALL))
    assert "message" in answer.text


async def test_a_subdued_companion_says_less(responder):
    answer = await reply(responder, request(plan={"controls": {"length": 0.6}}))
    assert len(split_sentences(answer.text)) == 2


@pytest.mark.parametrize(
    ("message", "clause"),
    [
        ("im really worried about my visa", "you're worried about your visa"),
        ("Long day. I can’t stop thinking about what Ines told me.", "you keep thinking about what Ines told you"),
        ("I'm sad that I'm such a waste of space", None),
        ("i am scared that i will fail", None),
        ("I'm angry with you", None),
        ("I'm not worried about it", None),
    ],
)
def test_reflection_is_grammatical_and_kind_or_absent(message, clause):
    assert reflect(message) == clause


@pytest.mark.parametrize(
    "message",
    [
        "my phone died",
        "my aunt nearly died laughing",
        "luckily I wasnt laid off",
        "what if I get fired",
        "I bet I'll get sacked",
    ],
)
def test_no_condolence_for_what_did_not_happen(message):
    assert situation_in(message) is None


async def test_a_plea_for_help_does_not_ask_what_they_have_already_told(responder):
    told = [exchange("My partner left me and I feel awful", "I'm sorry.")]
    assert all("mind" not in text for text in await texts(responder, request("Can you help?", working=told, **SMALL)))
    assert any("mind" in text for text in await texts(responder, request("Can you help?", **SMALL)))


@pytest.mark.parametrize(
    "message", ["Am I an idiot?", "do you think I'm ugly?", "Will anyone ever love me?", "Am I a waste of space?"]
)
async def test_a_harsh_question_about_themselves_is_never_left_open(responder, message):
    for text in await texts(responder, request(message)):
        assert not any(doubt in text for doubt in phrasebook()["support.cannot_answer"])
