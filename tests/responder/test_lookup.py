"""What is said for each thing that the local model may write when it looks up an answer."""

import json
from random import Random

import pytest

from heartkeep.contracts.briefing import Known, KnownCard
from heartkeep.contracts.cards import Candidate, Recalled, Source
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.vocabulary import LANGUAGES
from heartkeep.runtime.llm import Llm
from heartkeep.runtime.settings import Settings
from heartkeep_responder.llm.refused_wording import has, spelt
from heartkeep_responder.phrases.phrasebook import phrasebook
from heartkeep_responder.service import ResponderService
from tests.responder.builders import NOW, card, emotion, exchange, reply, request


def told(text, days_ago=9, feeling="neutral", **fields):
    source = Source(session_id="old", message_ids=[text])
    return card(text, days_ago, emotion=emotion(feeling), source=source, **fields)


SISTER = told("my sister Odile has 3 goats in Tavira")
MORNINGS = told("i do three mornings at the bakery", topic="work")
FULL_TIME = told("gone up to five shifts", 2, topic="work")
GRIEF = told("the flat is so quiet without Bertil", feeling="sadness")
SECRET = told("i owe the landlord four months", sensitivity=0.8)
GOATS = "how many goats does my sister have"


class Written(Llm):
    """In place of llama.cpp."""

    def __init__(self, text):
        super().__init__(Settings(model="local"))
        self.text, self.prompts = text, []

    async def stream(self, messages, config, **options):
        self.prompts.append("\n".join(message["content"] for message in messages))
        yield self.text


def writing(record, wording="", answered=True):
    return Written(json.dumps({"record": record, "question": "", "answered": answered, "reply": wording}))


async def answer(llm, question, found=None, evidence=(SISTER, MORNINGS, FULL_TIME, GRIEF), is_guess=False, **fields):
    searched = Recalled(
        candidates=[Candidate(card=found, raised_by_user=not is_guess)] if found else [],
        evidence=[Candidate(card=one) for one in evidence],
        answer="found" if found else "never_told",
        is_guess=is_guess,
    )
    asked = request(question, action="recall", recalled=searched, llm=LlmConfig(model="local"), **fields)
    return await reply(ResponderService(Settings(), llm, Random(0)), asked)


def admits(whole):
    return has("admits", spelt(whole.text))


@pytest.mark.parametrize("found", [SISTER, None])
@pytest.mark.parametrize(
    "record", [SISTER.text, "11 Apr: 'My sister Odile has 3 goats'", "Odile has 3 goats in Tavira."]
)
async def test_its_words_stand_where_the_record_bears_them_out(found, record):
    whole = await answer(writing(record, "Your sister Odile has 3 goats."), GOATS, found)
    assert (whole.text, whole.generator, whole.memories_used) == ("Your sister Odile has 3 goats.", "local", [SISTER])


@pytest.mark.parametrize(
    "wording",
    [
        "Odile has 4 goats.",
        "Odile has 3 goats and a donkey.",
        "My sister Odile has 3 goats.",
        "Yes, your sister does have goats.",
        "Odile has 3 goats. Odile has 3 goats.",
        "",
    ],
)
async def test_any_other_wording_gives_way_to_the_record_itself(wording):
    whole = await answer(writing(SISTER.text, wording), GOATS)
    assert f"“{SISTER.text}”" in whole.text
    assert (whole.generator, whole.degraded, whole.memories_used, admits(whole)) == ("builtin", [], [SISTER], False)


async def test_a_record_that_it_made_up_leaves_the_answer_to_the_search():
    llm = writing("she keeps twelve alpacas", "She has twelve.")
    assert (await answer(llm, GOATS, SISTER)).memories_used == [SISTER]
    unfound = await answer(llm, GOATS)
    assert (admits(unfound), unfound.memories_used) == (True, [])


async def test_a_name_from_nowhere_means_that_it_found_no_answer():
    whole = await answer(writing(SISTER.text, "Odile was born in Porto."), "where was my sister born", SISTER)
    assert (admits(whole), "Porto" in whole.text) == (True, False)


@pytest.mark.parametrize(
    ("copied", "found", "quoted"),
    [
        (MORNINGS, FULL_TIME, [FULL_TIME, MORNINGS]),
        (FULL_TIME, MORNINGS, [FULL_TIME, MORNINGS]),
        (SISTER, FULL_TIME, [SISTER, FULL_TIME]),
    ],
)
async def test_where_it_differs_from_a_sure_search_both_are_quoted_and_news_leads(copied, found, quoted):
    whole = await answer(writing(copied.text, "You do three mornings."), "how much do i work", found)
    assert whole.memories_used == quoted
    assert whole.text.index(quoted[0].text) < whole.text.index(quoted[1].text)


@pytest.mark.parametrize("message_ids", [["m1"], []], ids=["chatted", "imported"])
@pytest.mark.parametrize(("feeling", "is_whole"), [("neutral", True), ("sadness", False)])
async def test_a_message_and_its_clause_are_one_answer(message_ids, feeling, is_whole):
    said = {"source": Source(session_id="old", message_ids=message_ids), "emotion": emotion(feeling)}
    message = card("Odile sold up. we barely speak now. she went to Tavira", **said)
    clause = card("Odile sold up … she went to Tavira", id="c", kind="fact", quote="she went to Tavira", **said)
    whole = await answer(writing(message.text), "where is odile", clause, [message])
    assert (whole.memories_used, whole.text.count("Tavira")) == ([message if is_whole else clause], 1)


async def test_the_same_words_in_another_session_are_another_answer():
    message = card("Odile is back from Faro. she went to Tavira", 2, source=Source(session_id="later"))
    clause = card("Odile sold up … she went to Tavira", id="c", kind="fact", quote="she went to Tavira")
    assert (await answer(writing(message.text), "where is odile", clause, [message])).memories_used == [message, clause]


async def test_what_has_changed_is_never_told_as_current():
    old = MORNINGS.model_copy(update={"status": "superseded"})
    llm = writing(old.text, "You do three mornings at the bakery.")
    assert (await answer(llm, "how much do i work", FULL_TIME, [FULL_TIME, old])).memories_used == [FULL_TIME]
    assert (await answer(llm, "how much do i work", None, [old])).text.endswith("That has changed since.")


@pytest.mark.parametrize(
    ("question", "found", "is_guess", "copied", "is_shown"),
    [
        ("how old is she", SISTER, False, MORNINGS, True),
        ("how old is she", SISTER, True, MORNINGS, False),
        ("how old is she", SISTER, True, SISTER, True),
        ("how old is she", None, False, SISTER, False),
        ("when is my birthday", GRIEF, False, MORNINGS, False),
        ("what did i say about bertil", GRIEF, False, MORNINGS, True),
        ("when is my birthday", SECRET, False, MORNINGS, False),
        ("what do i owe the landlord", SECRET, False, MORNINGS, True),
    ],
)
async def test_with_no_answer_it_says_so_and_may_offer_the_closest(question, found, is_guess, copied, is_shown):
    whole = await answer(writing(copied.text, "She is 40.", answered=False), question, found, is_guess=is_guess)
    assert (admits(whole), "40" in whole.text, "“" in whole.text) == (True, False, is_shown)
    assert whole.memories_used == [found] * is_shown


@pytest.mark.parametrize("language", LANGUAGES)
async def test_doubt_is_an_admission_in_every_language(language):
    whole = await answer(writing(SISTER.text, answered=False), "?", SISTER, language=language)
    assert (admits(whole), SISTER.text in whole.text) == (True, True)
    assert all(has("admits", spelt(phrase.text)) for phrase in phrasebook(language)["memory.never_told"])


async def test_a_chinese_answer_is_held_to_its_record_too():
    cat = told("我养了一只猫叫团子")
    kept, changed = [
        await answer(writing(cat.text, wording), "我的猫叫什么", cat, [cat], language="zh")
        for wording in ("你的猫叫团子。", "你的猫叫花花。")
    ]
    assert (kept.text, cat.text in changed.text, "花花" in changed.text) == ("你的猫叫团子。", True, False)


async def test_a_card_that_the_policy_kept_from_the_prompt_cannot_be_copied_into_the_reply():
    llm = writing(SECRET.text, "You owe the landlord four months.")
    whole = await answer(llm, "what is new", None, [SISTER, SECRET])
    assert ("landlord" in llm.prompts[0], "landlord" in whole.text) == (False, False)


async def test_it_is_shown_the_notes_and_the_likeliest_last_but_not_the_session():
    home = told("i live in Olhão", kind="fact", type="personal_fact")
    known = Known(at=NOW, cards=[KnownCard(card=home, attribute="home")], session=[exchange("long day", "Go on.")])
    llm = writing(home.text, "You live in Olhão.")
    whole = await answer(llm, "where do i live", None, [FULL_TIME, SISTER], known=known)
    assert (whole.text, whole.memories_used) == ("You live in Olhão.", [home])
    assert llm.prompts[0].index(SISTER.text) < llm.prompts[0].index(FULL_TIME.text)
    assert "long day" not in llm.prompts[0]


async def test_an_answer_that_is_not_a_lookup_falls_to_the_composer():
    whole = await answer(Written('{"record": "my sis'), GOATS, SISTER)
    assert (whole.memories_used, whole.degraded) == ([SISTER], ["llm"])


async def test_a_recap_has_no_one_record_so_the_model_tells_it():
    llm = Written("Your sister Odile keeps goats.")
    whole = await answer(llm, "what do you know about me", SISTER, cues={"question": "about_me"})
    assert (whole.text, whole.generator) == (llm.text, "local")
