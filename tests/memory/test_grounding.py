import pytest

from heartkeep_memory.consolidation.grounding import Source, as_stated, borrowed_for, find, summary

BEFORE = Source("before", "My sister Ava rang", 0)
ASKED = Source("asked", "Where do you live, Paris?", 0, by_user=False)


@pytest.mark.parametrize(
    ("quote", "message", "stated"),
    [
        ("She lives in york.", "ok. she  lives in York, I think", "she  lives in York"),
        ("cafe", "my café shut", "café"),
        ("live in Lee", "I live in Leeds", "live in Leeds"),
        ("live in Leeds", "well, I don't live in Leeds", "I don't live in Leeds"),
        ("vivo en Madrid", "ya no vivo en Madrid", "ya no vivo en Madrid"),
        ("住在北京", "我不住在北京", "我不住在北京"),
        ("I live in Leeds", "no, I live in Leeds", "I live in Leeds"),
        ("I live in Leeds", "Did I say I live in Leeds?", None),
        ("I own a yacht", "I live in Leeds", None),
        ("", "I live in Leeds", None),
    ],
)
def test_a_quote_is_found_as_it_was_meant(quote, message, stated):
    span = (found := find(quote, message)) and as_stated(found, message)
    assert (span and message[slice(*span)]) == stated


@pytest.mark.parametrize(
    ("claim", "quote", "borrowed"),
    [
        ("I teach children", "i teach children", []),
        ("My sister Ava keeps bees", "she keeps bees", [BEFORE]),
        ("I live in Leeds", "Leeds", [ASKED]),
        ("我姐姐是护士", "我姐姐是护士啊", []),
        ("I live in Leeds and Paris", "Leeds", None),
        ("My sister Ava keeps bees and goats", "she keeps bees", None),
        ("I am a nurse", "my sister is a nurse", None),
        ("I eat meat", "I don't eat meat", None),
        ("Ich rauche nicht", "ich rauche", None),
        ("I owe 12000", "I owe 120000", None),
    ],
)
def test_a_models_wording_stands_only_on_words_that_were_said(claim, quote, borrowed):
    assert borrowed_for(claim, quote, [BEFORE, ASKED]) == borrowed


def test_a_summary_loses_its_invented_sentences():
    written = "I burnt the stew. Marcus burnt the stew. I won a cruise to the tropics. Ava liked the stew."
    assert summary(written, ["burnt the stew again lol", "she liked it"], [BEFORE]) == (
        "I burnt the stew. Ava liked the stew.",
        [BEFORE],
    )
