import pytest

from heartkeep_memory.cards.facts import mentions, traces


@pytest.mark.parametrize(
    ("about", "text", "expected"),
    [
        ("my mother", "Mum’s been drinking again", True),
        ("the whole thing with my boss", "my manager shouted", True),
        ("my drinking", "I drink too much", True),
        ("Renée", "saw renee's car", True),
        ("my debt", "I owe them 3,000", True),
        ("my brother Teo", "Teo rang", True),
        ("Kit and Lou", "Lou left", True),
        ("I live in Hull", "I moved to Hull", True),
        ("my ex", "my ex-wife rang", True),
        ("小王", "我和小王吵架了", True),
        ("my brother Teo", "my brother Max rang", False),
        ("my sister's wedding", "my sister is a vet", False),
        ("my sister's name", "my sister is ill", False),
        ("my job interview", "my job is dull", False),
        ("work", "the breathing worked", False),
        ("Kit and move on", "we moved house", False),
        ("Kit, seriously", "I am seriously ill", False),
        ("my ex last week", "my ex rang", True),
        ("Ann", "the annual review", False),
        ("my ex", "the exam was hard", False),
        ("him", "I miss him", False),
        ("", "anything", False),
    ],
)
def test_mentions(about, text, expected):
    assert mentions(about, text) is expected


def test_traces_are_the_words_that_would_give_a_text_away():
    assert traces("I really feel bad that I lost 2,300 at Quayside's casino") == {"lost", "2,300", "quayside", "casino"}
    assert traces("I feel so sad today") == set()
    assert "小王" in traces("我和小王吵架了")
