"""Facts from a conversation, kept up to date and asked about."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from heartkeep_memory.cards.facts import KnownFact, answer, reconcile, resolve_date
from heartkeep_perception.cues import find_cues

MONDAY = datetime(2026, 3, 9, 12, tzinfo=UTC)


def learn(*messages, minutes=None):
    known = []
    for minute, message in zip(minutes or range(len(messages)), messages, strict=True):
        at = MONDAY + timedelta(minutes=minute)
        for fact in find_cues(message).facts:
            day = resolve_date(fact.when, at, "UTC") if fact.when else None
            outcome = reconcile(fact, at, day, known)
            known = [replace(old, status="superseded") if old.id in outcome.supersedes else old for old in known]
            if not outcome.duplicate_of:
                fields = fact.model_dump(exclude={"span", "when", "corrects", "replaces"})
                known.append(KnownFact(id=str(len(known)), status=outcome.status, said_at=at, event_date=day, **fields))
    return known


def current(known):
    return [fact.value for fact in known if fact.status == "current"]


def ask(question, known):
    result = answer(find_cues(question).request, question, known)
    return result.outcome, {fact.value for fact in known if fact.id in result.card_ids} or set(result.must_mention)


@pytest.mark.parametrize(
    ("messages", "values"),
    [
        (["My mum is called Oona", "my mother's name is oona"], ["Oona"]),
        (["I live in Hull", "I've moved to York", "I moved back to Hull"], ["Hull"]),
        (["My boss is Ed Vance", "My manager is now Lena"], ["Lena"]),
        (["My sister is Ana", "My sister Bea rang"], ["Ana", "Bea"]),
        (["My sister is Ana", "My other sister is Bea"], ["Ana", "Bea"]),
        (["My sister is Ana", "Sorry, I meant my sister is Anya"], ["Anya"]),
        (["My sister is Ana", "Actually my sister's name is Anya, not Ana"], ["Anya"]),
        (["My cat is called Mo", "oops, my cat's name is actually Moe"], ["Moe"]),
        (["I love jazz", "I love hiking", "I no longer like jazz"], ["hiking", "no longer jazz"]),
        (["I love jazz", "I hate jazz"], ["jazz"]),
        (["I work at Aldi", "I got laid off", "I work at Lidl now"], ["Lidl"]),
        (["I take 50mg sertraline", "I'm on 100mg sertraline now"], ["100mg sertraline"]),
        (
            ["I take lithium", "I take sertraline", "I switched from lithium to lamotrigine"],
            ["sertraline", "no longer lithium", "lamotrigine"],
        ),
        (["My friend Al lives in Ayr", "My friend Bo lives in Rye", "Al moved to Oban"], ["Al", "Bo", "Rye", "Oban"]),
        (["I live in Hull", "I don't live in York anymore"], ["Hull", "no longer York"]),
        (["My exam is on Friday", "My exam got moved to next Tuesday"], ["exam"]),
        (["I have an exam on Tuesday", "I have an exam on Friday"], ["exam", "exam"]),
        (["My job interview is on Friday", "The interview got cancelled"], ["no longer interview"]),
        (['My mantra is "moss"', 'My grounding phrase is now "fern"'], ["fern"]),
    ],
)
def test_what_stays_current(messages, values):
    assert current(learn(*messages)) == values


def test_an_older_fact_that_arrives_late_is_history():
    known = learn("I live in York", "I live in Hull", minutes=[10, 0])
    assert [(fact.value, fact.status) for fact in known] == [("York", "current"), ("Hull", "superseded")]


LIFE = learn(
    "I'm Noa and I live in Hull. I work as a baker. I'm 41.",
    "My brother Teo lives in Graz. My puppy is called Fig. My wife is Lin.",
    "I'm allergic to wasps and kiwi. I take lithium.",
    "My favorite movie is Alien. My locker code is 4417. My birthday is 4 June.",
    'My mantra is "low tide". My script for my boss is "I need Fridays."',
    "I have a job interview on Thursday. Swimming really helps.",
    "My friend Al came over with my friend Bo",
    "Remember that the spare key is under the fern",
)


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("whats my name", {"Noa"}),
        ("Do you remember where I live?", {"Hull"}),
        ("which city do i live in again?", {"Hull"}),
        ("What do I do for a living?", {"baker"}),
        ("Do you know what my job is?", {"baker"}),
        ("how old am i", {"41"}),
        ("Where does my brother live?", {"Graz"}),
        ("Where does Teo live?", {"Graz"}),
        ("Where did I say my brother lives?", {"Graz"}),
        ("Who's Teo?", {"Teo"}),
        ("Do you remember who Teo is?", {"Teo"}),
        ("whats my dogs name", {"Fig"}),
        ("What is my pet called?", {"Fig"}),
        ("Remind me what my dog's name is", {"Fig"}),
        ("What did I say my dog was called?", {"Fig"}),
        ("What's the name of my partner?", {"Lin"}),
        ("What am I allergic to?", {"wasps", "kiwi"}),
        ("what meds am I on?", {"lithium"}),
        ("Tell me my favourite film", {"Alien"}),
        ("I'm at the gym. What was my locker code again?", {"4417"}),
        ("When's my birthday?", {"4 June"}),
        ("Can you remind me of my grounding phrase?", {"low tide"}),
        ("I forgot my mantra", {"low tide"}),
        ("What was that calming phrase I told you?", {"low tide"}),
        ("What was I going to say to my manager?", {"I need Fridays."}),
        ("What's my script?", {"I need Fridays."}),
        ("When is my interview?", {"job interview"}),
        ("What do I have coming up?", {"job interview"}),
        ("What helped me last time?", {"Swimming"}),
        ("what usually helps when I'm anxious?", {"Swimming"}),
        ("What are my friends' names?", {"Al", "Bo"}),
        ("What did I ask you to remember about the key?", {"the spare key is under the fern"}),
        ("Do you remember where the spare key is?", {"the spare key is under the fern"}),
        ("Wo wohne ich?", {"Hull"}),
        ("我的狗叫什么名字？", {"Fig"}),
    ],
)
def test_a_direct_question_finds_its_fact(question, values):
    assert ask(question, LIFE) == ("found", values)


@pytest.mark.parametrize(
    ("question", "outcome", "words"),
    [
        ("What's my friend's name?", "ambiguous", {"Al", "Bo"}),
        ("What's my cat's name?", "search", {"cat"}),
        ("What's my husband's name?", "search", {"husband"}),
        ("Where does my wife live?", "search", {"wife"}),
        ("What's my favourite book?", "search", {"favourite"}),
        ("When is my exam?", "search", set()),
        ("Who is Zed?", "search", {"zed"}),
        ("What did I say about my trip to Japan?", "search", {"japan"}),
        ("Where am I from?", "search", set()),
    ],
)
def test_no_other_fact_stands_in_for_the_answer(question, outcome, words):
    assert ask(question, LIFE) == (outcome, words)


@pytest.mark.parametrize(
    ("told", "question", "value"),
    [
        ("I've a little sister named Poppy", "Do you remember my little sister's name?", "Poppy"),
        ("I got a kitten! We named her Olive", "What's my cat's name?", "Olive"),
        ("I teach maths at a college", "What do I do for work?", "teach maths"),
        ("I moved again, I'm in Turku now", "Where do I live?", "Turku"),
        ("My doctor put me on mirtazapine", "What's my medication?", "mirtazapine"),
        ("My birthday's October 9th", "What is my birthday?", "October 9th"),
        ("My favourite band is Low", "Who's my favourite band?", "Low"),
        ("my favorite tea is rooibos", "what tea do i like?", "rooibos"),
        ("Sketching has been helping", "What has been helping me?", "Sketching"),
        ("My goal this year is to read 20 books", "What were my goals?", "read 20 books"),
        ("Kofi is a friend from work", "Who is Kofi?", "Kofi"),
        ("I go to Leeds University", "Where do I study?", "Leeds University"),
    ],
)
def test_what_was_told_comes_back(told, question, value):
    assert ask(question, learn(told)) == ("found", {value})


def test_an_event_belongs_to_its_owner():
    known = learn("My aunt's scan is on Friday")
    assert ask("When is my aunt's scan?", known) == ask("When is the scan?", known) == ("found", {"scan"})
    assert ask("When is my scan?", known) == ("never_told", set())


def test_what_is_known_about_the_user():
    assert {"Noa", "Hull", "baker"} <= ask("What do you know about me?", LIFE)[1]
    assert ask("What do you know about me?", []) == ("never_told", set())
