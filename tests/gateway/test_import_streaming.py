"""A file reads the same however it is cut up, as Python's own JSON reader would have it, and is never held unpacked."""

import io
import json
import tracemalloc
from contextlib import contextmanager
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.import_files import SHAPES, Writer, large_file
from heartkeep.problems import Invalid
from heartkeep_gateway.importing import decoding, json_values, spool
from heartkeep_gateway.importing.files import parse_file
from heartkeep_gateway.importing.formats import chatgpt_zip, csv_table
from heartkeep_gateway.importing.spool import Spool, sorted_by
from tests.support.exports import CHATGPT, CSV, MEM0, SILLYTAVERN, sessions, zipped

OURS = {
    "session_id": "s",
    "timestamp": "2026-03-01",
    "key_moments": ["Swam", "Slept"],
    "risk_flags": ["stress"],
    "messages": [{"role": "user", "content": [{"text": "Hi 🙂"}, "there"]}, {"role": "ai", "content": "Hello"}],
}
FILES = {"ours": OURS, "chatgpt": CHATGPT, "zip": zipped({"conversations.json": CHATGPT}), "mem0": MEM0}
FILES |= {"wrapped": {"conversations": json.loads(CHATGPT)}, "sillytavern": SILLYTAVERN, "csv": CSV}


@contextmanager
def cut_up(piece, window=32, block=1, run=1):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decoding, "PIECE", piece)
        patch.setattr(json_values, "WINDOW", window)
        patch.setattr(spool, "BLOCK_BYTES", block)
        patch.setattr(spool, "RUN_BYTES", run)
        yield


def values(text):
    return list(json_values.records_in(decoding.Text(partial(io.BytesIO, text.encode()))))


@pytest.mark.parametrize("kind", FILES)
def test_a_file_reads_the_same_with_every_list_spooled(kind):
    expected = sessions(FILES[kind])
    with cut_up(3):
        assert sessions(FILES[kind]) == expected


TEXTS = st.text('ab"\\/\n\t\0é🙂\ud83d\ude42 ,]}', max_size=40)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**20), 10**20) | st.floats() | TEXTS,
    lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner),
    max_leaves=20,
)


def outcome(text):
    """The records as text, since NaN equals nothing, or the refusal."""
    try:
        return json.dumps(values(text), default=list)
    except Invalid as refusal:
        return refusal.detail


@given(st.lists(VALUES, max_size=4), st.integers(1, 9), st.sampled_from([None, 2]))
def test_any_array_reads_as_python_reads_it(records, piece, indent):
    with cut_up(piece):
        assert outcome(json.dumps(records, indent=indent)) == json.dumps(records)


@given(VALUES, st.integers(1, 9), st.integers(0, 1000), st.sampled_from(["", *'",:]}x\n\\']))
def test_a_damaged_file_is_refused_where_python_refuses_it(value, piece, place, mark):
    text = json.dumps({"a": value, "b": ["a long enough tail to lie beyond the window"]}, indent=1)
    place = 1 + place % (len(text) - 2)
    damaged = text[:place] + mark + text[place + 1 :]
    whole = outcome(damaged)
    with cut_up(piece):
        assert outcome(damaged) == whole or "twice" in whole


@pytest.mark.parametrize("piece", [1, 5, 1000])
def test_what_python_and_editors_write_and_marks_between_records(piece):
    with cut_up(piece):
        found = values('{"a": -Infinity, "b": "raw\nbreak"}\x1e\ufeff{"c": "half \\ud83d", "d": 0.1}\xa0\x1a')
    assert found == [{"a": -float("inf"), "b": "raw\nbreak"}, {"c": "half \ud83d", "d": 0.1}]


@pytest.mark.parametrize("piece", [1, 7, 1000])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[{"a": "one\ntwo"},\n {"b": 1 "c": 2}]', "line 3, column 10: "),
        ('{"a": 1}\n{"é": [1,\n  ]}', "line 3, column 3: remove the comma"),
        ('{"a": "\\q"}', "line 1, column 8: "),
        ("{'a': 1}", "line 1, column 2: "),
        ('{"a": 1,\n "b": "cut', "line 2, column 7: Unterminated"),
        ('{"a": 2026-03-01}', "line 1, column 11: "),
        ('{"a": ' + "[" * 2000 + "]" * 2000 + "}", "nested too deeply"),
        ('{"a": 1, "a": 2}', "appears twice"),
    ],
    ids=range(8),
)
def test_a_fault_is_named_where_it_is(text, cause, piece):
    with cut_up(piece), pytest.raises(Invalid, match=cause):
        values(text)


def test_an_absurd_number_is_refused():
    with pytest.raises(Invalid, match="absurd number"):
        values(f"[{'1' * 5000}]")


def test_a_long_list_of_values_too_deep_to_spool_is_refused():
    deep = "[" * 600 + "]" * 600
    with pytest.raises(Invalid, match="nested too deeply"):
        parse_file(f'{{"session_id": "s", "messages": [{",".join([deep] * 200)}]}}'.encode())


def test_a_byte_that_is_not_text_is_named_by_its_place_in_the_file():
    with cut_up(4), pytest.raises(Invalid, match="see byte 12"):
        parse_file('{"é": "'.encode("utf-8-sig") + b"a\xe9b")


@given(st.lists(st.tuples(st.integers(0, 5), st.text())), st.integers(1, 200))
def test_spooled_sorting_is_stable(items, run):
    with cut_up(1, block=50, run=run):
        assert list(sorted_by(Spool(items), lambda item: item[0])) == sorted(items, key=lambda item: item[0])


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if "long" not in shape])
def test_parsing_takes_less_memory_than_the_files_text_would(shape, monkeypatch):
    monkeypatch.setattr(csv_table, "HEADER_WITHIN_LINES", 1)
    monkeypatch.setattr(chatgpt_zip, "MEGABYTE", 2**13)
    export = {"format": "heartkeep-export", "version": 1, "sessions": [], "imported_turns": [], "user": {}}
    texts = [f"Walk number {number} was muddy, " * 10 for number in range(50)]
    content = large_file(shape, Writer(texts, size := 600_000, export | {"cards": [{"kind": "episode"}]}))
    with cut_up(2**11, window=2**12, block=2**13, run=2**15):
        tracemalloc.start()
        try:
            assert parse_file(content, "ana")
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
    assert peak < 3 * size
