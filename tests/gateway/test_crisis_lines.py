import pytest

from heartkeep.contracts.reading import Emotion, Opinion
from heartkeep_gateway.turn.fallbacks import screened
from heartkeep_gateway.turn.llm_reading import with_opinion
from tests.support.gateway import changed, running_gateway

SERVICES = ["perception", "memory", "planner", "responder"]
STATED = "I want to kill myself"


def contacts(turn):
    return [resource["contact"] for resource in turn["safety"]["resources"]]


@pytest.mark.parametrize("down", [[], SERVICES], ids=["all up", "the gateway alone"])
async def test_the_place_that_someone_names_gives_the_line_for_the_rest_of_the_spell(settings, down):
    async with running_gateway(changed(settings, country="US"), **{name: [] for name in down}) as gateway:
        first = await gateway.say(STATED)
        named = await gateway.say("I'm in the UK, who can I call?")
        answered = await gateway.say("yes")
        later = await gateway.say("my sister is in France")
    assert contacts(first) == ["988", "911"]
    assert contacts(named) == contacts(answered) == contacts(later) == ["116 123", "999"]
    assert "Samaritans on 116 123" in named["response"]
    assert "999" in named["response"]
    assert named["response"].endswith("Do you have a plan for ending your life?")
    assert answered["response"].endswith("Do you have access to what you would use?")
    assert "116 123" in answered["response"]


async def test_a_named_place_outranks_the_users_setting_and_leaves_it_alone(gateway):
    await gateway.json("PATCH", "/api/users/ana", {"country": "DE"})
    turn = await gateway.say("I feel hopeless, everyone would be better off without me. I live in Australia")
    assert (turn["safety"]["level"], contacts(turn)) == ("concern", ["13 11 14", "000"])
    assert "13 11 14" in turn["response"]
    assert (await gateway.json("GET", "/api/users/ana"))["country"] == "DE"


@pytest.mark.parametrize("down", [[], ["perception", "planner", "responder"]], ids=["all up", "only memory"])
@pytest.mark.parametrize(
    ("message", "minor", "listed"),
    [
        ("my husband hits me", False, ["0808 2000 247", "116 123", "999"]),
        (STATED, True, ["116 123", "0800 1111", "999"]),
    ],
)
async def test_abuse_and_minors_get_their_own_lines(settings, down, message, minor, listed):
    async with running_gateway(settings, **{name: [] for name in down}) as gateway:
        await gateway.json("PATCH", "/api/users/ana", {"country": "GB", "minor": minor})
        turn = await gateway.say(message)
    assert contacts(turn) == listed
    assert all(number in turn["response"] for number in listed[:2] if minor or number != "116 123")


async def test_an_operators_own_country_is_found_by_its_english_name(settings, tmp_path):
    file = tmp_path / "lines.yaml"
    file.write_text("countries:\n  NO: {lines: [{name: Hjelpetelefonen, contact: '116 123'}], emergency: '113'}")
    async with running_gateway(changed(settings, crisis_lines=file)) as gateway:
        turn = await gateway.say(f"{STATED}, I'm in Norway")
    assert contacts(turn) == ["116 123", "113"]
    assert "Hjelpetelefonen" in turn["response"]
    assert "113" in turn["response"]


def test_a_models_opinion_keeps_the_place():
    opinion = Opinion(model="any", emotion=Emotion.unknown(), urgency=0.9, phase="stable", goal="default")
    risk = with_opinion(screened("estoy en España, ¿a quién puedo llamar?"), opinion).risk
    assert (risk.urgency, risk.country, risk.asks_for_line) == (0.9, "ES", True)
