"""A file as people really save it reads the same as a clean one."""

import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from heartkeep.contracts.base import LATEST
from heartkeep.problems import Invalid
from heartkeep.text.dates.timestamps import parse_timestamp
from heartkeep_gateway.importing.batches import BATCH_TEXTS, batches
from heartkeep_gateway.importing.files import parse_file
from heartkeep_gateway.importing.sessions import imported_session
from heartkeep_gateway.importing.speakers import UserNames
from tests.support.exports import whole

AT = datetime(2026, 3, 14, 9, 30, tzinfo=UTC)
SUMMARY = {
    "user_id": "7",
    "session_id": "1",
    "timestamp": "2026-03-14T09:30:00Z",
    "summary": "Café nerves.",
    "key_moments": [],
}
TRANSCRIPT = {
    "user_id": "7",
    "session_id": "2",
    "timestamp": "2026-03-14T09:30:00Z",
    "messages": [{"role": "user", "content": "Hi"}],
}
RECORDS = [SUMMARY, TRANSCRIPT]
CLEAN = json.dumps(RECORDS, indent=2, ensure_ascii=False)
LINES = [json.dumps(record, ensure_ascii=False) for record in RECORDS]


def read(content):
    records = parse_file(content)
    return [(record.user_id, whole(imported_session(record, UserNames(), UTC, LATEST))) for record in records]


def texts(*messages):
    [(_, session)] = read(json.dumps(TRANSCRIPT | {"messages": messages}).encode())
    return [(text.position, text.text) for text in session.texts]


def with_summary(summary):
    return json.dumps([summary, TRANSCRIPT]).encode()


SAVED = {
    **{encoding: CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "lines": "\r\n\r\n".join(["", *LINES, ""]).encode(),
    "joined files": b"\n".join(line.encode("utf-8-sig") for line in LINES),
    "upper keys": with_summary({key.upper(): value for key, value in SUMMARY.items()}),
    "camel keys": with_summary({key.title().replace("_", ""): value for key, value in SUMMARY.items()}),
    "null list": with_summary(SUMMARY | {"key_moments": None, "risk_flags": None}),
    "numeric ids": with_summary(SUMMARY | {"user_id": 7, "session_id": 1}),
    "unknown key": with_summary(SUMMARY | {"counsellor": "n/a"}),
    "unrelated keys": with_summary(
        SUMMARY | {"id": 3, "metadata": {"a": 1}, "model": "m", "message_count": 2, "user_age": 30, "topics": ["x"]}
    ),
    "like a key that is there": with_summary(SUMMARY | {"user": "Ana", "timestamp_ms": 1, "summary_en": "Nerves."}),
    "empty near miss": with_summary(SUMMARY | {"risk_flag": [], "themes": None}),
}


@pytest.mark.parametrize("way", SAVED)
def test_the_way_a_file_was_saved_makes_no_difference(way):
    assert read(SAVED[way]) == read(CLEAN.encode())


@pytest.mark.parametrize(
    "spelling",
    [
        "2026-03-14 09:30:00+00:00",
        "2026-03-14T11:30+0200",
        "2026/03/14 09:30 UTC",
        "14/03/2026 09:30Z",
        "3/14/2026 9:30 AM GMT",
        "14.03.2026 11:30 GMT+2",
        "Sat, 14 Mar 2026 09:30:00 +0000",
        "March 14th, 2026 at 9:30am UTC",
        "2026年3月14日 17:30 +08:00",
        "Sat Mar 14 2026 10:30:00 GMT+0100 (Central European Standard Time)",
        "Sat Mar 14 2026 18:15:00 GMT+0845 (Australian Central Western Standard Time, as it is called)",
        "2026-03-14T10:30:00+01:00[Europe/Paris]",
        "2026-03-14 09.30Z",
        "2026-03-14T09-30-00Z",
        "9.30am 14 March 2026 UTC",
        AT.timestamp(),
        int(AT.timestamp() * 1000),
    ],
)
def test_other_spellings_of_a_time(spelling):
    assert parse_timestamp(spelling) == AT


@pytest.mark.parametrize(
    "spelling",
    [202603011930, "202603011930", "20260301193000", "2026-03-01 19.30", "2026-03-01_19.30.00", "19.30 1 March 2026"],
)
def test_a_time_of_day_needs_no_colons(spelling):
    assert parse_timestamp(spelling).isoformat() == "2026-03-01T19:30:00"


@pytest.mark.parametrize(
    "spelling",
    ["260301193000", "20260301101530123", "2026-03-01 19,30", "2026-03-01 19.5", "2026-03-01 19:00-20:00"],
)
def test_figures_that_only_look_like_a_time_are_refused(spelling):
    with pytest.raises(ValueError, match=spelling):
        parse_timestamp(spelling)


@pytest.mark.parametrize(
    "spelling",
    ["03/04/2026", "03.04.2026 10:00", "14/03/26", "March 2026", "10:00", "14 March", "2026-03-14 09:30 CST"],
)
def test_an_ambiguous_time_is_refused_by_name(spelling):
    with pytest.raises(Invalid, match=r"record 1: timestamp: .*ambiguous") as refusal:
        read(with_summary(SUMMARY | {"timestamp": spelling}))
    assert spelling.split()[-1] in refusal.value.detail


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "empty"),
        (CLEAN.encode()[:-40], "line"),
        (b"[" * 100_000, "nested"),
        (b"[1]", "record 1"),
        (f"```json\n{CLEAN}\n```".encode(), "Markdown fence"),
        (f"// March\n{CLEAN}".encode(), "no comments"),
        (f"{CLEAN[:-2]},\n]".encode(), "comma"),
        ("é".encode() + b"\xff", "UTF-8"),
        (json.dumps([SUMMARY, TRANSCRIPT | {"messages": [{"role": "user"}]}]).encode(), "record 2: messages.0.content"),
        (with_summary(SUMMARY | {"summary": None}), "summary or messages"),
        (with_summary(SUMMARY | {"Summary": "Another."}), "twice"),
        (with_summary(SUMMARY | {"timestamp": "0001-01-01"}), "timestamp"),
    ],
    ids=range(12),
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(Invalid, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("words", "encoding"),
    [("Мне грустно", "cp1251"), ("Jest mi źle", "cp1250"), ("Café", "mac_roman"), ("Café", "cp1252")],
)
def test_an_encoding_that_would_have_to_be_guessed_is_refused(words, encoding):
    with pytest.raises(Invalid, match=r"encoding is not UTF-8.*save it as UTF-8"):
        parse_file(json.dumps(SUMMARY | {"summary": words}, ensure_ascii=False).encode(encoding))


@pytest.mark.parametrize(
    ("slip", "meant"),
    [
        ("user", "user_id"),
        ("usr_id", "user_id"),
        ("user_nmae", "user_name"),
        ("risk_flag", "risk_flags"),
        ("Risk", "risk_flags"),
        ("keyMoment", "key_moments"),
        ("follow_ups", "follow_up_topics"),
        ("emotional_tones", "emotional_tone"),
        ("sumary", "summary"),
        ("message", "messages"),
    ],
)
def test_a_near_miss_of_a_records_key_is_refused_with_the_right_one(slip, meant):
    record = {key: value for key, value in SUMMARY.items() if key != meant} | {slip: "x"}
    with pytest.raises(Invalid, match=f"record 1: '{slip}' .* did you mean '{meant}'"):
        parse_file(with_summary(record))


def test_an_empty_list_does_not_excuse_a_near_miss_beside_it():
    with pytest.raises(Invalid, match="did you mean 'risk_flags'"):
        parse_file(with_summary(SUMMARY | {"risk_flags": [], "risk_flag": ["self_harm"]}))


@pytest.mark.parametrize(("slip", "meant"), [("nmae", "name"), ("timestmap", "timestamp"), ("contents", "content")])
def test_a_near_miss_of_a_messages_key_is_refused_with_the_right_one(slip, meant):
    message = {key: value for key, value in {"role": "user", "content": "Hi"}.items() if key != meant}
    with pytest.raises(Invalid, match=f"record 1: messages.0: '{slip}' .* did you mean '{meant}'"):
        texts(message | {slip: "x"})


@pytest.mark.parametrize(
    "part",
    [
        {"type": "text", "text": "I moved"},
        {"type": "text", "content": "I moved"},
        {"type": "text", "text": {"value": "I moved", "annotations": []}},
        {"type": "input_text", "text": None, "content": "I moved"},
        {"Text": "I moved"},
        "I moved",
    ],
)
def test_the_words_of_a_part_are_read_wherever_chat_apis_put_them(part):
    wordless = [{"text": None}, {"type": "image_url", "image_url": "x"}, {"type": "tool_result", "content": "42"}]
    assert texts({"role": "user", "content": [part, *wordless, {"text": "to York"}]}) == [(0, "I moved\nto York")]


@pytest.mark.parametrize("part", [{"type": "text", "body": "Hi"}, {"txt": "Hi"}, {"text": ["Hi"]}, {"text": True}, 3])
def test_a_part_whose_words_cannot_be_found_is_refused(part):
    with pytest.raises(Invalid, match=r"messages\.0\.content: part 1: "):
        texts({"role": "user", "content": [{"text": "Well"}, part]})


def test_messages_that_are_not_stored_cannot_reject_the_file():
    assert texts(
        {"role": "system", "content": "Be kind. " * 5000, "name": "x" * 500, "timestamp": "soon"},
        {"role": "user", "content": " Hi\r\nthere ", "idx": 1, "model": "m", "metadata": {}},
        {"role": "assistant", "content": None, "tool_calls": [{"id": "1"}]},
        {"role": "assistant", "function_call": {"name": "weather"}},
        {"role": "tool", "content": {"degrees": 9}, "tool_call_id": "1"},
        {"role": "function", "content": None},
        {"role": "assistant", "content": "Hello"},
    ) == [(0, "Hi\nthere"), (1, "Hello")]


def test_an_assistants_words_under_another_key_are_not_dropped():
    with pytest.raises(Invalid, match=r"messages\.0\.content"):
        texts({"role": "assistant", "text": "Hello"})


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.text("0123456789-/:.TZ+ "),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["role", "content", "text"]), inner),
)


@given(st.dictionaries(st.sampled_from([*SUMMARY, "messages", "format"]), JSON_VALUES, max_size=2))
def test_any_record_is_read_or_refused(changes):
    try:
        assert len(read(with_summary(SUMMARY | changes))) == 2
    except Invalid as refusal:
        assert refusal.detail.startswith(("record 1: ", "timestamp: "))


def test_a_long_session_is_cut_into_batches_in_order():
    messages = [{"role": "user", "content": f"Message {number}"} for number in range(BATCH_TEXTS + 2)]
    [record] = parse_file(json.dumps(TRANSCRIPT | {"messages": messages}).encode())
    session = imported_session(record, UserNames(), UTC, LATEST)
    cut = list(batches([session]))
    assert len(cut) == 2
    assert [text for batch in cut for part in batch for text in part.texts] == whole(session).texts
