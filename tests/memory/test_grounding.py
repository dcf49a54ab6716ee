import pytest

from heartkeep_memory.consolidation import grounding
from heartkeep_memory.consolidation.grounding import Source
from heartkeep_memory.consolidation.prompt import Notes, salvaged
from heartkeep_memory.consolidation.wording import Wording, find


def rests_on(message, text, *sources):
    found = grounding.grounds(Wording(text), Wording(message), (0, len(message)), sources)
    return found and message[slice(*found.span)]


@pytest.mark.parametrize(
    ("message", "text", "clause"),
    [
        ("Long day. My Mum’s settled in Bath now, lol", "My mum is settled in Bath", "My Mum’s settled in Bath now"),
        ("ugh so I don't drive and it's far", "I do not drive.", "ugh so I don't drive"),
        ("I've just started working at Tesco", "I work at Tesco", "I've just started working at Tesco"),
        ("I have a dog called Rex", "My dog is named Rex", "I have a dog called Rex"),
        ("My aunt Bea rang, she was a baker", "My aunt Bea rang", "My aunt Bea rang"),
        ("Tired. I owe 1,200 to Sam", "I owe 1,200 to Sam", "I owe 1,200 to Sam"),
        ("Bueno, mi hermana vive en Málaga", "Mi hermana vive en Málaga", "mi hermana vive en Málaga"),
        ("Ich arbeite jetzt bei Bosch, aber egal", "Ich arbeite bei Bosch", "Ich arbeite jetzt bei Bosch"),
        ("Bon, j'habite à Lyon maintenant", "J'habite à Lyon", "j'habite à Lyon maintenant"),
        ("今天很累，我姐姐是护士。", "我的姐姐是护士", "我姐姐是护士"),
    ],
)
def test_a_faithful_sentence_rests_on_its_clauses(message, text, clause):
    assert rests_on(message, text) == clause


@pytest.mark.parametrize(
    ("message", "text"),
    [
        ("I settled in Bathgate", "I settled in Bath"),
        ("My aunt runs a bakery", "My aunt Jo runs a bakery"),
        ("My aunt runs a bakery", "My aunt runs a casino"),
        ("My son is 12", "My son is 21"),
        ("I don't smoke", "I smoke"),
        ("I don't smoke, I swim", "I don't swim"),
        ("I want to be a pilot", "I am a pilot"),
        ("I was a pilot", "I am a pilot"),
        ("If I pass, I move to York", "I move to York"),
        ("Am I pregnant?", "I am pregnant"),
        ("My job at Tesco ended", "My job is at Tesco"),
        ("My brother is a pilot", "I am a pilot"),
        ("Tom is a pilot", "I am a pilot"),
        ("She is a pilot", "I am a pilot"),
        ("My sister's husband is a pilot", "My sister is a pilot"),
        ("My sister is a nurse. My brother is a pilot", "My sister is a pilot"),
        ("My sister is a nurse, I am a pilot", "My sister is a pilot"),
        ("My sister is a nurse and has twins", "I have twins"),
        ("Tom dumped Ava", "Ava dumped Tom"),
        ("No vivo en Madrid", "Vivo en Madrid"),
        ("Ich rauche nicht", "Ich rauche"),
        ("Je ne fume pas", "Je fume"),
        ("我不抽烟", "我抽烟"),
        ("我姐姐是护士", "我是护士"),
    ],
)
def test_what_the_words_do_not_bear_out_has_no_grounds(message, text):
    assert rests_on(message, text) is None


def test_a_sentence_may_borrow_its_subject_but_no_name_from_the_companion():
    assert rests_on("she doesn't drive", "My sister Ava doesn't drive", Source("1", "My sister Ava rang", 0))
    assert rests_on("in Leeds", "I live in Leeds", Source("1", "Where do you live?", 0, by_user=False))
    assert not rests_on("she drives", "Ava drives", Source("1", "How is Ava?", 0, by_user=False))


def test_a_quote_is_found_whatever_its_case_spacing_and_punctuation():
    text = "Oh.  My Mum’s in  Málaga, now"
    assert text[slice(*find("my mums in malaga now.", text))] == "My Mum’s in  Málaga, now"
    assert find("...", text) is find("my dad", text) is None


def test_a_summary_keeps_the_sentences_that_were_said():
    told = ["My sister Ava got the job", "I didn't sleep"]
    wrong = "Marcus got the job. Ava got 3 jobs. I sleep. They went sailing around an island."
    assert grounding.summary(f"They talked about Ava's job. {wrong}", told, [])[0] == "They talked about Ava's job."


def test_bad_and_unfinished_operations_do_not_cost_the_rest():
    good = '{"quote": "a", "op": "add", "kind": "me", "text": "a"}'
    assert len(Notes.model_validate_json(f'{{"ops": [{good}, {{"op": "eat"}}, 3], "summary": ""}}').ops) == 1
    assert len(salvaged(f'```{{"ops": [{good}, {{"quote": "b", "op": "add", "kind": "me", "text": "I do').ops) == 1
    assert salvaged("no") is None
