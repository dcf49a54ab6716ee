"""Pages of a list, and the cursors between them."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from heartkeep.problems import Invalid

Item = TypeVar("Item")

BAD_CURSOR = "cursor: must be the `next` of an earlier page"


def page_of(found: Sequence[Item], limit: int, cursor_of: Callable[[Item], str]) -> tuple[Sequence[Item], str | None]:
    """`found` was asked for with one more than `limit`, which shows whether another page follows."""
    if limit < 1:
        raise Invalid("limit: must be at least 1")
    return found[:limit], cursor_of(found[limit - 1]) if len(found) > limit else None


def number_in(cursor: str, digits: int = 9) -> int:
    if not (cursor.isascii() and cursor.isdigit() and len(cursor) <= digits):
        raise Invalid(BAD_CURSOR)
    return int(cursor)
