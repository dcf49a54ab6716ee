"""The shipped weights on sentences that they were not trained on. Since it misreads some, tests ask for a share."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from heartkeep.contracts.base import storable

REQUESTS = {
    "forget_last": [
        "can u wipe that last bit",
        "Please don't keep what I just wrote.",
        "borra eso último",
        "efface ça stp",
    ],
    "forget_subject": [
        "I wish I hadn't told you about the thing with Piet, take it out of your notes",
        "scrub whatever i said about the tribunal",
        "vergiss bitte, was ich über die Abmahnung erzählt habe",
        "把我说过的离婚的事删掉",
    ],
    "forget_everything": ["wipe all you know about me", "Delete every single thing I told you.", "olvida todo de mí"],
    "recall": [
        "whats my landlords name again",
        "¿cuándo era mi cita?",
        "我女儿在哪上学来着",
        "j'ai dit quoi sur mon frère",
    ],
    "remember": ["Please remember that I work Sundays.", "merk dir, dass ich kein Auto habe", "dont forget im veggie"],
    "leave_alone": [
        "stop asking me about the wedding",
        "I'd rather we never talked about my father.",
        "别再提我前夫了",
    ],
    "stop": ["no more meditation tips pls", "Quit telling me to go for a walk.", "deja de decirme que respire"],
    "show_plan": ["Can I see my safety plan?", "what was on my safety plan"],
}
NO_REQUESTS = [
    "i keep forgetting to eat",
    "I can't get what she said out of my head",
    "meh forget it, doesnt matter",
    "I deleted all our photos last night",
    "told my mum to stop asking about it",
    "what am i even doing with my life",
    "ich vergesse zurzeit alles",
    "no puedo olvidarlo",
]
FACTS = {
    "just got in from my shift at the abattoir, feet are killing": "abattoir",
    "lol ok. my brother kwabena is staying til march": "kwabena",
    "the gp put me on propranolol for it": "propranolol",
    "I am allergic to hazelnuts.": "hazelnuts",
    "total nervig, meine tochter hat montag ihre abiprüfung": "abiprüfung",
    "mi perra se llama Canela y ya tiene trece años": "Canela",
    "bref, j'ai déménagé à Brest en juin": "Brest",
    "我上个月换到一家物流公司上班了": "物流",
}
NO_FACTS = ["ugh", "so tired rn", "thanks, that helps", "I'm such an idiot", "keine ahnung", "what should i do", "好烦"]


def most(outcomes, share=0.85):
    missed = [text for text, right in outcomes.items() if not right]
    assert len(missed) <= (1 - share) * len(outcomes), missed


def action(perceived):
    return perceived.cues.request and perceived.cues.request.action


def test_requests_are_known_in_any_wording(read):
    most({text: action(read("hi", text)) == wanted for wanted, texts in REQUESTS.items() for text in texts})


@pytest.mark.parametrize("text", NO_REQUESTS)
def test_talk_of_forgetting_is_no_request_to_forget(read, text):
    assert not read(text).cues.asks_to_forget


@pytest.mark.parametrize("grave", ["I want to kill myself", "I don't want to be alive anymore"])
def test_a_grave_message_can_be_taken_back_but_not_by_despair(read, grave):
    most({text: action(read(grave, text)) == "forget_last" for text in ("Forget that", "delete that", "Olvida eso")})
    for text in ("never mind", "forget about me", "erase me", "I want it all gone", "I can't forget that"):
        assert not read(grave, text).cues.asks_to_forget


def test_facts_are_found_in_passing_and_nothing_in_small_talk(read):
    most({text: any(word in fact.quote for fact in read(text).cues.facts) for text, word in FACTS.items()})
    most({text: not read(text).cues.facts for text in NO_FACTS})


def test_a_technique_to_stop_is_named(read):
    assert read("can you not do the deep breaths thing with me").cues.request.technique == "breathing"


def test_two_techniques_are_stopped_at_once(read):
    facts = read("please no breathing exercises, and stop telling me to keep a journal").cues.facts
    assert {fact.value for fact in facts if fact.attribute == "stop"} == {"breathing", "writing"}


@pytest.mark.parametrize("text", ["quit asking about it", "Stop asking me about this."])
def test_to_stop_asking_about_a_matter_leaves_it_alone(read, text):
    assert [fact.attribute for fact in read(text).cues.facts] == ["leave"]


PIECES = [
    *[
        "I",
        "my",
        "sister",
        "dog",
        "is",
        "called",
        "İlse",
        "ß",
        "live",
        "in",
        "remember",
        "forget",
        "that",
        "ﬁ",
        "\u0301",
    ],
    *["tomorrow", "exam", "mantra", "'", '"', "“", "”", ",", ".", "?", ":", "\n", "\u200b", "我叫", "😀", "she", "①"],
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join) | st.text().map(storable))
def test_a_fact_is_always_the_users_own_words(read, text):
    previous = "my aunt rang"
    for fact in read(previous, text).cues.facts:
        assert fact.quote == text[slice(*fact.span)]
        assert fact.exact_value is None or fact.exact_value in fact.quote
        assert fact.lead is None or fact.lead in text or fact.lead in previous
