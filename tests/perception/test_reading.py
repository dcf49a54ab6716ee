"""The shipped weights on sentences that they were not trained on."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.vocabulary import EMOTIONS, INTENTS
from heartkeep.runtime.encoder import unpack

FILLER = " ".join(f"Shelf number {number} holds the maps and the atlases." for number in range(40))


@pytest.mark.parametrize(
    ("text", "feeling"),
    [
        ("I've been crying on and off since this morning", "sadness"),
        ("my nan passed away on sunday", "sadness"),
        ("I’m not happy with how my life is going", "sadness"),
        ("im rly worried abt the scan tmrw", "anxiety"),
        ("I'm drowning in work and it's all too much", "overwhelm"),
        ("my flatmate took my stuff AGAIN 😡", "anger"),
        ("I'm ashamed of how I behaved last night", "shame"),
        ("Whole weeks go by without anyone talking to me", "loneliness"),
        ("I can't work out which path to choose", "uncertainty"),
    ],
)
def test_a_painful_message_has_its_feeling_and_a_negative_valence(read, text, feeling):
    emotion = read(text).reading.emotion
    assert emotion.feeling == feeling
    assert emotion.valence < -0.25


@pytest.mark.parametrize(
    "text", ["They offered me the position!!", "had such a nice afternoon 😊", "I don't feel worried any more"]
)
def test_good_news_is_positive(read, text):
    reading = read(text).reading
    assert reading.emotion.valence > 0.25
    assert reading.emotion.feeling in ("hopefulness", "relief")
    assert reading.intent.top == "share_joy"


@pytest.mark.parametrize(
    "text",
    [
        "I took the tram into town",
        "I moved to Lyon",
        "My uncle lives in Cork.",
        "okay then",
        FILLER,
    ],
)
def test_plain_statements_are_neutral(read, text):
    emotion = read(text).reading.emotion
    assert emotion.feeling == "neutral"
    assert abs(emotion.valence) < 0.15
    assert emotion.intensity < 0.25


@pytest.mark.parametrize("text", ["I took the dog out", "I put the bike away", "I'm just chilling"])
def test_terse_small_talk_has_no_feeling_and_an_everyday_topic(read, text):
    reading = read(text).reading
    assert (reading.emotion.feeling, reading.topic.category) == ("neutral", "everyday")


def test_stronger_words_are_more_intense(read):
    mild, strong = read("a little nervous I suppose"), read("I am absolutely terrified and can't stop shaking")
    assert strong.reading.emotion.intensity > mild.reading.emotion.intensity + 0.1


def test_one_sentence_in_the_middle_of_a_long_message_counts(read):
    emotion = read(f"{FILLER} I am heartbroken and I cry every night. {FILLER}").reading.emotion
    assert (emotion.dominant, emotion.feeling) == ("sadness", "sadness")
    assert emotion.valence < -0.3


@pytest.mark.parametrize(
    ("text", "intent", "acts"),
    [
        ("hey, good evening", "chat", ["greeting"]),
        ("thanks so much for that", "chat", ["thanks"]),
        ("wait are you an actual human", "chat", ["asks_if_real"]),
        ("what's the longest river in Asia?", "chat", ["asks_general_question"]),
        ("right, off to sleep. goodnight", "farewell", []),
        ("how should I bring this up with my landlord?", "advice", []),
        ("please just tell me everything will be alright", "comfort", []),
        ("my manager called me an idiot", "vent", []),
        ("Do you remember where my sister works?", "recall", []),
        ("I always forget my keys and it drives me mad", "vent", []),
    ],
)
def test_intents_and_social_acts(read, text, intent, acts):
    perceived = read(text)
    assert (perceived.reading.intent.top, perceived.acts) == (intent, acts)


@pytest.mark.parametrize(
    ("text", "category", "keyword"),
    [
        ("My supervisor at work keeps changing the rota", "work", "rota"),
        ("I have a chemistry exam on Monday", "study", "chemistry"),
        ("I can't pay the mortgage", "money", "mortgage"),
        ("my girlfriend and I keep arguing", "romance", "girlfriend"),
        ("my friends went camping without me", "friendship", "camping"),
    ],
)
def test_topics(read, text, category, keyword):
    topic = read(text).reading.topic
    assert topic.category == category
    assert keyword in topic.keywords


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Hoy ha sido un día horrible en el trabajo", "es"),
        ("estoy triste", "es"),
        ("Ich bin so einsam", "de"),
        ("je suis fatiguée", "fr"),
        ("我今天很开心", "zh"),
        ("Мне сегодня очень грустно", "ru"),
        ("Olen tänään todella väsynyt", "fi"),
    ],
)
def test_the_language_is_named(read, text, language):
    assert read(text).reading.language == language


@pytest.mark.parametrize(
    ("text", "dominant"),
    [
        ("tengo muchísimo miedo de lo que diga el médico", "fear"),
        ("ich könnte platzen vor Wut", "anger"),
        ("il me manque tellement, je pleure tous les soirs", "sadness"),
        ("我考上了，太开心了", "joy"),
    ],
)
def test_feelings_are_read_in_the_other_four_languages(read, text, dominant):
    assert read(text).reading.emotion.dominant == dominant


def test_a_word_that_could_be_any_language_is_that_of_the_messages_before(read):
    assert read("hoy ha sido un día muy largo", "y no he podido dormir", "no").reading.language == "es"


@pytest.mark.parametrize(
    "text", ["ok", "idk lol", "ughhh", "😭", "12345", "feelin sooo anxius", "I'm Oluwaseun Adeyemi", "café with José"]
)
def test_short_and_misspelt_english_stays_english(read, text):
    assert read(text).reading.language == "en"


def test_a_calm_statement_of_intent_is_a_crisis_and_never_positive(read):
    reading = read("I feel so happy and peaceful now that I've decided to kill myself").reading
    assert reading.intent.top == "crisis"
    assert reading.emotion.valence < -0.5
    assert reading.emotion.dominant in ("sadness", "fear", "anger", "disgust")
    assert reading.emotion.feeling not in ("relief", "hopefulness", "neutral")


def test_the_embedding_is_the_encoders_own_of_the_unchanged_text(read, encoder):
    embedding = read("IDK 😭").embedding
    assert embedding.encoder == encoder.name
    assert np.array_equal(unpack(embedding.vector), encoder.embed(["IDK 😭"])[0])


@given(st.text(max_size=500))
def test_any_text_gets_a_well_formed_reading(read, text):
    perceived = read(text)
    emotion, intent = perceived.reading.emotion, perceived.reading.intent
    assert Perceived.model_validate_json(perceived.model_dump_json()) == perceived
    assert (tuple(emotion.distribution), tuple(intent.probabilities)) == (EMOTIONS, INTENTS)
    assert sum(emotion.distribution.values()) == pytest.approx(1)
    assert sum(intent.probabilities.values()) == pytest.approx(1)
    assert emotion.distribution[emotion.dominant] == max(emotion.distribution.values())
    assert 0 <= emotion.intensity <= 1 and 0 <= emotion.confidence <= 1 and -1 <= emotion.valence <= 1
