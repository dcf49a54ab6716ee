"""What is read from ChatGPT's, SillyTavern's and mem0's files, and what is refused."""

import json
import struct
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from heartkeep.contracts.base import MAX_MESSAGE_CHARACTERS
from heartkeep.problems import Invalid, TooLarge
from heartkeep_gateway.access.request_checks import IMPORT_LIMIT
from heartkeep_gateway.importing.files import parse_file
from tests.support.exports import CHATGPT, CSV, MEM0, SILLYTAVERN, as_bytes, said, sessions, zipped

LATER, EARLIER = json.loads(CHATGPT)
HEADER, *CHAT = map(json.loads, SILLYTAVERN.splitlines())
MEMORIES = json.loads(MEM0)["results"]
ZIP = zipped({"conversations.json": CHATGPT})


def lines(*values):
    return "\n".join(map(json.dumps, values))


def with_node(key, **changes):
    return [EARLIER | {"mapping": EARLIER["mapping"] | {key: EARLIER["mapping"][key] | changes}}]


def with_entry(content, offset, layout, value):
    """With a field of the zip's last directory entry overwritten."""
    changed = bytearray(content)
    struct.pack_into(layout, changed, content.rindex(b"PK\x01\x02") + offset, value)
    return bytes(changed)


def test_chatgpt_gives_the_words_of_the_current_branch_at_their_own_times():
    assert said(CHATGPT) == [
        ("03-15 09:30", "user", "My sister Maren is a vet"),
        ("03-15 09:30", "assistant", "That sounds like rewarding work."),
        ("03-14 09:31", "user", "I live in Leeds"),
        ("03-14 09:31", "assistant", "Leeds has good parks."),
        ("03-14 09:40", "user", "My dog is called Pemba"),
        ("03-14 09:40", "assistant", "A fine dog."),
    ]
    assert [text for *_, text in said([EARLIER | {"current_node": "a0"}])] == ["I live in York", "York is lovely."]


@pytest.mark.parametrize("flag", ["is_visually_hidden_from_conversation", "is_user_system_message"])
def test_a_hidden_node_in_the_users_role_is_not_their_words(flag):
    message = EARLIER["mapping"]["u1"]["message"] | {"metadata": {flag: True}}
    assert [text for _, who, text in said(with_node("u1", message=message)) if who == "user"] == [
        "My dog is called Pemba"
    ]


CHATGPT_SAVED = {
    "zip": zipped({"chat.html": "<p>", "conversations.json": CHATGPT, "user.json": "{}", "file-1.png": b"\x89PNG"}),
    "stored zip": zipped({"conversations.json": CHATGPT}, zipfile.ZIP_STORED),
    "split": zipped({"conversations-001.json": json.dumps([EARLIER]), "conversations-000.json": json.dumps([LATER])}),
    "zipped again on a Mac": zipped(
        {
            "export/": "",
            "export/.DS_Store": b"\0\1",
            "export/conversations.json": CHATGPT,
            "export/shared_conversations.json": '[{"id": 1}]',
            "__MACOSX/export/._conversations.json": b"\0\5\x16\7",
        }
    ),
    "zipped again on Windows": zipped({"export\\conversations.json": CHATGPT.encode("utf-8-sig")}),
    "wrapped": {"conversations": [LATER, EARLIER]},
    "lines": lines(LATER, EARLIER),
    "utf-16": CHATGPT.encode("utf-16"),
    "no current node": [LATER, EARLIER | {"current_node": None}],
    "empty conversations": [{"id": "c0", "mapping": {}}, LATER, EARLIER, {"id": "c3", "mapping": None}],
}


@pytest.mark.parametrize("way", CHATGPT_SAVED)
def test_every_form_of_a_chatgpt_export_reads_the_same(way):
    assert sessions(CHATGPT_SAVED[way]) == sessions(CHATGPT)


def test_a_zips_media_is_not_unpacked():
    assert sessions(zipped({"voice.wav": bytes(IMPORT_LIMIT + 1), "conversations.json": CHATGPT})) == sessions(CHATGPT)


def test_a_zip_is_measured_by_what_its_files_really_unpack_to():
    half = b" " * (IMPORT_LIMIT // 2) + b"[]"
    with pytest.raises(TooLarge, match="unpack to more than the limit of 50 MB"):
        parse_file(zipped({"conversations-000.json": half, "conversations-001.json": half}))
    with pytest.raises(Invalid, match="damaged"):
        parse_file(with_entry(zipped({"conversations.json": half * 2}), 24, "<I", 100))
    assert sessions(with_entry(ZIP, 24, "<I", 2 * IMPORT_LIMIT)) == sessions(CHATGPT)


@given(st.integers(0, len(ZIP) - 1), st.integers(0, 255))
def test_a_zip_with_any_byte_changed_is_read_whole_or_refused(place, byte):
    try:
        found = sessions(ZIP[:place] + bytes([byte]) + ZIP[place + 1 :])
    except Invalid as refusal:
        assert "zip" in refusal.detail or place < 4
    else:
        assert found == sessions(CHATGPT)


def test_sillytavern_gives_the_chosen_swipes_and_each_characters_name():
    assert said(SILLYTAVERN) == [
        ("03-14 09:29", "Wren", "*waves* I live in a lighthouse on Skye."),
        ("03-14 09:30", "user", "I live in Leeds"),
        ("03-14 09:31", "Wren", "My dog is called Biscuit. Do you have one?"),
        ("03-14 09:40", "user", "My dog is called Pemba"),
        ("03-14 09:41", "Kit", "My sister Odile is a baker."),
        ("03-15 09:30", "user", "My sister Maren is a vet"),
    ]


SILLYTAVERN_SAVED = {
    "older header": lines({"user_name": "Sam", "character_name": "Wren", "create_date": "2026-3-1@09h00m00s"}, *CHAT),
    "group chat with no header": lines(*CHAT),
    "array": [HEADER, *CHAT],
    "notepad": SILLYTAVERN.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "only swipes": lines(HEADER, *(message | {"mes": ""} if "swipes" in message else message for message in CHAT)),
}


@pytest.mark.parametrize("way", SILLYTAVERN_SAVED)
def test_every_form_of_a_sillytavern_chat_reads_the_same(way):
    assert sessions(SILLYTAVERN_SAVED[way]) == sessions(SILLYTAVERN)


@pytest.mark.parametrize(
    "send_date",
    [
        "2026-03-04T14:05:07.682Z",
        "March 4, 2026 2:05pm",
        "2026-03-04@14h05m07s682ms",
        "2026-3-4@14h05m07s",
        "2026-3-4 @14h 5m 7s 68ms",
        1772633107682,
        "1772633107682",
    ],
)
def test_each_spelling_of_a_send_date(send_date):
    assert said(lines(HEADER, CHAT[1] | {"send_date": send_date})) == [("03-04 14:05", "user", "I live in Leeds")]


def test_joined_chats_stay_apart():
    other = CHAT[1] | {"send_date": "2026-04-01T08:00:00Z"}
    assert [len(session.texts) for _, session in sessions(lines(HEADER, *CHAT, HEADER, other))] == [6, 1]


@pytest.mark.parametrize("long", ["word " * 9000 + "end", "字" * 45_000], ids=["words", "no spaces"])
def test_a_long_message_is_split_and_an_empty_one_left_out(long):
    [record] = parse_file(lines(HEADER, *(CHAT[1] | {"mes": text} for text in (long, " ", None, "Hi"))).encode())
    *pieces, last = [message.content for message in record.messages]
    assert (record.split, record.left_out, "".join(pieces), last) == (1, 2, long, "Hi")
    assert [len(piece) <= MAX_MESSAGE_CHARACTERS for piece in pieces] == [True] * 3


def test_mem0_gives_the_users_facts_as_of_their_last_change():
    assert said(MEM0) == [
        ("03-14 09:30", "fact", "Is vegetarian"),
        ("03-14 09:31", "fact", "Lives in Leeds"),
        ("03-14 09:40", "fact", "Has a dog called Pemba"),
        ("03-15 09:30", "fact", "User's sister Maren is a vet"),
    ]


def renamed(memory, /, **names):
    return {names.get(key, key): value for key, value in memory.items()}


STALE = MEMORIES[1] | {"memory": "Owns a yacht", "attributed_to": None}
MEM0_SAVED = {
    "bare list": MEMORIES,
    "lines": lines(*MEMORIES),
    "pages": [{"count": 5, "next": "?page=2", "results": MEMORIES[:2]}, {"next": None, "results": MEMORIES[2:]}],
    "graph": {"count": 5, "results": {"results": MEMORIES, "relations": []}},
    "command line": {"status": "success", "command": "list", "data": MEMORIES},
    "export": {"memories": MEMORIES},
    "javascript": [renamed(one, user_id="userId", created_at="createdAt", updated_at="updatedAt") for one in MEMORIES],
    "openmemory": {
        "user": {"id": "7f", "user_id": "ana"},
        "memories": [renamed(one, memory="content") | {"user_id": "7f", "state": "active"} for one in MEMORIES],
        "export_meta": {"version": "1"},
    },
    "with a session": [one | {"session_id": "run-1"} for one in MEMORIES],
    "no longer held": [
        *MEMORIES,
        *(STALE | gone for gone in ({"expiration_date": "2026-01-01"}, {"event": "DELETE"}, {"state": "deleted"})),
    ],
    "an agent's own": [*MEMORIES, STALE | {"user_id": None, "agent_id": "wren"}, STALE | {"role": "assistant"}],
}


@pytest.mark.parametrize("way", MEM0_SAVED)
def test_every_form_of_a_mem0_list_reads_the_same(way):
    assert sessions(MEM0_SAVED[way]) == sessions(MEM0)


def test_an_export_of_bare_statements_takes_the_user_that_it_names():
    [(user_id, session)] = sessions({"user_id": "ana", "memories": ["Is vegetarian", "Lives in Leeds"]})
    assert (user_id, [text.text for text in session.texts]) == ("ana", ["Is vegetarian", "Lives in Leeds"])


def test_our_own_record_may_have_another_formats_keys():
    record = {"session_id": "s", "timestamp": "2026-03-01", "summary": "Calm", "memory": "x", "mapping": {}}
    assert said(record) == [("03-01 00:00", "summary", "Calm")]


REFUSED = {
    "prose": ("Dear diary,\nnothing happened.", "format is unknown"),
    "html": ("<html><body>Hi</body></html>", "format is unknown"),
    "another export": ([{"uuid": "1", "summary": "", "chat_messages": []}], "format is unknown"),
    "a profile": ({"full_name": "Ana", "company": "Mill"}, "format is unknown"),
    "other results": ({"results": [{"score": 1}]}, "format is unknown"),
    "a picture": (b"\x89PNG\r\n\x1a\n\0\0", "not text"),
    "cut zip": (ZIP[:-30], "zip is damaged"),
    "encrypted zip": (with_entry(ZIP, 8, "<H", 1), "zip is encrypted"),
    "bzip2": (zipped({"conversations.json": CHATGPT}, zipfile.ZIP_BZIP2), "another method than Deflate"),
    "other zip": (zipped({"messages.csv": CSV}), "holds no conversations.json"),
    "workbook": (zipped({"xl/workbook.xml": "<a/>"}), "save it as CSV"),
    "cut file in a zip": (zipped({"a/conversations-001.json": CHATGPT[:-9]}), "^conversations-001.json: .* line 3"),
    "loop": (with_node("u1", parent="a1"), "^conversation 1: message a1: is its own ancestor"),
    "no author": (with_node("u1", message={}), "^conversation 1: message u1: message.author"),
    "ambiguous": (lines(HEADER, CHAT[1] | {"send_date": "03/04/2026"}), "^record 2: send_date: .* ambiguous"),
    "future": (lines(HEADER, CHAT[1] | {"send_date": "2150-01-01"}), "^record 2: time: .* ahead"),
    "mixed": (lines(HEADER, MEMORIES[0]), "^record 2: mes: "),
    "user id": ([MEMORIES[1], MEMORIES[2] | {"user_id": "Ana B"}], "^memory 2: user_id: must be"),
    "no first memory": ({"results": [{"id": "m9"}, MEMORIES[1]]}, "^memory 1: memory: "),
    "no memory": ([MEMORIES[1], {"id": "m9"}], "^memory 2: memory: "),
}


@pytest.mark.parametrize("way", REFUSED)
def test_a_refusal_names_the_cause_and_the_place(way):
    file, cause = REFUSED[way]
    with pytest.raises(Invalid, match=cause):
        parse_file(as_bytes(file))


def spots(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from spots(inner)


@pytest.mark.parametrize("file", [[LATER], [HEADER, *CHAT[1:3]], MEM0_SAVED["openmemory"]], ids=range(3))
def test_any_value_in_any_field_is_read_or_refused(file):
    file, outcomes = json.loads(json.dumps(file)), set()
    for holder, key in list(spots(file)):
        kept = holder[key]
        for holder[key] in (None, True, -1, 1e30, "", "\0\ud83d", "x" * 300, [], [[]], {}, {"a": None}):
            try:
                outcomes.add(bool([session.model_dump_json() for _, session in sessions(file)]))
            except Invalid:
                outcomes.add("refused")
        holder[key] = kept
    assert outcomes >= {True, "refused"}
