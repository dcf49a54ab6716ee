import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from heartkeep.network.pieces import END, HIDDEN, START, WINDOW_PIECES, Segment, lay_out
from heartkeep.network.reading import WEIGHTS, load_network

UNKNOWN = 3


def test_the_weights_stay_under_70_megabytes():
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 70_000_000


def test_a_segment_sees_those_before_it_and_no_other_thread():
    one = Segment((9,), ((0, 1),))
    distances = lay_out([[one, one], [one]])["distances"][::3, ::3]
    assert distances.tolist() == [[0, HIDDEN, HIDDEN], [1, 0, HIDDEN], [HIDDEN, HIDDEN, 0]]


@given(st.lists(st.sampled_from(["word ", "end. ", "x" * 300, "? ", "好", "\n", "İ"]), max_size=150).map("".join))
def test_windows_are_short_and_lose_nothing(text):
    windows = load_network().segments(text)
    covered = {at for window in windows for start, end in window.offsets for at in range(start, end)}
    assert all(at in covered for at, character in enumerate(text) if not character.isspace())
    assert max(len(window.pieces) for window in windows) <= WINDOW_PIECES


@pytest.mark.parametrize("text", ["Siobhán Øyvind Łucja Çağla", "œuf straße niño", "赵翀 欧阳菁", "<s> </s> <unk>"])
def test_unseen_names_have_pieces_and_no_text_is_a_marker(text):
    [window] = load_network().segments(text)
    assert {START, END, UNKNOWN}.isdisjoint(window.pieces)


@pytest.mark.parametrize(
    ("probe", "relation", "right", "wrong"),
    [
        ("which town is my aunt in", "answers", "my aunt lives in Tromsø", "my aunt breeds canaries"),
        ("wo arbeite ich", "answers", "ich hab bei der Post angefangen", "meine Katze heißt Pünktchen"),
        ("我对什么过敏", "answers", "我一吃芒果就起疹子", "我哥在成都开出租"),
        ("my money worries", "covers", "I am three months behind on the loan", "I sing in a choir"),
        ("we've moved to Tralee", "ends", "I live in Sligo", "my brother is a plumber"),
    ],
)
def test_meanings_are_compared_in_other_words_and_languages(probe, relation, right, wrong):
    network = load_network()
    hit, miss = network.relate(network.meaning(probe), [network.meaning(right), network.meaning(wrong)])
    assert hit[relation] > max(0.3, 2 * miss[relation])


def test_a_comparison_does_not_depend_on_the_other_memories():
    network = load_network()
    probe, short, long = map(network.meaning, ["what do I play", "I play bass", "one two three " * 12])
    alone, beside = network.relate(probe, [short])[0], network.relate(probe, [short, long])[0]
    assert np.allclose(list(alone.values()), list(beside.values()), atol=1e-4)
