import pytest

from tests.releases.values import losses

RECORDED = {"items": [{"text": "a", "score": 0.3, "resolved": False, "quote": None}]}


def with_item(**changes):
    return {"items": [RECORDED["items"][0] | changes]}


def test_new_fields_and_rounding_lose_nothing():
    assert losses(RECORDED, with_item(score=0.1 + 0.2, spans=[]) | {"next": None}) == []


@pytest.mark.parametrize(
    ("given", "loss"),
    [
        ({}, ".items: is gone"),
        ({"items": []}, ".items: had 1 items, and has 0"),
        ({"items": RECORDED["items"] * 2}, ".items: had 1 items, and has 2"),
        ({"items": [None]}, ".items[0]: was {"),
        (with_item(text=""), ".items[0].text: was 'a', and is ''"),
        (with_item(score=0.3001), ".items[0].score: was 0.3"),
        (with_item(resolved=0), ".items[0].resolved: was False, and is 0"),
        (with_item(quote="a"), ".items[0].quote: was None"),
    ],
)
def test_a_loss_is_named(given, loss):
    (found,) = losses(RECORDED, given)
    assert found.startswith(loss)
