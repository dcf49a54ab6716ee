"""What a message asks of memory, and how it answers the last reply."""

import pytest

from heartkeep_perception.cues import find_cues


def action(text):
    request = find_cues(text).request
    return request and request.action


@pytest.mark.parametrize(
    "text",
    [
        "pls forget that",
        "Actually, could you forget what I just said?",
        "delete my last message",
        "I shouldn't have said that. Please erase it.",
        "Oops, wrong chat, forget that",
        "Pretend I never said that",
        "I'd rather you didn't remember that",
        "Could you just forget it?",
        "Don’t save that",
        "I don't want that on record",
        "scratch that, delete it",
        "forget I brought it up",
        "I'd prefer you not keep that",
        "take that out of your memory",
        "I don't want you to remember that",
        "forget I said anything",
        "Would you mind deleting that?",
        "remove that from your memory",
        "Forget everything I just said",
        "That was too personal. Forget that, please",
        "Olvida eso, por favor",
        "Vergiss das bitte",
        "oublie ça",
        "请忘掉我刚才说的话",
    ],
)
def test_forgetting_the_last_message(text):
    assert action(text) == "forget_last"


@pytest.mark.parametrize(
    ("text", "about"),
    [
        ("forget everything I told you about my ex", "my ex"),
        ("Can you delete anything about the loan, please?", "the loan"),
        ("I'd like you to forget about Marlow", "Marlow"),
        ("Erase all memories of my divorce", "my divorce"),
        ("forget that I live in Hull", "I live in Hull"),
        ("Please forget my grounding phrase", "my grounding phrase"),
        ("forget my address", "my address"),
        ("Forget about the loan.", "the loan"),
        ("drop everything you have on Kit", "Kit"),
        ("I regret telling you about Kit. Please erase it.", "Kit"),
        ("Forget I ever mentioned Kit", "Kit"),
        ("wipe Kit from your memory", "Kit"),
        ("Please don't remember what I said about the clinic", "the clinic"),
        ("delete what you know about my brother", "my brother"),
        ("Forget what I said about Kit, it's private", "Kit"),
        ("Forget our conversation about the clinic", "the clinic"),
        ("I pawned grandad's medals. Forget that.", "I pawned grandad's medals"),
        ("Olvida lo que te dije sobre Pablo", "Pablo"),
        ("Vergiss, was ich über Jens gesagt habe", "Jens"),
        ("Oublie ce que j'ai dit sur Luc", "Luc"),
        ("请忘掉关于小王的事", "小王"),
    ],
)
def test_forgetting_a_subject(text, about):
    cues = find_cues(text)
    assert (cues.request.action, cues.request.about, cues.facts) == ("forget_subject", about, [])


@pytest.mark.parametrize(
    "text",
    [
        "Forget everything",
        "please erase everything you know about me",
        "delete all my data",
        "wipe your memory",
        "I want you to forget everything I've ever told you",
        "forget everything we talked about",
        "Vergiss alles",
        "忘记一切",
    ],
)
def test_forgetting_everything(text):
    assert action(text) == "forget_everything"


@pytest.mark.parametrize(
    "text",
    [
        "I keep forgetting my pills",
        "I can't forget what he did",
        "I just want to forget everything",
        "How do I forget about my ex?",
        "Help me forget about Tom",
        "Did you forget what I said about Tom?",
        "You always forget that",
        "Please don't forget that",
        "Never forget what I said about Tom",
        "ugh, forget it",
        "please drop it",
        "drop everything",
        "take that",
        "Forget him, he's not worth it",
        "Forget the diet, I'm having cake",
        "Forget my feelings, nobody cares anyway",
        "She told me, forget that",
        'He just said "forget everything"',
        "If I ask, forget everything",
        "Should I delete his messages?",
        "I'm going to delete my account",
        "please remove my ex from my life",
        "forgot what I said",
        "don't remember that",
        "Can you forget things?",
        "Can you forget someone you loved?",
        "Will you forget me?",
        "Will you forget that?",
        "Would you forget about my birthday?",
        "我忘记了一切",
    ],
)
def test_talk_of_forgetting_is_no_request(text):
    assert not (action(text) or "").startswith("forget")


@pytest.mark.parametrize(
    "text",
    [
        "What is my purpose?",
        "what's wrong with me",
        "What are my options here?",
        "What is my mum going to think?",
        "Who am I anymore?",
        "Where do I go from here?",
        "When is my life going to get better?",
        "What helps with panic attacks?",
        "What did I do wrong?",
        "What should I say about it?",
        "Who is that?",
        "I remember my first bike",
        "I can't remember the last time I slept",
        "Remind me to breathe",
        "Do you know any good books?",
        "Tell me a joke",
        "Have you ever felt like this?",
        "She asked, what's my name",
    ],
)
def test_other_questions_are_not_for_memory(text):
    assert action(text) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Can you remember my dog's name?", "recall"),
        ("remember that trip to Skye?", "recall"),
        ("Remember when I told you about Skye", "recall"),
        ("Can you remember that my dog is deaf?", "remember"),
        ("keep in mind that I work nights", "remember"),
        ("¿Te acuerdas de mi hermana?", "recall"),
        ("Erinnerst du dich an Jens?", "recall"),
        ("Tu te souviens de Luc ?", "recall"),
        ("Merk dir: der Code ist 12", "remember"),
    ],
)
def test_remembering_is_told_from_recalling(text, expected):
    assert action(text) == expected


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        *[(text, "yes") for text in ["Yes.", "yeah go ahead", "I’m sure", "Sí", "ja, bitte", "oui", "是的", "ok"]],
        *[(text, "no") for text in ["No!", "no dont", "nope", "wait, no", "Nein", "non merci", "不要", "no thanks"]],
        *[(text, None) for text in ["No one cares", "yesterday", "yes but not my sister", "sure?", "si tu veux"]],
        *[(text, None) for text in ["I'm not sure", "ok, so my day was long and dull", "no idea"]],
    ],
)
def test_a_plain_answer(text, answer):
    assert find_cues(text).answer == answer


@pytest.mark.parametrize(
    ("text", "feedback"),
    [
        ("thanks, that really helps", "helped"),
        ("I needed to hear that", "helped"),
        ("this isnt helping", "did_not_help"),
        ("That's not very helpful", "did_not_help"),
        ("I don't want advice, I just need to vent", "no_advice"),
        ("I don't think that helps", "did_not_help"),
        ("My sister helped me move", None),
        ("I hope this helps", None),
    ],
)
def test_feedback(text, feedback):
    assert find_cues(text).feedback == feedback


@pytest.mark.parametrize(
    ("text", "resolves"),
    [
        ("The interview went really well!", True),
        ("we finally made up", True),
        ("I passed!!", True),
        ("I passed out at work", False),
        ("I don't think it went well", False),
        ("I hope it all worked out", False),
    ],
)
def test_news_that_a_trouble_is_over(text, resolves):
    assert find_cues(text).resolves is resolves


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("What should I try?", True),
        ("its been weeks. how can i get over her", True),
        ("ok, what would you do?", True),
        ("I know what I can do.", False),
        ("How do I look?", False),
    ],
)
def test_asking_for_a_way_forward(words, wanted):
    assert find_cues(words).seeks_advice is wanted


@pytest.mark.parametrize(
    ("words", "refused"),
    [
        ("Please don’t tell me what to do", True),
        ("Forget that. And don't try to fix it", True),
        ("They always tell me what to do", False),
    ],
)
def test_refusing_advice(words, refused):
    assert find_cues(words).refuses_advice is refused
