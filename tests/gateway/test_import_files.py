"""A file as people really save it reads the same as a clean one."""

import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from heartkeep.problems import Invalid
from heartkeep_gateway.importing.batches import BATCH_TEXTS, batches
from heartkeep_gateway.importing.records import parse_file
from heartkeep_gateway.importing.timestamps import parse_timestamp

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
    return [(record.user_id, record.session(record.timestamp)) for record in parse_file(content)]


def with_summary(summary):
    return json.dumps([summary, TRANSCRIPT]).encode()


SAVED = {
    **{encoding: CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")},
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "lines": "\r\n\r\n".join(["", *LINES, ""]).encode(),
    "joined files": b"\n".join(line.encode("utf-8-sig") for line in LINES),
    "upper keys": with_summary({key.upper(): value for key, value in SUMMARY.items()}),
    "camel keys": with_summary({key.title().replace("_", ""): value for key, value in SUMMARY.items()}),
    "null list": with_summary(SUMMARY | {"key_moments": None, "risk_flags": None}),
    "numeric ids": with_summary(SUMMARY | {"user_id": 7, "session_id": 1}),
    "unknown key": with_summary(SUMMARY | {"counsellor": "n/a"}),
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
        AT.timestamp(),
        int(AT.timestamp() * 1000),
    ],
)
def test_other_spellings_of_a_time(spelling):
    assert parse_timestamp(spelling) == AT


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
        ("é".encode() + b"\xff", "UTF-8"),
        (json.dumps([SUMMARY, TRANSCRIPT | {"messages": [{"role": "user"}]}]).encode(), "record 2: messages.0.content"),
        (with_summary(SUMMARY | {"summary": None}), "summary or messages"),
        (with_summary(SUMMARY | {"Summary": "Another."}), "twice"),
        (with_summary(SUMMARY | {"timestamp": "0001-01-01"}), "timestamp"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(Invalid, match=cause):
        read(content)


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.text("0123456789-/:.TZ+ "),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["role", "content", "text"]), inner),
)


@given(st.dictionaries(st.sampled_from([*SUMMARY, "messages", "format"]), JSON_VALUES, max_size=2))
def test_any_record_is_read_or_refused(changes):
    try:
        assert len(read(with_summary(SUMMARY | changes))) == 2
    except Invalid as refusal:
        assert refusal.detail.startswith("record 1: ")


def test_a_long_session_is_cut_into_batches_in_order():
    messages = [{"role": "user", "content": f"Message {number}"} for number in range(BATCH_TEXTS + 2)]
    [(_, session)] = read(json.dumps(TRANSCRIPT | {"messages": messages}).encode())
    cut = list(batches([session]))
    assert len(cut) == 2
    assert [text for batch in cut for part in batch for text in part.texts] == session.texts
