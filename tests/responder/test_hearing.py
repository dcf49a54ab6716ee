import pytest

from heartkeep_responder.scene import Scene, wants_advice
from tests.responder.making import reply, request


@pytest.mark.parametrize(
    ("message", "wanted"),
    [
        ("What should I try?", True),
        ("its been weeks. how can i get over her", True),
        ("I know what I can do.", False),
        ("How do I look?", False),
    ],
)
def test_asking_for_a_way_forward_is_asking_for_advice(message, wanted):
    assert wants_advice(request(message)) is wanted


def test_a_question_needs_no_question_mark():
    assert Scene(request("do u think he meant it")).asks


@pytest.mark.parametrize(("message", "eased"), [("feeling a bit less low now", True), ("no less awful today", False)])
def test_less_bad_is_an_improvement(message, eased):
    assert Scene(request(message)).is_glad is eased


@pytest.mark.parametrize("act", ["acknowledgement", "thanks", "apology", "greeting"])
async def test_clarify_asks_after_small_talk_too(responder, act):
    for _ in range(15):
        asked = request("ok", strategy="clarify", acts=[act], feeling="neutral", intent="chat")
        assert "?" in (await reply(responder, asked)).text
