"""A CSV with a message on each row."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain, groupby
from typing import NamedTuple

from heartkeep.problems import Invalid
from heartkeep_gateway.importing.decoding import Text
from heartkeep_gateway.importing.field_names import spelling
from heartkeep_gateway.importing.formats.converting import Line, Role, converted, in_order
from heartkeep_gateway.importing.formats.csv_table import Header, Row, rows_under
from heartkeep_gateway.importing.formats.csv_times import with_times
from heartkeep_gateway.importing.records import ConvertedRecord
from heartkeep_gateway.importing.spool import Spool, sorted_by

_ROLES: dict[str, Role | None] = {
    **dict.fromkeys(("user", "human", "me", "client", "patient", "customer"), "user"),
    **dict.fromkeys(("assistant", "ai", "bot", "model", "chatbot", "chatgpt", "agent", "companion"), "assistant"),
    **dict.fromkeys(("therapist", "counsellor", "counselor", "coach"), "assistant"),
    **dict.fromkeys(("system", "developer", "tool", "function"), None),
}
_IS_USER = {"true": "user", "1": "user", "yes": "user", "false": "assistant", "0": "assistant", "no": "assistant"}
_WHO = ("role", "is_user", "speaker")


class _Said(NamedTuple):
    user: str | None
    session: str | None
    lines: list[Line]

    @property
    def is_a_persons(self) -> bool:
        return self.lines[0].role == "user"


class _Filed(NamedTuple):
    under: tuple[str, str]
    """Its user, or nothing, and its session."""
    rank: int
    """In order of time."""
    lines: list[Line]


def convert(header: Header, text: Text) -> Iterator[ConvertedRecord]:
    """With no session column, each day is a session."""
    rows, wordless = Spool[Row](), 0
    for row in rows_under(header, text):
        if "text" in row.cells or "reply" in row.cells:
            rows.append(row)
        else:
            wordless += 1
    if not rows:
        raise Invalid(f"row {header.line}: there are no messages under this header")
    rows = _with_roles_in_place(rows, header)
    names_speakers = _names_speakers(rows)
    timed = _oldest_first(with_times(rows, header.is_in_utc), rows)
    said = Spool(
        _Said(row.cells.get("user"), row.cells.get("session"), list(_lines(row, at, names_speakers)))
        for row, at in timed
    )
    for _, record in sorted_by(_sessions(_filed(said)), lambda pair: pair[0]):
        record.left_out, wordless = record.left_out + wordless, 0
        yield record


def _sessions(filed: Iterable[_Filed]) -> Iterator[tuple[int, ConvertedRecord]]:
    """Each after the rank of its first row."""
    for (user_id, session_id), rows in groupby(sorted_by(filed, lambda row: row.under), lambda row: row.under):
        first = next(rows)
        lines = chain(first.lines, (line for row in rows for line in row.lines))  # noqa: B031 - read on, not again
        yield first.rank, converted(first.lines[0].place, session_id, lines, user_id=user_id)


def _role_word(cell: str) -> str:
    return spelling(cell[:60])


def _names_speakers(rows: Iterable[Row]) -> bool:
    return any(name in row.cells for row in rows for name in _WHO)


def _with_roles_in_place(rows: Spool[Row], header: Header) -> Spool[Row]:
    """Where nothing else says who spoke, a `type` or `user` column that holds words such as "bot" does."""
    columns = [column for column in ("type", "user") if column in header.columns]
    for column in columns if columns and not _names_speakers(rows) else ():
        if any(_ROLES.get(_role_word(row.cells.get(column, ""))) == "assistant" for row in rows):
            renamed: dict[str, str] = {column: "role"}
            return Spool(
                Row(row.place, {renamed.get(name, name): cell for name, cell in row.cells.items()})
                for row in rows.drained()
            )
    return rows


def _filed(said: Spool[_Said]) -> Iterator[_Filed]:
    """A row that is not a person's may name no user, or the bot, and then goes with the one it answers."""
    users: dict[str | None, str | None] = {}
    latest: dict[str | None, str | None] = {}
    for row in (row for row in said if row.is_a_persons):
        latest.setdefault(row.session, users.setdefault(row.user, row.user))
    for rank, row in enumerate(said.drained()):
        if row.is_a_persons:
            latest[row.session] = users[row.user] or (latest[row.session] if row.session else None)
        user_id = users.get(row.user) or latest.get(row.session, row.user)
        at = row.lines[0].at
        assert at is not None
        yield _Filed((user_id or "", row.session or f"csv-{in_order(at).date()}"), rank, row.lines)


def _oldest_first(timed: Iterable[tuple[Row, datetime]], rows: Spool[Row]) -> Iterator[tuple[Row, datetime]]:
    """In a file that runs backwards, so do the rows that share a time. `rows`, the source of `timed`, is emptied."""
    numbered, rises, falls, last = Spool[tuple[int, Row, datetime]](), False, False, None
    for number, (row, at) in enumerate(timed):
        numbered.append((number, row, at))
        moment = in_order(at)
        rises, falls, last = rises or moment > (last or moment), falls or moment < (last or moment), moment
    rows.clear()
    step = -1 if falls and not rises else 1
    in_turn = numbered.drained()
    ordered = sorted_by(in_turn, lambda one: (in_order(one[2]), step * one[0])) if falls else in_turn
    return ((row, at) for _, row, at in ordered)


def _lines(row: Row, at: datetime, names_speakers: bool) -> Iterator[Line]:
    if "text" in row.cells:
        role, name = _who(row) if names_speakers else ("user", None)
        yield Line(row.place, role, row.cells["text"], at, name, row.cells.get("id"))
    if "reply" in row.cells:
        yield Line(row.place, "assistant", row.cells["reply"], at)


def _who(row: Row) -> tuple[Role | None, str | None]:
    """A role or a name can be in either column. Whether a name is the user's is decided as for any transcript."""
    given = row.cells.get("role") or _IS_USER.get(_role_word(row.cells.get("is_user", "")))
    speaker = row.cells.get("speaker")
    if (said_by := given or speaker) is None:
        raise Invalid(f"{row.place}: does not say who spoke, though other rows do; fill in its role or speaker")
    name = None if speaker is None or _role_word(speaker) in _ROLES else speaker
    if _role_word(said_by) in _ROLES:
        return _ROLES[_role_word(said_by)], name
    return "user", name or said_by
