import pytest

from heartkeep.text.stems import stems
from heartkeep.text.words import content_words, unaccented
from heartkeep_memory.retrieval.terms import terms
from heartkeep_memory.retrieval.vague_words import FILLER_TERMS
from heartkeep_perception.keywords import keywords


def test_inflections_share_a_stem():
    assert stems(["worries", "worried", "worrying", "面试"]) == ["worri", "worri", "worri", "面试"]


def test_accents_go_and_other_scripts_stay_whole():
    assert unaccented("España, Müller, 한국, がん") == "Espana, Muller, 한국, がん"


@pytest.mark.parametrize("text", ["I haven't, and they've not", "i havent and theyve not"])
def test_a_stop_word_is_one_with_or_without_its_apostrophe(text):
    assert content_words(text) == terms(text) == keywords(text) == []


@pytest.mark.parametrize("word", ["die", "finals", "shed", "work"])
def test_a_word_that_only_looks_like_a_filler_is_a_subject(word):
    assert set(terms(word)) - FILLER_TERMS
    assert keywords(word) == [word]
