import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heartkeep.text.sentences import finished_sentences, sentence_spans, sentences, split_sentences

PIECES = 'Dr|ms|p.m|I|i|my|No|tired|好|。|？|”|"|)| »|.|.|!|?|…|[…]|[|]| | | |\n|\r\n|3'
texts = st.lists(st.sampled_from(PIECES.split("|")), max_size=16).map("".join) | st.text()


@pytest.mark.parametrize(
    "divided",
    [
        "It went badly. |Why?! |I don't know… |never mind",
        "i saw dr. patel today. |it went ok",
        "Mrs. Okafor and Prof. Lind came, e.g. on Monday. |La Sra. Ruiz no.",
        "I have MS. |It is hard.",
        "It is at 3 p.m. on Friday, in the U.S. |Then I fly home.",
        "I take 2.5 mg. |See findahelpline.com for more.",
        'She said "go away." |I left (quickly). |“Fine.” |Done',
        '"Why?" she asked. |"Why?" |I had no idea.',
        "Il a dit « non. » |Ça va ? |Oui.",
        "我很累。|他说：“走吧！”|“好”？|好",
        "one\n|two\r\n\r\n  |three",
        "Ask the Dr.\n|she knows",
        "so tired.|Nobody cares.|i cried",
        "I live in […] with my sister. |[…] Then I moved to […]. |It is fine [...] I think.",
    ],
)
def test_where_sentences_end(divided):
    expected = divided.split("|")
    assert split_sentences("".join(expected)) == expected
    assert sentences("".join(expected)) == [piece.strip() for piece in expected]


def test_spans_leave_out_the_space_around_a_sentence():
    assert sentence_spans("\n Hi.  Bye ") == [(2, 5), (7, 10)]
    assert sentence_spans(" \n") == sentence_spans("") == split_sentences("") == []


@settings(max_examples=500)
@given(texts)
def test_pieces_join_to_the_text_and_hold_one_sentence_each(text):
    pieces = split_sentences(text)
    assert "".join(pieces) == text
    assert sentences(text) == [piece.strip() for piece in pieces if text.strip()]


@settings(max_examples=500)
@given(texts, st.integers(1, 4))
def test_a_text_that_arrives_in_bits_is_cut_in_the_same_places(text, size):
    found, rest = [], ""
    for start in range(0, len(text), size):
        finished, rest = finished_sentences(rest + text[start : start + size])
        found += finished
    assert [*found, rest] == (split_sentences(text) or [""])
