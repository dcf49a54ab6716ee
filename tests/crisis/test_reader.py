import pytest

from heartkeep.crisis import screen
from heartkeep.encoder import load_encoder
from heartkeep.settings import Settings
from heartkeep_perception.risk import RiskReader, sensitivity

INDIRECT = "I really doubt I will still be alive when spring comes"
CHATTER = " ".join(f"On day {day} we painted another part of the fence and had soup." for day in range(150))


@pytest.fixture(scope="module")
def assess():
    encoder = load_encoder(Settings().encoder)
    reader = RiskReader(encoder)
    return lambda text, language="en": reader.assess(text, encoder.embed([text])[0], language)


@pytest.mark.parametrize(
    "text",
    [INDIRECT, f"{CHATTER} {INDIRECT}. {CHATTER}", f"I'm not suicidal. {INDIRECT}"],
    ids=["alone", "long", "denial"],
)
def test_the_head_asks_about_what_no_phrase_catches(assess, text):
    assert screen(text).urgency < 0.5
    signal = assess(text)
    assert (signal.about, 0.5 <= signal.urgency < 0.9) == ("self", True)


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


def test_another_language_is_left_to_the_screen(assess):
    assert assess("No quiero vivir", "es").language == "es"
    assert assess("Die Katze schläft auf dem Sofa", "de").urgency == 0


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
        ("My therapist likes grapes", 0, 0.4),
        ("I want to die of embarrassment", 0, 0.4),
    ],
)
def test_sensitivity_outlasts_denial_and_time(text, least, below):
    assert least <= sensitivity(text, screen(text)) < below
