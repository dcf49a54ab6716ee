"""A JSON file's records, read by `json` a window at a time. An array that outgrows the window becomes a `Spool`.

The streaming parsers refuse what real exports hold and `json` reads, such as half an emoji, and name no line. So only
the brackets and commas of a value that is too long for the window are read here.
"""

import json
import re
from collections.abc import Iterable, Iterator

from heartkeep.problems import Invalid, TooLarge
from heartkeep_gateway.importing.decoding import MOST_MARKS, Text
from heartkeep_gateway.importing.spool import Spool

ARRAYS = (list, Spool)
WINDOW = 2**16
"""The fewest characters that `json` is shown, short of the file's end."""
DEEPEST_LONG = 32
"""Each level of a long value is read once in vain."""
TABLE_KEY = "mapping"
"""The one object that can have very many keys: ChatGPT keeps a conversation's messages in it, by id."""

_SPACE = re.compile(r"[ \t\n\r]*")
# Between records: also the marks that joining two files leaves behind, and DOS's end-of-file character.
_GAP = re.compile(r"[\s\ufeff\x1a\x1e]*")
_LONGEST_ESCAPE = len(r"\ud83d\ude42")
_LAST_COMMA = "remove the comma before the closing bracket"


class LongTable:
    """Stands for a long object under `TABLE_KEY`."""

    def __init__(self, members: Spool[tuple[str, object]]) -> None:
        self._members = members

    def items(self) -> Iterator[tuple[str, object]]:
        return iter(self._members)


def records_in(text: Text) -> Iterator[object]:
    """One object, an array, or JSON Lines."""
    if text.count(",[{") > MOST_MARKS:
        raise TooLarge(f"the file has more than {MOST_MARKS:,} commas and brackets; split it")
    return _Reader(text.pieces()).records()


class _Reader:
    def __init__(self, pieces: Iterator[str]) -> None:
        self._decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, strict=False)
        self._pieces, self._has_all = pieces, False
        self._window, self._at = "", 0
        self._start = (1, 1)
        """The window's line and column."""

    def records(self) -> Iterator[object]:
        if not self._peek(_GAP):
            raise Invalid("the file is empty; send it as the request's body")
        while mark := self._peek(_GAP):
            yield from self._items(1) if mark == "[" else [self._value(0)]

    def _value(self, depth: int, key: str | None = None) -> object:
        mark = self._peek()
        while True:
            try:
                value, self._at = self._decoder.raw_decode(self._window, self._at)
            except json.JSONDecodeError as error:
                if self._has_all or not _may_be_cut(error):
                    raise self._refusal(error.msg, error.pos) from None
                if mark != '"':
                    break
                self._read_ahead(2 * (len(self._window) - self._at))
            except (RecursionError, ValueError):
                raise self._refusal("it is nested too deeply or has an absurd number", self._at) from None
            else:
                return value
        if depth >= DEEPEST_LONG:
            raise self._refusal("it is nested too deeply", self._at)
        if mark == "[":
            return Spool(self._items(depth + 1))
        members = self._members(depth + 1)
        return LongTable(Spool(members)) if key == TABLE_KEY else _without_repeats(members)

    def _items(self, depth: int) -> Iterator[object]:
        return (self._value(depth) for _ in self._entries("]"))

    def _members(self, depth: int) -> Iterator[tuple[str, object]]:
        for _ in self._entries("}"):
            if self._peek() != '"':
                raise self._refusal("Expecting property name enclosed in double quotes", self._at)
            key = str(self._value(depth))
            self._pass(":")
            yield key, self._value(depth, key)

    def _entries(self, closing: str) -> Iterator[None]:
        """From an opening bracket to its closing one, stopping at the start of each entry."""
        self._at += 1
        if self._peek() != closing:
            yield
            while self._peek() != closing:
                self._pass(",")
                if self._peek() == closing:
                    raise self._refusal(_LAST_COMMA, self._at)
                yield
        self._at += 1

    def _pass(self, mark: str) -> None:
        if self._peek() != mark:
            raise self._refusal(f"Expecting {mark!r} delimiter", self._at)
        self._at += 1

    def _peek(self, skipped: re.Pattern[str] = _SPACE) -> str:
        """The next character that counts, with a whole window from there on. Empty at the file's end."""
        while True:
            self._at = gap.end() if (gap := skipped.match(self._window, self._at)) else self._at
            if self._has_all or len(self._window) - self._at >= WINDOW:
                return self._window[self._at : self._at + 1]
            self._read_ahead(WINDOW)

    def _read_ahead(self, characters: int) -> None:
        self._start, kept = self._place(self._at), [self._window[self._at :]]
        length = len(kept[0])
        while length < characters and not self._has_all:
            kept.append(next(self._pieces, ""))
            length, self._has_all = length + len(kept[-1]), not kept[-1]
        self._window, self._at = "".join(kept), 0

    def _place(self, at: int) -> tuple[int, int]:
        (line, column), breaks = self._start, self._window.count("\n", 0, at)
        return line + breaks, at - self._window.rfind("\n", 0, at) if breaks else column + at

    def _refusal(self, cause: str, at: int) -> Invalid:
        """In plain words, for what editors and chat models leave in a file."""
        before, after = self._window[:at].rstrip()[-1:], self._window[at : at + 3]
        if after == "```":
            cause = "remove the Markdown fence around it"
        elif after.startswith(("//", "/*", "#")):
            cause = "JSON has no comments"
        elif before == "," and after.startswith(("]", "}")):
            cause = _LAST_COMMA
        return Invalid("the file is not valid JSON at line {}, column {}: {}".format(*self._place(at), cause))


def _may_be_cut(error: json.JSONDecodeError) -> bool:
    """Whether the window's end may be all that is wrong."""
    return error.msg.startswith("Unterminated string") or error.pos >= len(error.doc) - _LONGEST_ESCAPE


def _without_repeats(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if (held := found.setdefault(key, value)) is not value and held != value:
            raise Invalid(f"the key {key[:60]!r} appears twice in one object, with different values")
    return found
