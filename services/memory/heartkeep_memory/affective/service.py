import asyncio
from collections import defaultdict
from statistics import fmean
from zoneinfo import ZoneInfo

from heartkeep.contracts.affective import MoodDay, Population, Profile
from heartkeep.contracts.population import pool
from heartkeep.problems import NotFound
from heartkeep_memory.affective import learning, repository
from heartkeep_memory.stats import repository as stats
from heartkeep_memory.storage.transaction import Store, find_user

TIMELINE_TURNS = 2000
POOLED_TURNS = 10_000


class AffectiveService:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.population: Population = {}

    async def profile(self, user_id: str) -> Profile:
        async with self._store.read(user_id) as scope:
            user = await find_user(scope)
            if user is None:
                return Profile()
            strategies = await repository.strategies(scope)
            moods = await repository.latest_moods(scope, TIMELINE_TURNS, user.ablation.affective_memory)
        zone, by_day = ZoneInfo(user.settings.timezone), defaultdict(list)
        for at, valence in moods:
            by_day[at.astimezone(zone).date()].append(valence)
        timeline = [MoodDay(day=day, valence=fmean(seen), turns=len(seen)) for day, seen in sorted(by_day.items())]
        return Profile(**dict(user.affective.known), strategies=strategies, mood_timeline=timeline)

    async def rate(self, user_id: str, turn_id: str, helpful: bool) -> None:
        async with self._store.transaction(await self._store.space_of_turn(user_id, turn_id)) as transaction:
            if (turn := await repository.feedback_on(transaction, turn_id)) is None:
                raise NotFound("turn_id: this user has no such turn")
            await repository.rate(transaction, turn_id, helpful)
            await stats.count_feedback(transaction, turn.at, turn.feedback, "helpful" if helpful else "unhelpful")
            user = transaction.user
            if user.last_turn and user.last_turn.turn_id == turn_id:
                user.last_turn = user.last_turn.model_copy(update={"rated": True})

    async def learn(self, user_id: str) -> None:
        """Apply every turn that is pending."""
        more = True
        while more:
            async with self._store.transaction(user_id, durable=False) as transaction:
                more = await learning.learn(transaction)

    async def relearn(self, user_id: str) -> bool:
        return await learning.relearn(self._store, user_id)

    async def refresh_population(self) -> None:
        """From the latest rewards of everyone, so that its cost has a ceiling."""
        rewards = await repository.everyones_rewards(self._store.database, POOLED_TURNS)
        self.population = await asyncio.to_thread(pool, rewards)
