"""Seeded properties of the code that reads what people, models and operators write."""

from datetime import UTC, date, datetime
from importlib.resources import files

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from heartkeep import crisis
from heartkeep.affect.character import load_character
from heartkeep.contracts.base import EARLIEST, LATEST, storable
from heartkeep.problems import Misconfigured
from heartkeep.text.dates import resolve_date
from heartkeep.text.dates.timestamps import parse_timestamp
from heartkeep.text.sentences import split_sentences
from heartkeep_responder.llm.reply_checks import Checker
from heartkeep_responder.phrases.prose import clip, excerpt
from heartkeep_responder.policy.policy_file import SHIPPED, load_policy

# Letters whose length changes with their case or normal form, and digits that `int` refuses.
AWKWARD = "İ|ß|ﬁ|ŉ|ſ|ı|²|①|٣|…|’|“|”|\"|'|\u200b|\u0301|😭|想死|\n|. |, |?|{|}|{0}|\\1|%s|(|*| "
TALK = (
    "my sister is called |my dog's name is |I live in |remember that |my motto is |forget |what is my |actually |not "
    "|I have an interview |tomorrow|I feel |I want to die|Noor|I'm |I work as a |I am allergic to | and |sad about "
)
DATES = (
    "in |next |last |on |the |ago| of |days |weeks |months |years |May |Feb |friday |tomorrow|a |two |29|31|0|13|th "
    "|2026|9999|0000|99999999999999999999|-|/|:|.|T|Z|+|UTC|pm|年|月|日|²|٣|e400| "
)
YAML = "[|]|{|}|: |- |\n|  |&a |*a|<<: |? |!!set |!!int |!!float |!!bool |!!timestamp |.nan|1e999|~|\x00|2026-13-45|x"
FILES = {
    "policy": (load_policy, SHIPPED),
    "character": (load_character, files("heartkeep.affect") / "characters" / "companion.yaml"),
}


def made_of(*tables, most=14):
    return st.lists(st.sampled_from("|".join(tables).split("|")), max_size=most).map("".join)


messages = made_of(TALK, TALK, AWKWARD) | st.text().map(storable)
thorough = settings(max_examples=200)


@thorough
@given(messages)
def test_the_screen_reads_anything_and_ignores_padding(text):
    signal = crisis.screen(text)
    assert 0 <= signal.urgency <= 1
    assert crisis.screen(f"  {text}  ").kind == signal.kind


@thorough
@given(
    made_of(DATES, most=6),
    st.datetimes(EARLIEST.replace(tzinfo=None), LATEST.replace(tzinfo=None), timezones=st.just(UTC)),
    st.sampled_from(["UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago"]),
)
def test_any_wording_gives_a_date_or_none(when, said_at, zone):
    assert isinstance(resolve_date(when, said_at, zone), date | None)


@thorough
@given(made_of(DATES) | made_of(DATES, most=5).map("1 May 2026 ".__add__) | st.floats() | st.integers())
def test_a_timestamp_is_refused_or_can_be_stored(value):
    try:
        moment = parse_timestamp(value)
    except ValueError:
        return
    assert EARLIEST <= moment.astimezone(UTC) < LATEST


@given(st.datetimes(datetime(1972, 1, 1), datetime(2198, 1, 1), timezones=st.just(UTC)))  # noqa: DTZ001
def test_a_timestamp_reads_back_as_written(moment):
    assert parse_timestamp(moment.isoformat()) == moment
    assert parse_timestamp(moment.strftime("%d %B %Y %H:%M:%S %z")) == moment.replace(microsecond=0)


@thorough
@given(messages, st.integers(1, 60))
def test_cutting_text_invents_nothing(text, limit):
    assert "".join(split_sentences(text)) == text
    assert text.startswith(clip(text, limit).removesuffix("…"))
    assert len(clip(text, limit)) <= limit + 1
    assert excerpt(text, "my sister", limit).strip("…") in text


@thorough
@given(messages)
def test_no_sentence_passes_the_checks_three_times(text):
    checker = Checker(message=text, farewell=True, remembers=False)
    assert [checker.fault(text) for _ in range(3)][-1]


@pytest.mark.parametrize("kind", FILES)
@settings(max_examples=25)
@given(line=st.integers(0, 500), value=made_of(YAML, most=4))
@example(line=0, value="[" * 2000)
@example(line=0, value="!!bool x")
@example(line=0, value="!!timestamp x")
@example(line=0, value="!!int ")
@example(line=0, value="&a {x: *a}")
def test_a_damaged_file_is_read_or_refused_by_name(tmp_path_factory, kind, line, value):
    load, shipped = FILES[kind]
    lines = [one for one in shipped.read_text().splitlines() if ":" in one.partition("#")[0]]
    line %= len(lines)
    lines[line] = f"{lines[line].partition(':')[0]}: {value}"
    path = tmp_path_factory.getbasetemp() / f"damaged-{kind}.yaml"
    path.write_text("\n".join(lines))
    try:
        load(path)
    except Misconfigured as error:
        assert path.name in str(error)
