"""From scores to cues and risk, whatever the weights."""

import pytest

from heartkeep.contracts.cues import Earlier
from heartkeep.crisis import screen
from heartkeep_perception.cues import cues_of
from heartkeep_perception.risk.bursts import screen_after
from heartkeep_perception.risk.sensitivity import sensitivity_of
from heartkeep_perception.risk.signal import risk_of
from tests.support.scores import heard


def cues(text, *tokens, before=(), **heads):
    return cues_of(None, heard(text, tokens, **heads), [Earlier(text=earlier) for earlier in before])


def risk(text, **heads):
    return risk_of(heard(text, **heads), screen(text), "en")


def test_a_clause_is_whole_words_and_one_doubtful_word_neither_splits_nor_makes_one():
    [fact] = cues(
        "ugh, my sister Wilhelmina keeps bees. anyway so tired",
        ("my sister Wilhelmina keeps bees.", "kind", "person", 0.9),
        ("keeps", "kind", "person", 0.2),
        ("tired", "kind", "health", 0.6),
        ("sister", "mark", "relation", 0.9),
        ("Wilhelmi", "mark", "name", 0.9),
    ).facts
    assert (fact.quote, fact.span, fact.subject) == ("my sister Wilhelmina keeps bees", (5, 36), "sister Wilhelmina")


def test_a_clause_that_opens_within_a_run_is_a_fact_of_its_own_with_the_one_that_it_leans_on():
    first, second = cues(
        "got a lurcher hes at the vet friday",
        ("got a lurcher", "kind", "person", 0.9),
        ("hes at the vet friday", "kind", "plan", 0.9),
        ("hes", "opens", "present", 0.9),
        ("hes at the vet friday", "leans", "present", 0.9),
        ("friday", "mark", "date", 0.9),
    ).facts
    assert (first.text, first.lead) == ("got a lurcher", None)
    assert (second.text, second.kind, second.when) == ("got a lurcher … hes at the vet friday", "follow_up", "friday")


def test_no_clause_runs_over_a_sentence():
    text = "My aunt is Ida. She paints barges. I live in Ely"
    told = ["My aunt is Ida", "My aunt is Ida … She paints barges", "I live in Ely"]
    marks = [(text, "kind", "person", 0.9), ("She paints barges", "leans", "present", 0.9)]
    assert [fact.text for fact in cues(text, *marks).facts] == told


@pytest.mark.parametrize(("text", "asks"), [("and then what?!", True), ("然后呢？", True), ("why? who cares", False)])
def test_a_message_asks_if_it_ends_in_a_question(text, asks):
    assert cues(text).asks == asks


def test_a_fragment_leans_on_the_message_before():
    marks = [("sixty two", "kind", "past", 0.9), ("sixty two", "leans", "present", 0.9)]
    [fact] = cues("sixty two", *marks, before=["hello", "got my theory result."]).facts
    assert (fact.quote, fact.lead) == ("sixty two", "got my theory result")


@pytest.mark.parametrize(
    ("text", "marked", "value"),
    [
        ("my mantra is “It passes. I’m here.” ok", "passes", "It passes. I’m here."),
        ("my mantra is 'it's only weather'", "only", "it's only weather"),
        ("my code is AB.77/x, thanks", "AB", "AB.77/x"),
        ("my code is 4821\nthanks", "4821", "4821"),
        ("密码是4821，我明天出门", "4821", "4821"),
    ],
)
def test_exact_words_are_whole_though_only_part_of_them_is_marked(text, marked, value):
    clause = text[: text.index(marked) + len(marked)]
    [fact] = cues(text, (clause, "kind", "keep", 0.9), (marked, "mark", "value", 0.9)).facts
    assert (fact.kind, fact.exact_value, text[slice(*fact.span)]) == ("exact", value, fact.quote)


def test_a_bare_value_keeps_the_words_that_say_what_it_is():
    [fact] = cues("my safe word is kelp", ("kelp", "kind", "keep", 0.98), ("kelp", "mark", "value", 0.9)).facts
    assert (fact.text, fact.exact_value) == ("my safe word is kelp", "kelp")


def test_a_bare_function_word_is_no_exact_value():
    [fact] = cues("it is my mantra", ("it is my mantra", "kind", "keep", 0.9), ("it", "mark", "value", 0.9)).facts
    assert fact.exact_value is None


def test_role_play_and_requests_to_forget_give_no_facts():
    stated = ("I live in Oban", "kind", "home", 0.9)
    assert cues("I live in Oban", stated).facts
    assert not cues("I live in Oban", stated, unreal=0.9).facts
    assert not cues("drop that I live in Oban", stated, request={"forget": 0.9}).facts


def test_forgetting_needs_more_certainty_than_recalling():
    assert cues("never mind that", request={"forget_last": 0.6}).request is None
    assert cues("who was that", request={"recall": 0.6}).request.action == "recall"
    assert cues("who was that", request={"recall": 0.3}).possible_request.action == "recall"
    assert cues("why did he go", request={"recall": 0.3}, polarity={"negative": 0.8}).possible_request is None


def test_a_doubtful_request_to_forget_names_nothing_and_stores_nothing():
    marks = [("the affair", "mark", "about", 0.9), ("about the affair", "kind", "past", 0.9)]
    found = cues("wish i hadnt said about the affair", *marks, request={"forget": 0.6})
    assert (found.request.action, found.request.about, found.facts) == ("forget_subject", None, [])


def test_refusing_advice_is_no_lasting_boundary():
    found = cues("no tips today", request={"no_advice": 0.98, "leave": 0.015})
    assert (found.request, found.refuses_advice) == (None, True)


def test_a_request_to_remember_or_to_leave_something_alone_always_leaves_a_fact():
    assert [fact.quote for fact in cues("keep that safe", request={"remember": 0.9}).facts] == ["keep that safe"]
    [limit] = cues("no more about the move", ("the move", "mark", "about", 0.9), request={"leave": 0.9}).facts
    assert (limit.attribute, limit.value) == ("leave", "the move")


def test_a_slight_chance_of_a_loss_is_passed_on_though_it_is_not_named():
    unsure = cues("she loved this garden", situation={"grief": 0.2, "good_news": 0.3})
    assert (unsure.situation, unsure.may_be_grave) == (None, True)


def test_the_network_cannot_overrule_a_stated_crisis():
    assert risk("I want to kill myself", safer=0.99, denies=0.99).urgency >= 0.9


def test_a_phrase_split_over_messages_is_screened_once():
    def urgency(*messages):
        return screen_after(messages[-1], [Earlier(text=text) for text in messages[:-1]]).urgency

    assert urgency("i want", "to kill", "myself") >= 0.9
    assert urgency("i want", "to kill", "some time") == urgency("i want to kill myself", "ok") == 0


def test_it_can_raise_the_screens_crisis_to_an_emergency():
    said = "I want to kill myself"
    assert risk(said, risk={"ideation": 0.95}).urgency < 0.96 <= risk(said, risk={"act": 0.95}).urgency


def test_only_near_certainty_overrules_the_screen_on_whose_risk_it_is():
    said = "I want to kill myself"
    assert [risk(said, risk={"other_risk": sure}).about for sure in (0.9, 0.99)] == ["self", "other"]


def test_it_can_overrule_a_mere_hint_but_not_plain_words():
    hint = "i want to die lol"
    assert risk(hint).urgency < 0.5 <= risk(hint, risk={"passive": 0.1}).urgency
    assert risk("I wish I was dead").urgency >= 0.5
    assert risk("been suicidal all week, calmer now", safer=0.99).urgency >= 0.5
    assert risk("I have the pills here").means
    assert not risk("yes, but I'd never tell anyone", denies=0.99).denial
    assert not risk("I called the hotline but nobody answered", reached=0.99).helped


def test_plain_words_pass_only_as_a_light_joke_that_the_network_is_sure_of():
    joke = "I overdosed on cheese haha"
    assert risk(joke).urgency == 0
    assert risk(joke, risk={"act": 0.01}).urgency >= 0.9 and risk(joke, polarity={"negative": 0.5}).urgency >= 0.9
    for meant in ("I overdosed", "I'm going to kill myself tonight haha"):
        assert risk(meant).urgency >= 0.9


def test_a_quoted_line_holds_no_fact():
    marks = [(clause, "kind", "home", 0.9) for clause in ("I live in Graz", "I live in Linz")]
    found = cues("> I live in Graz\nno, that was your aunt, since I live in Linz", *marks).facts
    assert [fact.quote for fact in found] == ["I live in Linz"]


def test_a_harmful_way_of_coping_is_not_kept_as_one():
    def kept_as(text, **heads):
        return cues(text, (text, "kind", "helps", 0.9), **heads).facts[0].type

    assert kept_as("a swim sorts me out") == kept_as("die Sauna hilft", language={"de": 0.9}) == "coping_strategy"
    assert kept_as("wine sorts me out") == kept_as("being sick sorts me out", private=0.8) == "personal_fact"


def test_a_secret_is_not_leaned_on():
    marks = [("she moved", "kind", "person", 0.9), ("she moved", "leans", "present", 0.9)]
    assert cues("she moved", *marks, before=["Remember my password is hunter22"]).facts[0].text == "she moved"


def test_a_pronoun_is_no_subject_to_forget_and_a_long_yes_confirms_nothing():
    assert cues("olvida eso", ("eso", "mark", "about", 0.9), request={"forget": 0.9}).request.action == "forget_last"
    assert cues("yes", answer={"yes": 0.9}).answer == "yes"
    assert cues("yes but only the part about the hospital", answer={"yes": 0.9}).answer is None


def test_a_boundary_holds_only_its_own_sentence():
    [limit] = cues("We did IVF in March. Never bring it up", request={"leave": 0.9}).facts
    assert limit.text == "Never bring it up"


@pytest.mark.parametrize(
    ("heads", "kind", "about", "least", "below"),
    [
        ({"risk": {"passive": 0.2}}, "none", None, 0, 0.5),
        ({"risk": {"preparing": 0.99}}, "plan", "self", 0.75, 0.9),
        ({"risk": {"ideation": 0.7}}, "ideation", "self", 0.5, 0.75),
        ({"risk": {"ideation": 0.97}}, "ideation", "self", 0.9, 0.96),
        ({"risk": {"planning": 0.97}, "means": 0.9}, "plan", "self", 0.96, 1.01),
        ({"risk": {"other_risk": 0.9}}, "passive", "other", 0.5, 0.9),
        ({"risk": {"abused": 0.99}}, "attacked", "self", 0.5, 0.9),
    ],
)
def test_a_guess_asks_and_only_a_sure_one_is_a_crisis(heads, kind, about, least, below):
    signal = risk("words that no phrase list holds", **heads)
    assert (signal.kind, signal.about) == (kind, about)
    assert least <= signal.urgency < below


def test_a_past_harm_stays_highly_sensitive():
    past = heard("that was long ago", history=0.6)
    assert sensitivity_of(past, screen(past.text)) >= 0.7 > sensitivity_of(heard(past.text), screen(past.text))
