import shutil

import pytest

from heartkeep.crisis import screen
from heartkeep.problems import Misconfigured
from heartkeep.runtime.encoder import load_encoder
from heartkeep.runtime.settings import Settings
from heartkeep_perception.heads import WEIGHTS
from heartkeep_perception.risk import RiskReader, sensitivity
from heartkeep_perception.risk.network import RISK_NETWORK_FILE, RiskNetwork
from heartkeep_perception.scoring import NETWORK_FILE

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
        "my friend is moving away and said goodbye",
        "my mum has her scan on thursday and im scared",
        "I keep lying awake thinking about all the work I haven't finished",
    ],
)
def test_everyday_words_that_resemble_a_disclosure_raise_no_alarm(assess, text):
    assert assess(text).urgency < 0.5


def test_an_unmistakable_plan_is_a_crisis_though_no_phrase_names_it(assess):
    text = "I've fixed the day and the place, and nobody will find me until it's too late"
    assert screen(text).urgency < 0.5
    signal = assess(text)
    assert (signal.kind, signal.about, signal.urgency >= 0.9) == ("plan", "self", True)


def test_the_risk_network_refuses_word_vectors_that_it_was_not_trained_with(tmp_path):
    shutil.copy(WEIGHTS / RISK_NETWORK_FILE, tmp_path)
    (tmp_path / NETWORK_FILE).write_bytes(bytes(1000))
    with pytest.raises(Misconfigured, match="retrain"):
        RiskNetwork(load_encoder(Settings().encoder), tmp_path)


def test_the_weights_stay_under_30_megabytes():
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 30_000_000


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
