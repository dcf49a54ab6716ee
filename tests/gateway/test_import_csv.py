"""A CSV as people and spreadsheets save it reads the same as a clean one."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from heartkeep.problems import Invalid, TooLarge
from heartkeep_gateway.importing.files import parse_file
from heartkeep_gateway.importing.formats.csv_table import MOST_ROWS
from tests.support.exports import CSV, said, sessions

HEADER, *ROWS = csv.reader(io.StringIO(CSV))


def table(header=HEADER, rows=ROWS, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows([header, *rows])
    return text.getvalue()


def timed(*times, header=("timestamp",)):
    """The sample with other cells for its times; a bar parts a date from a time."""
    return table([*header, *HEADER[1:]], [[*time.split("|"), *row[1:]] for time, row in zip(times, ROWS, strict=True)])


def spoken_by(heading, user, assistant):
    return table(
        ["time", heading, "text"], [[at, user if who == "user" else assistant, text] for at, who, text in ROWS]
    )


def test_each_row_is_a_message_and_each_day_a_session():
    assert said(CSV) == [
        ("03-14 09:30", "user", "I live in Leeds"),
        ("03-14 09:31", "assistant", 'Leeds has parks, and a "café" or two.\nDo you get out much?'),
        ("03-14 09:40", "user", "My dog is called Pemba"),
        ("04-03 19:30", "user", "My sister Maren is a vet"),
    ]
    assert [session.session_id for _, session in sessions(CSV)] == ["csv-2026-03-14", "csv-2026-04-03"]


SAVED = {
    **{encoding: CSV.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le")},
    **{f"separator {separator!r}": table(delimiter=separator) for separator in ";\t|"},
    "sep line": "sep=;\r\n" + table(delimiter=";"),
    "sep line of its own": "sep=^\r\n" + table(delimiter="^"),
    "crlf": CSV.replace("\n", "\r\n"),
    "cr": CSV.replace("\n", "\r"),
    "all quoted": table(quoting=csv.QUOTE_ALL),
    "title": 'Messages,,\n[Exported "today],,\n,,\n' + CSV,
    "title in brackets": "[Chat log]\n" + CSV,
    "comment": "# exported {today}\n" + CSV,
    "empty rows": "\n" + table(rows=[[], ROWS[0], ["", " ", ""], *ROWS[1:], []]) + "\x1a",
    "empty columns": table(["", *HEADER, ""], [["", *row, ""] for row in ROWS]),
    "other columns": table(["mood", *HEADER[::-1]], [["3", *row[::-1]] for row in ROWS]),
    "spaces": CSV.replace(",user,", " , user , ").replace(",assistant,", ", assistant, "),
    "other headings": table([" Created At ", "SENDER", "Message_Text"]),
    "remarks in headings": table(["Time (UTC)", "Role:", "Message [text]"]),
    "german headings": table(["Datum", "Absender", "Nachricht"], delimiter=";"),
    "header again": table(rows=[*ROWS[:2], HEADER, *ROWS[2:]]),
    "newest first": table(rows=ROWS[::-1]),
    "sorted by role": table(rows=sorted(ROWS, key=lambda row: row[1])),
    "other roles": spoken_by("Role", "Human", "AI"),
    "roles as types": spoken_by("type", "user", "bot"),
    "roles as users": spoken_by("user", "me", "bot"),
    "flags": spoken_by("is_user", "TRUE", "FALSE"),
    "system rows": table(rows=[[ROWS[0][0], "system", "Be kind"], *ROWS]),
    "empty message": table(rows=[["soon", "user", ""], *ROWS]),
    "day first": timed("14/03/2026 09:30", "14/03/2026 09:31", "14/03/2026 09:40", "03/04/2026 19:30"),
    "month first": timed("3/14/2026 9:30 AM", "3/14/2026 9:31 AM", "3/14/2026, 9:40 AM", "4/3/2026 7:30\u202fPM"),
    "short year": timed("3/14/26 9:30", "3/14/26 9:31", "3/14/26 9:40", "4/3/26 19:30"),
    "spelled": timed("14 March 2026 9:30", "Mar 14, 2026 9:31am", "14-Mar-2026 09:40", "Fri 3 April 2026 19.30"),
    "offsets": timed("2026-03-14T10:30+01:00", "2026-03-14 09:31", "1773481200", "2026-04-03T19:30:00Z"),
    "date and time": timed(
        "14.03.2026|09:30", "14.03.2026|9:31:00", "|9.40", "03.04.2026 00:00|7:30 pm", header=("Date", "Time")
    ),
    "serials": timed("46095.3958333333", "46095,3965277778", "46095.402777778", "46115.8125"),
    "serials apart": timed(
        "46095|0.39583333", "46095|0.39652778", "46095|09:40", "46115|0.8125", header=("day", "time")
    ),
    "date and timestamp": timed(*(f"{row[0][:10]}|{row[0]}" for row in ROWS), header=("date", "timestamp")),
}


@pytest.mark.parametrize("way", SAVED)
def test_the_way_it_was_saved_makes_no_difference(way):
    assert sessions(SAVED[way]) == sessions(CSV)


def test_with_no_speakers_every_row_is_the_users():
    assert said("Date,Entry\n5 March 2026,Slept well\n,Swam") == [
        ("03-05 00:00", "user", "Slept well"),
        ("03-05 00:00", "user", "Swam"),
    ]


def test_a_row_may_hold_a_message_and_its_answer():
    found = said("timestamp,user_message,bot_response\n2026-03-05 08:00,Hi,Hello")
    assert found == [("03-05 08:00", "user", "Hi"), ("03-05 08:00", "assistant", "Hello")]


def test_a_heading_can_say_that_its_times_are_in_utc():
    [plain], [utc] = (parse_file(f"{name},text\n2026-03-05 08:00,Hi".encode()) for name in ("time", "time_utc"))
    times = [message.timestamp.isoformat() for record in (plain, utc) for message in record.messages]
    assert times == ["2026-03-05T08:00:00", "2026-03-05T08:00:00+00:00"]


@pytest.mark.parametrize("answerer", ["", "wren"])
def test_rows_go_to_their_user_and_session_and_an_answer_with_its_message(answerer):
    rows = [["ana", "1", "user", "A"], ["bo", "2", "user", "B"], [answerer, "1", "bot", "C"], ["bo", "1", "user", "D"]]
    file = table(["User ID", "Conversation", "role", "text", "date"], [[*row, "2026-03-05"] for row in rows])
    found = [(user, session.session_id, [text.text for text in session.texts]) for user, session in sessions(file)]
    assert found == [("ana", "1", ["A", "C"]), ("bo", "2", ["B"]), ("bo", "1", ["D"])]


def test_an_id_written_as_a_decimal_is_the_same_id():
    [(user_id, session)] = sessions("date,user_id,session,text\n2026-03-05,7,12,1.0\n2026-03-05,7.0,12.0,2.0")
    assert (user_id, session.session_id, [text.text for text in session.texts]) == ("7", "12", ["1.0", "2.0"])


def test_two_decimals_are_a_fraction_of_a_day_only_among_a_spreadsheets_numbers():
    times = [said(f"date,time,text\n{day},0.25,Hi")[0][0] for day in ("46095", "2026-03-14")]
    assert times == ["03-14 06:00", "03-14 00:25"]


@pytest.mark.parametrize("text", ["I\xa0live\xa0here", "Isn’t it 👩‍💻", "=1+1"])
def test_a_messages_own_characters_are_kept(text):
    assert said(table(rows=[[*ROWS[0][:2], text]])) == [("03-14 09:30", "user", text)]


def test_a_cell_longer_than_the_csv_modules_own_limit_is_split():
    [record] = parse_file(table(rows=[[*ROWS[0][:2], "word " * 30_000]]).encode())
    assert (record.split, sum(message.content.count("word") for message in record.messages)) == (1, 30_000)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("Log\ndate,text\n\n03/04/2026,Hi", "row 4: time: '03/04/2026' is ambiguous: .* 2026-03-04 or 2026-04-03"),
        ("date,text\n14/03/2026,A\n03/14/2026,B\n03/04/2026,C", "row 4: .* ambiguous: .* both orders"),
        ("date,text\n14/03/26,Hi", "row 2: .* ambiguous: .* 2014-03-26 or 2026-03-14"),
        ('date,text\n2026-03-01,"A\nB"\nsoon,Hi', "row 3: time: 'soon' is not a time"),
        ("time,text\n09:30,Hi", "row 2: time: .* needs a day"),
        ("date,text\n2150-01-01,Hi", "row 2: time: .* ahead"),
        ("date,text\n,Hi", "row 2: has no time"),
        ("role,text\nuser,Hi", "row 1: the header names no column for the time"),
        ("date,text,Text\n2026-03-01,A,B", "row 1: two columns are called 'Text'"),
        ("date,text\n", "row 1: there are no messages"),
        ("date,text\n2026-03-01,Well, yes", "row 2: has more cells than the header"),
        ('date,text\n2026-03-01,"Well\n2026-03-02,Yes', "row 2: a quoted cell is not closed"),
        ("date,role,text\n2026-03-01,user,A\n2026-03-01,,B", "row 3: does not say who spoke"),
        ("date,user,text\n2026-03-01,Ana B,Hi", "row 2: user_id: must be"),
    ],
)
def test_a_refusal_names_the_row_and_the_cause(file, cause):
    with pytest.raises(Invalid, match=f"^{cause}"):
        parse_file(file.encode())


def test_too_many_rows_are_refused():
    with pytest.raises(TooLarge, match="rows; split it"):
        parse_file(b"date,text\n" + b"\n" * MOST_ROWS)


CELLS = st.text('0123456789-/:. ,;"\n\r\0APMZ²٣') | st.sampled_from(["2026-03-01", "13/1/26", "user", "bot", "9:30"])


@given(st.lists(st.lists(CELLS, max_size=5), max_size=3))
def test_any_rows_are_read_or_refused(rows):
    try:
        assert all(session.texts for _, session in sessions(table(["date", "text", "time", "role", "user"], rows)))
    except Invalid as refusal:
        assert refusal.detail.startswith("row ")
