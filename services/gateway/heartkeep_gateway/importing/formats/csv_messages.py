"""A CSV with a message on each row."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from heartkeep.problems import Invalid
from heartkeep_gateway.importing.field_names import spelling
from heartkeep_gateway.importing.formats.converting import Line, Role, converted, in_order
from heartkeep_gateway.importing.formats.csv_table import Header, Row, rows_under
from heartkeep_gateway.importing.formats.csv_times import times_of
from heartkeep_gateway.importing.records import ConvertedRecord

_ROLES: dict[str, Role | None] = {
    **dict.fromkeys(("user", "human", "me", "client", "patient", "customer"), "user"),
    **dict.fromkeys(("assistant", "ai", "bot", "model", "chatbot", "chatgpt", "agent", "companion"), "assistant"),
    **dict.fromkeys(("therapist", "counsellor", "counselor", "coach"), "assistant"),
    **dict.fromkeys(("system", "developer", "tool", "function"), None),
}
_IS_USER = {"true": "user", "1": "user", "yes": "user", "false": "assistant", "0": "assistant", "no": "assistant"}
_WHO = ("role", "is_user", "speaker")


def convert(header: Header, text: str) -> Iterator[ConvertedRecord]:
    """With no session column, each day is a session."""
    every = list(rows_under(header, text))
    rows = _with_roles_in_place([row for row in every if "text" in row.cells or "reply" in row.cells])
    timed = list(zip(rows, times_of(rows, header.is_in_utc), strict=True))
    names_speakers = any(name in row.cells for row in rows for name in _WHO)
    spoken = [(row, at, list(_lines(row, at, names_speakers))) for row, at in _oldest_first(timed)]
    owners = _owners([(row, lines[0].role == "user") for row, _, lines in spoken])
    sessions: defaultdict[tuple[str | None, str], list[Line]] = defaultdict(list)
    for (row, at, lines), user_id in zip(spoken, owners, strict=True):
        sessions[user_id, row.cells.get("session") or f"csv-{in_order(at).date()}"] += lines
    wordless = len(every) - len(rows)
    if not sessions:
        raise Invalid(f"row {header.line}: there are no messages under this header")
    for (user_id, session_id), lines in sessions.items():
        record = converted(lines[0].place, session_id, lines, user_id=user_id)
        record.left_out, wordless = record.left_out + wordless, 0
        yield record


def _role_word(cell: str) -> str:
    return spelling(cell[:60])


def _with_roles_in_place(rows: list[Row]) -> list[Row]:
    """Where nothing else says who spoke, a `type` or `user` column that holds words such as "bot" does."""
    if any(name in row.cells for row in rows for name in _WHO):
        return rows
    for column in ("type", "user"):
        if any(_ROLES.get(_role_word(row.cells.get(column, ""))) == "assistant" for row in rows):
            renamed = {column: "role"}
            return [Row(row.place, {renamed.get(name, name): cell for name, cell in row.cells.items()}) for row in rows]
    return rows


def _owners(rows: Sequence[tuple[Row, bool]]) -> Iterator[str | None]:
    """The flag marks a person's row. Any other may name no user, or the bot, and then goes with the one it answers."""
    people = [row.cells for row, is_a_persons in rows if is_a_persons]
    users = {cells["user"] for cells in people if "user" in cells}
    latest = {cells.get("session"): cells.get("user") for cells in reversed(people)}
    for row, is_a_persons in rows:
        named, session = row.cells.get("user"), row.cells.get("session")
        if is_a_persons:
            latest[session] = named or (latest[session] if session else None)
        yield named if named in users else latest.get(session, named)


def _oldest_first(timed: list[tuple[Row, datetime]]) -> list[tuple[Row, datetime]]:
    """In a file that runs backwards, so do the rows that share a time."""
    times = [in_order(at) for _, at in timed]
    is_backwards = len(set(times)) > 1 and times == sorted(times, reverse=True)
    return sorted(timed[::-1] if is_backwards else timed, key=lambda pair: in_order(pair[1]))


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
