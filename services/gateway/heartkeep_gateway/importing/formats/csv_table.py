"""From the text of a CSV to its rows, with each column known by what it holds."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from heartkeep.problems import Invalid, TooLarge
from heartkeep.runtime.pacing import give_way
from heartkeep_gateway.access.request_checks import IMPORT_LIMIT
from heartkeep_gateway.importing.decoding import MOST_MARKS, Text
from heartkeep_gateway.importing.field_names import spelling

MOST_ROWS = 500_000
HEADER_WITHIN_LINES = 50
LONGEST_HEADER = 10_000

COLUMNS = {
    "text": "text content message messagetext messagecontent messagebody body msg utterance usermessage userinput "
    "prompt entry note nachricht inhalt mensaje texto texte contenu 消息 内容",
    "reply": "reply response botresponse botreply botmessage assistantresponse assistantreply assistantmessage "
    "airesponse assistant answer",
    "time": "timestamp datetime dateandtime createdat sentat created sent senddate sentdate datesent createtime "
    "messagetime messagedate time ts when at zeitstempel uhrzeit zeit hora heure 时间",
    "date": "date day datum fecha 日期",
    "role": "role authorrole senderrole speakerrole sendertype authortype rolle rol rôle 角色",
    "is_user": "isuser isfromme fromme isme fromuser",
    "speaker": "speaker speakername sendername authorname sender author from who name username displayname sentby "
    "postedby participant person nickname senderid authorid absender sprecher remitente autor auteur expéditeur "
    "发送者 发送人 direction",
    "type": "type messagetype",
    "user": "userid uid user",
    "session": "sessionid conversationid chatid threadid session conversation chat thread",
    "id": "messageid msgid id",
}
"""Each column's headings, as `spelling` writes them. Where a file has several, the first here is read."""

_SEPARATORS = ",;\t|"
_IDS = {"user", "session", "id", "is_user"}
# pandas writes 7.0 for 7 in a column that has a blank.
_WHOLE_NUMBER = re.compile(r"\A([0-9]+)\.0\Z")
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_DECLARED_SEPARATOR = re.compile(r'\s*"?sep=(.)', re.IGNORECASE)
_REMARK = re.compile(r"\([^()]*\)|\[[^][]*]|(?<![a-z])utc(?![a-z])", re.IGNORECASE)
_IN_UTC = re.compile(r"(?<![a-z])(?:utc|gmt)(?![a-z]| ?[+-])", re.IGNORECASE)

csv.field_size_limit(IMPORT_LIMIT)


class Row(NamedTuple):
    place: str
    cells: dict[str, str]
    """Only those that are not blank."""


@dataclass(frozen=True)
class Header:
    line: int
    separator: str
    headings: list[str]
    columns: dict[str, int]

    @property
    def is_in_utc(self) -> bool:
        return any(_IN_UTC.search(self.headings[self.columns[name]]) for name in {"time", "date"} & self.columns.keys())


def find_header(text: Text) -> Header | None:
    """Below any title. One that lacks a time is given only if there is none better."""
    opening = text.opening(HEADER_WITHIN_LINES * LONGEST_HEADER)
    declared = _DECLARED_SEPARATOR.match(opening[:LONGEST_HEADER])
    found = []
    for number, line in enumerate(islice(_lines(opening), HEADER_WITHIN_LINES), 1):
        for separator in _SEPARATORS + (declared[1] if declared else ""):
            headings = next(csv.reader([line[:LONGEST_HEADER]], delimiter=separator, skipinitialspace=True), [])
            if "text" in (columns := _columns(headings)):
                found.append(Header(number, separator, [heading.strip() for heading in headings], columns))
    timed = (header for header in found if {"time", "date"} & header.columns.keys())
    return next(timed, max(found, key=lambda header: len(header.columns), default=None))


def rows_under(header: Header, text: Text) -> Iterator[Row]:
    """Numbered as a spreadsheet shows them."""
    _check(header)
    if text.count(header.separator) > MOST_MARKS:
        raise TooLarge(f"the file has more than {MOST_MARKS:,} cells; split it")
    lines = islice(text.lines(), header.line, None)
    number, width = header.line, max(place for place, heading in enumerate(header.headings, 1) if heading)
    try:
        for written in csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True):
            number += 1
            give_way()
            if number > MOST_ROWS:
                raise TooLarge(f"the file has more than {MOST_ROWS:,} rows; split it")
            cells = [cell.strip().strip("\ufeff\x1a") for cell in written]
            if any(cells[width:]):
                raise Invalid(
                    f"row {number}: has more cells than the header; quote any text with {header.separator!r} in it"
                )
            if any(cells) and cells != header.headings:
                known = {name: cells[at] for name, at in header.columns.items() if at < len(cells) and cells[at]}
                for name in known.keys() & _IDS:
                    known[name] = _WHOLE_NUMBER.sub(r"\1", known[name])
                yield Row(f"row {number}", known)
    except csv.Error:
        raise Invalid(
            f'row {number + 1}: a quoted cell is not closed, or has text after it; write a quote inside one as ""'
        ) from None


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in _LINE.finditer(text))


def _heading(written: str) -> str:
    return spelling(_REMARK.sub("", written))


def _columns(headings: list[str]) -> dict[str, int]:
    places = {_heading(heading): place for place, heading in enumerate(headings)}
    present = {name: [one for one in known.split() if one in places] for name, known in COLUMNS.items()}
    return {name: places[found[0]] for name, found in present.items() if found}


def _check(header: Header) -> None:
    if not {"time", "date"} & header.columns.keys():
        raise Invalid(f"row {header.line}: the header names no column for the time; add one called timestamp or date")
    written = [spelling(heading) for heading in header.headings]
    for place in header.columns.values():
        if written.count(written[place]) > 1:
            raise Invalid(f"row {header.line}: two columns are called {header.headings[place][:60]!r}; rename one")
