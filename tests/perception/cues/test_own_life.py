"""Questions known by their grammar, and ways of speaking that look like something else."""

import pytest

from heartkeep_perception.cues import find_cues


@pytest.mark.parametrize(
    "text",
    [
        "which podcast was i listening to",
        "whats the matter with my gran",
        "How long have I been sober?",
        "what did the vet say",
        "repeat my motto",
        "what's the door code?",
        "how many kids do i have",
        "Which gym do I go to?",
    ],
)
def test_a_question_about_ones_own_life_is_a_recall(text):
    assert find_cues(text).request.action == "recall"


@pytest.mark.parametrize(
    "text",
    [
        "why did my wife leave me",
        "what kind of father am I?",
        "which offer do I take",
        "how long do I have to wait",
        "how did my life get so bad",
        "what was the Cold War?",
        "what does my boss want from me",
    ],
)
def test_a_cry_or_a_call_for_advice_is_not(text):
    assert find_cues(text).request is None


@pytest.mark.parametrize("text", ["why did I drop the evening class?", "did the parcel arrive", "who lent me a tent"])
def test_memory_decides_whether_a_looser_question_is_a_recall(text):
    cues = find_cues(text)
    assert (cues.request, cues.possible_request.action) == (None, "recall")


@pytest.mark.parametrize(
    "text",
    [
        "should I sell the van?",
        "is my dad going to be ok",
        "why do I ruin everything",
        "how to fix my sleep",
        "so does my aunt",
    ],
)
def test_an_aside_or_a_question_about_what_to_do_or_fear_never_is(text):
    cues = find_cues(text)
    assert (cues.request, cues.possible_request) == (None, None)


def test_a_slip_of_the_thumb_does_not_hide_a_question():
    request = find_cues("wats my freinds name").request
    assert (request.subject, request.attribute) == ("friend", "name")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("I couldn't settle but a hot bath really helped", ["a hot bath"]),
        ("last time, a swim before work really helped me", ["a swim before work"]),
        ("felt so much calmer after gardening", ["gardening"]),
        ("I was low but drinking helped", []),
        ("Baking took my mind off things", ["Baking"]),
        ("I'm not in Hull now, moved to York", ["York"]),
        ("big news, started a new job at Boots", ["Boots"]),
        ("packed up and moved to Cork", ["Cork"]),
        ("I want to retire and live in Cork", []),
        ("got a second cat, called Fig", ["Fig"]),
        ("my aunt has a cat called Fig", []),
        ("Had tea with Ola, she's my mentor", ["Ola"]),
        ("doc raised my fluoxetine to 40mg", ["fluoxetine 40mg"]),
        ("I've got my grading on Friday", ["grading"]),
        ("I have a headache today", []),
        ("my coach is ines", ["ines"]),
        ("my coach is useless", []),
        ("I changed dentists, the new one is Ola", ["Ola"]),
    ],
)
def test_values_in_loose_wording(text, values):
    assert [fact.value for fact in find_cues(text).facts] == values


@pytest.mark.parametrize("text", ["stop telling me what to do", "please don't lecture me"])
def test_being_told_off_for_advising(text):
    assert find_cues(text).feedback == "no_advice"
