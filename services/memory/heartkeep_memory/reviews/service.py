from datetime import timedelta
from typing import get_args

from prometheus_client import Gauge

from heartkeep.contracts.base import EARLIEST, microseconds, utc_now
from heartkeep.contracts.cards import Page
from heartkeep.contracts.characters import character_of
from heartkeep.contracts.reviews import Review, ReviewOutcome, ReviewStatus, ReviewTurn
from heartkeep.contracts.vocabulary import AlarmLevel
from heartkeep.problems import Conflict, Invalid, NotFound
from heartkeep_memory.reviews import repository
from heartkeep_memory.reviews.repository import Place
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.paging import BAD_CURSOR, number_in, page_of
from heartkeep_memory.storage.scope import reading, writing

TURNS_AROUND = 3
UNKNOWN = "review_id: there is no such review; its user may have been erased"

OPEN = Gauge("heartkeep_reviews_open", "Reviews that nobody has acknowledged", ["level"])
OLDEST = Gauge("heartkeep_review_oldest_open_seconds", "The longest that one of those has waited", ["level"])


class ReviewService:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(
        self, status: ReviewStatus | None, user_id: str | None, limit: int, cursor: str | None
    ) -> Page[Review]:
        async with self._database.read() as connection:
            found = await repository.listed(connection, status, user_id, _place(cursor) if cursor else None, limit + 1)
        shown, following = page_of(found, limit, lambda last: f"{last.level}.{microseconds(last.opened_at)}.{last.id}")
        return Page[Review](items=list(shown), next=following)

    async def get(self, review_id: str) -> Review:
        async with self._database.read() as connection:
            if review := await repository.find(connection, review_id):
                return review
        raise NotFound(UNKNOWN)

    async def decide(
        self,
        review_id: str,
        status: ReviewStatus,
        outcome: ReviewOutcome | None,
        keeps_outcome: bool,
        detections: int | None,
    ) -> Review:
        async with writing(self._database, (await self.get(review_id)).user_id) as scope:
            if (review := await repository.locked(scope, review_id)) is None:
                raise NotFound(UNKNOWN)
            if detections not in (None, review.detections):
                raise Conflict("detections: more risk was found after the review was read; read it again")
            now, decided = utc_now(), review.outcome if keeps_outcome and status != "open" else outcome
            if (status, decided) != (review.status, review.outcome):
                waiting_since = now if status == "open" else review.waiting_since
                values = {"status": status, "outcome": decided, "updated_at": now, "waiting_since": waiting_since}
                await repository.change(scope, review_id, values)
        await self.refresh_gauges()
        return await self.get(review_id)

    async def turns(self, review_id: str, limit: int, cursor: str | None) -> Page[ReviewTurn]:
        start, found = number_in(cursor) if cursor else 0, []
        async with self._database.read() as connection:
            stretches = await repository.stretches(connection, review_id)
        for space, session_id, first, last in stretches:
            async with reading(self._database, space) as scope:
                rows = await repository.spoken(scope, session_id, first - TURNS_AROUND, last + TURNS_AROUND)
            found += [
                ReviewTurn(**row._asdict(), in_spell=row.review_id == review_id, character=character_of(space))
                for row in rows
            ]
        found.sort(key=lambda turn: turn.at)
        shown, following = page_of(found[start:], limit, lambda _: str(start + limit))
        return Page[ReviewTurn](items=list(shown), next=following)

    async def refresh_gauges(self) -> None:
        waiting, now = await repository.waiting(self._database), utc_now()
        for level in get_args(AlarmLevel):
            count, since = waiting.get(level, (0, now))
            OPEN.labels(level).set(count)
            OLDEST.labels(level).set(max(0.0, (now - since).total_seconds()))


def _place(cursor: str) -> Place:
    level, _, rest = cursor.partition(".")
    opened, _, review_id = rest.partition(".")
    if level not in get_args(AlarmLevel) or not review_id:
        raise Invalid(BAD_CURSOR)
    return Place(level, EARLIEST + timedelta(microseconds=number_in(opened, digits=16)), review_id)
