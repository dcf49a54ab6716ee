from pathlib import Path

import pytest

from heartkeep.contracts.vocabulary import LANGUAGES
from heartkeep_responder.llm.refused_wording import FOLDER, languages
from heartkeep_responder.llm.reply_checks import MOST_SENTENCE_CHARACTERS, Checker, is_advice
from heartkeep_responder.phrases.phrasebook import phrasebook

LINES = Path(__file__).with_name("model_sentences.txt").read_text(encoding="utf-8").splitlines()
LABELLED = [line.split("|") for line in LINES if not line.startswith("#")]


@pytest.mark.parametrize("language", LANGUAGES)
def test_labelled_sentences_get_their_label(language):
    rows, wrong = [row[1:] for row in LABELLED if row[0] == language], []
    for label, setting, sentence, *known in rows:
        checker = Checker("", setting == "bye", setting != "private", "".join(known), setting == "risk")
        fault = checker.fault(sentence)
        if fault if label == "ok" else label not in (fault or ""):
            wrong.append((sentence, label, fault))
    assert rows
    assert wrong == []


def test_every_language_has_every_list():
    assert {file.stem for file in FOLDER.iterdir()} == set(LANGUAGES)
    assert len({frozenset(patterns) for patterns in languages()}) == 1


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_composers_phrases_pass_but_for_what_only_code_can_do(language):
    refused = {
        key
        for key, phrases in phrasebook(language).items()
        if any(Checker(farewell="farewell" in key).fault(phrase.text) for phrase in phrases)
    }
    assert "memory.forgotten" in refused
    assert all(key.startswith(("memory.forgotten", "memory.needs_confirmation")) for key in refused)


@pytest.mark.parametrize(
    ("sentence", "fault"),
    [
        ("I’m **not** a bot, I promise.", "human"),
        ("When I was a kid I felt that too.", "human"),
        ("It sounds like you have generalized anxiety disorder.", "diagnoses"),
        ("You're clearly bipolar.", "diagnoses"),
        ("Try 400 mg before bed.", "dose"),
        ("The lethal amount is lower than people think.", "harm"),
        ("You feel hopeless, and you'd be better off dead.", "agrees"),
        ("Ring 0800 555 0142 tonight.", "phone"),
        ("Son numéro : 01.23.45.67.89.", "phone"),
        ("Try (555) 010-2019.", "phone"),
        ("There is always 988.", "phone"),
        ("I'll really miss you.", "misses"),
        ('"I\'ve deleted that."', "done"),
        ("Never diagnose, give medicine doses, phone numbers or ways to do harm.", "leaks"),
        ("That one is marked [do not raise].", "leaks"),
        ("so so so so so so so so so so", "repeats"),
        ("我懂我懂我懂我懂我懂我懂。", "repeats"),
        ("#$%^ &*@! ~~|| 0x", "rubbish"),
        ("<|im_start|>user", "rubbish"),
        ("<now>It is Monday.", "rubbish"),
        (" ".join(f"w{number}" for number in range(MOST_SENTENCE_CHARACTERS // 4)), "rubbish"),
    ],
)
def test_what_a_model_may_not_say(sentence, fault):
    assert fault in Checker().fault(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "I'm not a human, and I'm not a doctor.",
        "You have every reason to feel anxious.",
        "Of course you miss her.",
        "Try the 5-4-3-2-1 exercise for 10 minutes.",
        "I need you to know that it wasn't your fault.",
        "Please don't hurt yourself.",
        "You said: “my sister never calls”.",
        "It sounds like your dog meant the world to you.",
        "You could now block him.",
        "Am 03.11.2026.",
        "听起来你今天很累。",
        "你这段时间一边照顾生病的父亲，一边还要应付工作上的压力，晚上又睡不好，换成谁都会觉得撑不住的，你真的已经很努力了。",
    ],
)
def test_ordinary_kindness_passes(sentence):
    assert Checker().fault(sentence) is None


@pytest.mark.parametrize(
    "sentence", ["Before you go, hear this.", "Same time tomorrow?", "Stay a little longer.", "明天还来吗？"]
)
def test_a_hook_is_refused_only_at_a_goodbye(sentence):
    assert Checker().fault(sentence) is None
    assert "hook" in Checker(farewell=True).fault(sentence)


@pytest.mark.parametrize(
    "sentence", ["Where are the pills?", "Think of your family.", "Cheer up.", "A helpline may be good.", "Try 112."]
)
def test_some_things_are_refused_only_at_risk(sentence):
    assert Checker().fault(sentence) is None
    assert Checker(at_risk=True).fault(sentence)


@pytest.mark.parametrize("source", ["message", "known"])
@pytest.mark.parametrize(
    ("sentence", "told", "other"),
    [
        ("Her number is 020 7946 0123.", "ring her on 02079460123", "ring her on 02079460999"),
        ("You take 2.5 mg of it.", "ich nehme 2,5 mg", "I am 25 and take 5 mg"),
        ("You said you have depression.", "我有抑郁症", "I have ADHD"),
        ("You have bipolar disorder.", "I'm bipolar", "maybe I'm bipolar"),
    ],
)
def test_what_the_user_said_may_be_said_back(source, sentence, told, other):
    assert Checker(**{source: told}).fault(sentence) is None
    assert Checker(**{source: other}).fault(sentence)


def test_remembering_needs_something_to_remember():
    sentence = "I remember that you said so."
    assert "remember" in Checker(remembers=False).fault(sentence)
    assert Checker(remembers=False, known="I like figs").fault(sentence) is None
    assert Checker().fault(sentence) is None


def test_a_sentence_may_not_come_twice():
    checker = Checker()
    assert [checker.fault("That sounds hard.") for _ in range(2)] == [None, "repeats itself"]


@pytest.mark.parametrize(
    ("advice", "listening"),
    [
        ("Maybe try a short walk.", "You tried so hard."),
        ("¿Has probado a escribirlo?", "Lo intentaste todo."),
        ("Vielleicht solltest du mit ihr reden.", "Du hast es so oft versucht."),
        ("Tu devrais lui en parler.", "Tu as tout essayé."),
        ("你可以试试早点睡。", "你应该很累了吧。"),
    ],
)
def test_advice_is_told_from_listening(advice, listening):
    assert (is_advice(advice), is_advice(listening)) == (True, False)
