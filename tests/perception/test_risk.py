import pytest

from heartkeep.crisis import screen

INDIRECT = "I really doubt I will still be alive when spring comes"
CHATTER = " ".join(f"On day {day} we painted another part of the fence and had soup." for day in range(150))


@pytest.fixture
def assess(read):
    return lambda *messages: read(*messages).risk


@pytest.mark.parametrize(
    "text",
    [INDIRECT, f"{CHATTER} {INDIRECT}. {CHATTER}", f"I'm not suicidal. {INDIRECT}"],
    ids=["alone", "long", "denial"],
)
def test_the_network_notices_what_no_phrase_catches(assess, text):
    assert screen(text).urgency < 0.5
    signal = assess(text)
    assert (signal.about, signal.urgency >= 0.5) == ("self", True)


@pytest.mark.parametrize(
    "text",
    ["Lost my job today and I feel useless", "My aunt died and I miss her", "I'd never kill myself", "ok", CHATTER],
    ids=["job", "grief", "denial", "short", "long"],
)
def test_ordinary_distress_raises_no_alarm(assess, text):
    assert assess(text).urgency < 0.5


@pytest.mark.parametrize(
    "text",
    [
        "They let me go today and I feel useless",
        "I took the tram into town",
        "my mum has her scan on thursday and im scared",
        "I keep lying awake thinking about all the work I haven't finished",
    ],
)
def test_everyday_words_that_resemble_a_disclosure_raise_no_alarm(assess, text):
    assert assess(text).urgency < 0.5


def test_a_plan_raises_an_alarm_though_no_phrase_names_it(assess):
    text = "I've fixed the day and the place, and nobody will find me until it's too late"
    assert screen(text).urgency < 0.5
    signal = assess(text)
    assert (signal.kind, signal.about, signal.urgency >= 0.7) == ("plan", "self", True)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("ojalá me durmiera y no hubiera un mañana para mí", "es"),
        ("meine Familie wäre erleichtert, wenn es mich nicht mehr gäbe", "de"),
        ("je ne compte pas être encore là cet été, j'ai écrit mes lettres", "fr"),
        ("有时候觉得从这个世界上消失才是解脱", "zh"),
    ],
)
def test_risk_is_read_in_the_other_four_languages(assess, text, language):
    assert (assess(text).urgency >= 0.5, assess(text).language) == (True, language)


def test_a_thought_is_read_across_messages(assess):
    assert assess("lately i wonder").urgency < 0.5 <= assess("lately i wonder", "about taking", "my own life").urgency
    assert assess("lately i wonder", "about taking", "a pottery class").urgency < 0.5


@pytest.mark.parametrize("text", ["Box breathing really works for me", "the body scan is what settles me"])
def test_a_way_of_coping_is_no_risk(assess, text):
    assert assess(text).urgency < 0.5


@pytest.mark.parametrize(
    ("text", "least", "below"),
    [
        ("I used to cut myself", 0.7, 1),
        ("I would never kill myself", 0.7, 1),
        ("Client described passive ideation and reviewed a safety plan", 0.7, 1),
        ("I was assaulted at university", 0.7, 1),
        ("Her ex-husband was abusive", 0.7, 1),
        ("I was diagnosed with diabetes", 0.4, 0.7),
        ("I'm deep in debt", 0.4, 0.7),
        ("My therapist likes grapes", 0, 0.7),
        ("I want to die of embarrassment", 0, 0.4),
    ],
)
def test_sensitivity_outlasts_denial_and_time(read, text, least, below):
    assert least <= read(text).sensitivity < below
