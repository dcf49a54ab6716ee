from contextlib import suppress
from datetime import date, timedelta
from typing import Annotated

from fastapi import APIRouter, Query

from heartkeep.contracts.base import EARLIEST, LATEST, Text, utc_now
from heartkeep.contracts.cards import Page
from heartkeep.contracts.stats import ListedUser, Stats
from heartkeep.problems import Invalid, Unavailable
from heartkeep_gateway.routes.parameters import OPERATOR_ONLY, Cursor, Limit, TheBackend

USUAL_DAYS = 30
MOST_DAYS = 3660

router = APIRouter(prefix="/api", tags=["Operator"], dependencies=OPERATOR_ONLY)


@router.get("/users")
async def users(
    backend: TheBackend,
    q: Annotated[Text, Query(description="The start of an id, letter for letter")] = "",
    limit: Limit = 50,
    cursor: Cursor = None,
) -> Page[ListedUser]:
    """The stored users, in order of id."""
    return await backend.memory.stats.users(q, limit, cursor)


@router.get("/stats")
async def stats(
    backend: TheBackend,
    first: Annotated[date | None, Query(alias="from", description="By default, so as to give 30 days")] = None,
    last: Annotated[date | None, Query(alias="to", description="It is included. By default, today")] = None,
) -> Stats:
    """Active users, turns, feedback, alarms and their outcomes, degraded turns and model tokens, by day in UTC."""
    first, last = _period(first, last or utc_now().date())
    with suppress(Unavailable):  # A full disk is no reason to withhold the rest.
        await backend.save_tally()
    return await backend.memory.stats.by_day(first, last)


def _period(first: date | None, last: date) -> tuple[date, date]:
    if not EARLIEST.date() <= last < LATEST.date():
        raise Invalid(f"to: must be between the years {EARLIEST.year} and {LATEST.year}")
    first = first or last - timedelta(days=USUAL_DAYS - 1)
    if first > last:
        raise Invalid("from: must not be after `to`, which is today unless it is given")
    if (last - first).days >= MOST_DAYS:
        raise Invalid(f"from: must be within {MOST_DAYS} days of `to`")
    return first, last
