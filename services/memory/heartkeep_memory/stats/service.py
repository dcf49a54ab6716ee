from collections import Counter, defaultdict
from datetime import date, timedelta

from heartkeep.contracts.cards import Page
from heartkeep.contracts.stats import AlarmCounts, DayStats, FeedbackCounts, ListedUser, Stats, Tally, TokenCounts
from heartkeep.runtime.metering import Meter
from heartkeep_memory.stats import repository
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.paging import page_of


class StatsService:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.meter = Meter()
        """For memory's background work."""

    async def users(self, start: str, limit: int, cursor: str | None) -> Page[ListedUser]:
        found = await repository.listed_users(self._database, start, cursor, limit + 1)
        shown, following = page_of(found, limit, lambda last: last.id)
        listed = [
            ListedUser(
                user_id=row.id,
                created_at=row.created_at,
                last_seen=max(filter(None, [row.active_at, row.active_elsewhere]), default=None),
                turns=row.turns + (row.turns_elsewhere or 0),
            )
            for row in shown
        ]
        return Page[ListedUser](items=listed, next=following)

    async def by_day(self, first: date, last: date) -> Stats:
        active = await repository.turn_counts_by_day(self._database, first, last)
        tallied = await repository.tallies_by_day(self._database, first, last)
        alarms: defaultdict[date, Counter[str]] = defaultdict(Counter)
        for day, level, outcome, count in await repository.alarms(self._database, first, last):
            alarms[day].update(dict.fromkeys(filter(None, [level, outcome]), count))
        days = (first + timedelta(days=later) for later in range((last - first).days + 1))
        return Stats(
            days=[_day(day, Counter(active.get(day)), Tally(**tallied.get(day, {})), alarms[day]) for day in days]
        )

    async def save_tally(self, meter: str, day: date, tally: Tally) -> None:
        await repository.save_tally(self._database, meter, day, tally)

    async def save_own_tally(self) -> None:
        await self.meter.save(self.save_tally)


def _day(day: date, active: Counter[str], tally: Tally, alarms: Counter[str]) -> DayStats:
    return DayStats(
        day=day,
        active_users=active["rows"],
        turns=active["turns"],
        feedback=FeedbackCounts(helpful=active["helpful"], unhelpful=active["unhelpful"]),
        alarms=AlarmCounts(**alarms),
        degraded_turns=active["degraded"],
        unstored_turns=tally.unstored_turns,
        model_tokens=TokenCounts(
            prompt=tally.prompt_tokens, completion=tally.completion_tokens, cached=tally.cached_tokens
        ),
    )
