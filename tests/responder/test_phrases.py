from string import Formatter
from typing import get_args

import pytest

from heartkeep.contracts.cues import Question, Situation, Technique
from heartkeep.contracts.vocabulary import LANGUAGES, LEARNED_STRATEGIES
from heartkeep_responder.phrases.phrasebook import joined, phrasebook


def slots(phrases):
    return {name for phrase in phrases for _, name, _, _ in Formatter().parse(phrase.text) if name}


def always_uses(phrases):
    return frozenset.intersection(*(phrase.techniques for phrase in phrases))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_the_same_keys_slots_and_tags(language):
    english, book = phrasebook(), phrasebook(language)
    assert book.keys() == english.keys()
    for key, phrases in book.items():
        assert slots(phrases) <= slots(english[key]), key
        assert always_uses(phrases) >= always_uses(english[key]), key
        assert all(phrase.techniques <= set(get_args(Technique)) for phrase in phrases), key
    assert (len(book["dates.months"]), len(book["dates.weekdays"])) == (12, 7)


def test_every_name_in_a_reading_or_a_plan_has_words():
    troubles = set(get_args(Situation)) - {"better", "good_news"}
    wanted = {f"{section}.{name}" for name in troubles for section in ("situations", "advice")}
    wanted |= {f"questions.{name}" for name in set(get_args(Question)) - {"about_me", "last_talk"}}
    wanted |= {f"strategies.{name}.move" for name in LEARNED_STRATEGIES}
    assert wanted <= phrasebook().keys()


def test_chinese_sentences_have_no_space_between_them():
    assert (joined("好的。", "", "慢慢来。"), joined("Okay.", "", "Go on.")) == ("好的。慢慢来。", "Okay. Go on.")
