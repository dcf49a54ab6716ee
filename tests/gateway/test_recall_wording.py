"""Questions, corrections and requests to forget as people word them, through the whole turn."""

import json

from heartkeep_responder.phrases.phrasebook import phrasebook

TUESDAY, WEDNESDAY = "2026-04-07T10:00:00Z", "2026-04-08T10:00:00Z"
CLASS = "I dropped the evening class because the tutor kept mocking us"

ANSWERED = [
    ([CLASS], "why did I give up the evening class?", "mocking", None),
    (["paid 300 for the roof repair"], "how much did the roof cost me", "300", None),
    (["I'm learning to weave"], "what am I learning?", "weave", None),
    (["we got a rabbit", "her name is Fig"], "what's my rabbit called?", "Fig", None),
    (["my rent is 700 a month", "oops 750"], "how much rent do I pay?", "750", "700 a month”"),
    (["The school play was a disaster, my nephew forgot his lines"], "do you remember the play?", "nephew", None),
    (["My scan is on Thursday", "wait, Friday not Thursday"], "when's my scan?", "Friday", "9 April"),
    (["My scan is on Thursday", "it's been moved to Monday"], "when's my scan?", "Monday 13 April", "9 April"),
    (['My mantra is "low tide"', 'no, my mantra is "high moor" now'], "what's my mantra?", "high moor", "low tide"),
    (["I live in Hull", "I moved to York"], "where do I live?", "York", "Hull"),
    (["I'm a roofer", "no, I'm not a roofer"], "what's my job?", "not a roofer", "I'm a roofer"),
    (["I teach piano", "I also drive a taxi at weekends"], "what do I do for a living?", "piano", None),
    (["my gate code is 12", "my safe code is 34", "my shed code is 56"], "what's my safe code?", "34", "56"),
    (["my gate code is 1290", "my gate code is 7744"], "what's my gate code?", "7744", "1290"),
    (["remember my voucher code #A77-21"], "whats my voucher code", "“#A77-21”", None),
    (["We got engaged in March", "The tap drips"], "what did I tell you about March?", "engaged", "tap"),
    (["I live in Hull", "My scan is on Thursday"], "what do you know about me?", "scan", None),
    (["My bike lock is 5512, can you hold on to that?"], "what's my bike lock?", "5512", None),
]


def phrases(key):
    return tuple(phrase.text for name, found in phrasebook().items() if name.startswith(key) for phrase in found)


async def turn_after(gateway, user, told, message):
    for said in told:
        await gateway.say(said, user, at=TUESDAY)
    return await gateway.say(message, user, at=WEDNESDAY)


async def test_a_question_gets_what_was_said_as_it_now_stands(gateway):
    for number, (told, question, wanted, unwanted) in enumerate(ANSWERED):
        turn = await turn_after(gateway, f"u{number}", told, question)
        assert wanted in turn["response"], question
        assert unwanted is None or unwanted not in turn["response"], question
        assert (turn["state"]["intent"]["top"], turn["state"]["goal"]) == ("recall", "exact_recall"), question


async def test_a_looser_question_that_nothing_answers_is_ordinary_chat(gateway):
    turn = await turn_after(gateway, "ana", [CLASS], "why did the bus skip my stop?")
    assert turn["state"]["intent"]["top"] != "recall"
    assert "haven't told" not in turn["response"]


async def test_what_was_said_of_one_person_is_no_answer_about_another(gateway):
    await gateway.say("My niece is allergic to eggs, her birthday is 2 June", at=TUESDAY)
    for question in ("am I allergic to anything?", "when is my birthday?"):
        assert (await gateway.say(question, at=WEDNESDAY))["memories_used"] == [], question


async def test_a_new_exact_value_is_confirmed_and_not_read_as_a_feeling(gateway):
    turn = await gateway.say("Change my motto to: this too is awful and will pass")
    assert turn["response"].startswith(phrases("memory.remembered_exactly"))


async def test_a_correction_is_thanked_and_a_wish_is_not_taken_for_good_news(gateway):
    turn = await turn_after(gateway, "ana", ["My nephew is 4"], "whoops, my nephew is 5, not 4")
    assert turn["response"].startswith(phrases("heard.update"))
    glad = phrases("glad.")
    assert (await gateway.say("I'm so happy, I got the flat!", "ben"))["response"].startswith(glad)
    assert not (await gateway.say("I'd be so happy if I got the flat!", "cy"))["response"].startswith(glad)


async def test_forgetting_takes_the_last_message_and_a_whole_subject_but_no_more(gateway):
    told = [
        "My dog is called Pemba",
        "HR gave me a reprimand",
        "I pawned the tiara for 300",
        "forget that",
    ]
    await turn_after(gateway, "ana", told, "forget what I said about work")
    export = json.dumps(await gateway.json("GET", "/api/users/ana/export"))
    assert [word for word in ("Pemba", "reprimand", "tiara") if word in export] == ["Pemba"]
