"""What the rules take as a fact, and what they leave alone."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heartkeep_perception.cues import find_cues


def stated(text):
    return {f"{fact.subject}|{fact.attribute}|{fact.value}" for fact in find_cues(text).facts}


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("hi, my names priya", ["user|name|priya"]),
        ("Hey I’m Marta, nice to meet you", ["user|name|Marta"]),
        ("You can call me Jo.", ["user|name|Jo"]),
        ("im 34 and live in leeds", ["user|age|34", "user|home|leeds"]),
        ("I'm a 29 year old paramedic", ["user|age|29", "user|job|paramedic"]),
        ("We've just moved from Cork to New York and I know nobody", ["user|home|New York"]),
        ("These days I'm living in São Paulo with two friends", ["user|home|São Paulo"]),
        ("I live with my parents in Derby", ["user|home|Derby"]),
        ("I used to live in Riga but now I live in Bern", ["user|home|Bern"]),
        ("I'm originally from Ghana", ["user|origin|Ghana"]),
        ("I work as a welder at Harland Marine", ["user|job|welder", "user|employer|Harland Marine"]),
        ("I got a new job as a bus driver!", ["user|job|bus driver"]),
        ("I'm now a primary school teacher", ["user|job|primary school teacher"]),
        ("I'm studying marine biology at Bangor", ["user|studies|marine biology", "user|school|Bangor"]),
        ("My birthday is on the 4th of June", ["user|birthday|the 4th of June"]),
        ("I'm allergic to shellfish and latex", ["user|allergy|shellfish", "user|allergy|latex"]),
        ("I have a peanut allergy", ["user|allergy|peanut"]),
        ("i take 50mg of sertraline for it", ["user|medication|50mg of sertraline"]),
        ("I was recently diagnosed with ADHD", ["user|diagnosis|ADHD"]),
        ("my fav color is dark green", ["user|favourite colour|dark green"]),
        ('My favourite song is "Here and Now"', ["user|favourite song|Here and Now"]),
        ("I really love bouldering", ["user|likes|bouldering"]),
        ("My locker code is 4417", ["user|locker code|4417"]),
        ("My car is a blue Volvo", ["user|car|a blue Volvo"]),
        ("My safe place is the boathouse", ["user|safe place|the boathouse"]),
        ("My goal is to run a half marathon", ["user|goal|run a half marathon"]),
        ("I want to quit smoking", ["user|goal|quit smoking"]),
        ("my mum's name is Oona", ["mother|name|Oona"]),
        ("my dogs name is biscuit", ["dog|name|biscuit"]),
        ('Our puppy is called "Waffles"', ["dog|name|Waffles"]),
        ("I have a cat named Miso", ["cat|name|Miso"]),
        ("I adopted a greyhound called Juno", ["dog|name|Juno"]),
        ("I have two sisters, Ana and Bea", ["sister|name|Ana", "sister|name|Bea"]),
        ("I've got a brother. His name is Teo.", ["brother|name|Teo"]),
        ("I have a brother, Teo, and he lives in Graz", ["brother|name|Teo", "brother Teo|home|Graz"]),
        ("Had lunch with my best friend Sana", ["best friend|name|Sana"]),
        ("Wendell is my landlord", ["landlord|name|Wendell"]),
        ("My counsellor is Dr. Amara Singh.", ["therapist|name|Dr. Amara Singh"]),
        ("My aunt Vi works as a florist", ["aunt|name|Vi", "aunt Vi|job|florist"]),
        ("My son is 7 and my daughter is 4", ["son|age|7", "daughter|age|4"]),
        ("My brother's dog is called Rufus", ["brother|dog name|Rufus"]),
        ("My wife's birthday is March 3", ["wife|birthday|March 3"]),
        ("I don't work at Tesco anymore", ["user|employer|no longer Tesco"]),
        ("I'm no longer vegan", ["user|diet|no longer vegan"]),
        ("I stopped taking citalopram", ["user|medication|no longer citalopram"]),
        ("Could you remember that I'm allergic to wasps?", ["user|allergy|wasps"]),
        ("Going for a swim really helped", ["user|coping|Going for a swim"]),
        ("What helps me most is knitting", ["user|coping|knitting"]),
        ("I tried box breathing and it helped a lot", ["user|coping|box breathing"]),
        ("The breathing exercise you suggested really helped", ["user|coping|The breathing exercise you suggested"]),
        ("I went for a long walk. That helped.", ["user|coping|a long walk"]),
        ("User found that cold water on the wrists helped", ["user|coping|cold water on the wrists"]),
        ("User said walking by the canal helps", ["user|coping|walking by the canal"]),
        ("Drinking mint tea helps me sleep", ["user|coping|Drinking mint tea"]),
        ("Just moved to Cork!", ["user|home|Cork"]),
        ("I live in a tiny flat in Perth", ["user|home|Perth"]),
        ("I'm from Peru but live in Kiel", ["user|origin|Peru", "user|home|Kiel"]),
        ("Ramen is my favourite food", ["user|favourite food|Ramen"]),
        ("Pickle, my cat, is poorly", ["cat|name|Pickle"]),
        ("I play the viola", ["user|plays|viola"]),
        ("Mi perro se llama Chispa", ["dog|name|Chispa"]),
        ("我的狗叫豆豆，很可爱", ["dog|name|豆豆"]),
    ],
)
def test_a_statement_gives_its_facts(text, facts):
    assert stated(text) == set(facts)


@pytest.mark.parametrize(
    "text",
    [
        "I'm such an idiot",
        "I am a terrible teacher",
        "I'm Exhausted",
        "my life is a mess",
        "My job is killing me",
        "My boss is a nightmare",
        "My sister is Catholic",
        "My mum called yesterday",
        "my dad called crying",
        "People call me lazy",
        "I live in constant fear",
        "I moved to the sofa",
        "I don't live in Paris",
        "I'm not allergic to cats",
        "My name is not Bob",
        "Do I live in Rome?",
        "is my sister called Ana",
        "Suppose I work as a pilot and I live in Nice",
        "I wish my dog was called Rex",
        "Maybe I live in Nice one day",
        'She wrote "I live in Bath" on the form',
        "He said I work as a spy",
        "> my name is Eve\nthat was the whole email",
        "I live in Narnia. Just kidding",
        "I love you",
        "I hate myself",
        "I'm 100% done",
        "I'm 35,000 in debt",
        "I'm planning to end it",
        "My goal is to be dead by June",
        'My mum is called " "',
        "He has an exam on Friday",
        "Nothing helps",
        "Running never helped",
        "Cutting helps me feel something",
        "Drinking is the only thing that helps",
        "I don't have an exam tomorrow",
        "I have therapy every Monday",
        "I need to call her tomorrow",
        "My gran doesn't know where she's living and can't remember why",
        "My mantra is not working",
    ],
)
def test_other_talk_gives_none(text):
    assert stated(text) == set()


@pytest.mark.parametrize(
    ("text", "subject", "value", "when"),
    [
        ("I have a job interview on Thursday", "user", "job interview", "Thursday"),
        ("so nervous, driving test tmrw", "user", "driving test", "tmrw"),
        ("Tomorrow is my thesis defence", "user", "thesis defence", "Tomorrow"),
        ("My mum's operation is in two weeks", "mother", "operation", "in two weeks"),
        ("My niece is getting married on Saturday", "niece", "wedding", "Saturday"),
        ("I had a scan on Monday", "user", "scan", "past Monday"),
        ("The hearing got moved from Monday to 12 May", "user", "hearing", "12 May"),
        ("I'm seeing my dentist next Tuesday", "user", "dentist visit", "next Tuesday"),
        ("I start my new job on Monday", "user", "new job", "Monday"),
        ("I was told my biopsy is on Friday", "user", "biopsy", "Friday"),
        ("I couldn't sleep last night because of my exam on Friday", "user", "exam", "Friday"),
        ("I have a doctor's appointment tomorrow at 3pm", "user", "doctor's appointment", "tomorrow"),
    ],
)
def test_a_dated_event_is_a_follow_up(text, subject, value, when):
    [event] = find_cues(text).facts
    assert (event.kind, event.subject, event.value, event.when) == ("follow_up", subject, value, when)


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("My mantra is “This wave will pass. I’m here.”", "grounding_phrase", "This wave will pass. I’m here."),
        ("remember my calming phrase: 'it's only weather'", "grounding_phrase", "it's only weather"),
        ("my grounding phrase is low tide, long breath", "grounding_phrase", "low tide, long breath"),
        ('Change my grounding phrase to "moss"', "grounding_phrase", "moss"),
        ('"Roots down" is my grounding phrase', "grounding_phrase", "Roots down"),
        ('Can you save this for me? "One stair at a time"', "remembered_phrase", "One stair at a time"),
        ('"One stair at a time." Please remember that.', "remembered_phrase", "One stair at a time."),
        ('Remember what I want to tell my boss: "I need Fridays."', "communication_script", "I need Fridays."),
        ('My script for my dad is "Not today, Dad."', "communication_script", "Not today, Dad."),
        ("Don't forget that the spare key is under the fern", "remembered_phrase", "the spare key is under the fern"),
        ('User wanted to remember the line "Soft is not weak".', "remembered_phrase", "Soft is not weak"),
        ("User chose the grounding phrase 'still water'", "grounding_phrase", "still water"),
        ('User practised saying "I need a pause" to their partner', "communication_script", "I need a pause"),
        ("Remember this line: I am here. I am whole", "remembered_phrase", "I am here. I am whole"),
        ('At night I tell myself "dawn comes", please remember it', "remembered_phrase", "dawn comes"),
        ("请记住：钥匙在花盆下面", "remembered_phrase", "钥匙在花盆下面"),
    ],
)
def test_an_exact_value_is_kept_letter_for_letter(text, kind, value):
    [kept] = find_cues(text).facts
    assert (kept.kind, kept.type, kept.exact_value) == ("exact", kind, value)


def test_a_quote_stops_before_the_next_fact():
    assert [fact.quote for fact in find_cues("I'm 52 and live in Ayr").facts] == ["I'm 52", "I'm 52 and live in Ayr"]


PIECES = [
    *["I", "my", "My", "sister", "dog", "is", "called", "İlse", "ß", "live", "in", "remember", "forget", "that"],
    *["what's", "tomorrow", "exam", "helps", "and", "mantra"],
    *["I'm", "a", "Ana", "'", '"', "“", "”", ",", ".", "?", ":", "\n", "\ufffc", "我叫", "😀", "'s", "name", "the"],
]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join), st.sampled_from(["", "İ. I live in Ayr. "]))
def test_a_quote_is_always_the_users_own_words(text, opening):
    text = opening + text
    for fact in find_cues(text).facts:
        assert fact.quote == text[slice(*fact.span)]
        assert fact.value.strip()
