from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from heartkeep.contracts.base import EARLIEST
from heartkeep.contracts.characters import character_of
from heartkeep.contracts.outreach import CheckIn, CheckInDecision, CheckInTerms, Threads
from heartkeep.problems import NotFound
from heartkeep_memory.cards import boundaries, volunteering
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.cards.views import to_candidate
from heartkeep_memory.meanings.cache import Meanings
from heartkeep_memory.outreach import repository
from heartkeep_memory.outreach.cards_to_follow_up import INTENTIONS, closing, worth_following
from heartkeep_memory.storage.scope import writing
from heartkeep_memory.storage.transaction import Store, Transaction, find_user

LATEST = 30
TERMS_KEY = "check_in_terms"


class OutreachService:
    def __init__(self, store: Store, meanings: Meanings) -> None:
        self._store = store
        self._meanings = meanings

    async def threads(self, user_id: str, at: datetime) -> Threads:
        async with self._store.read(user_id) as scope:
            user = await find_user(scope)
            if user is None:
                return Threads(at=at)
            found = await repository.open_cards(scope, at, INTENTIONS, LATEST) if user.settings.memory_enabled else []
            found = worth_following(found, await repository.unquotable_messages(scope, at), at)
            threads = Threads(
                at=at,
                settings=user.settings,
                boundaries=boundaries.stated(await cards.boundaries(scope)),
                language=user.last_turn.language if user.last_turn else "en",
                check_ins_sent_at=await repository.check_in_times(scope, at, LATEST),
                **closing(await repository.last_session(scope, at)),
            )
        for space in await self._store.spaces(user_id):
            async with self._store.read(space) as scope:
                elsewhere = closing(await repository.last_session(scope, at)) if space != user_id else {}
            if elsewhere and elsewhere["last_seen_at"] > (threads.last_seen_at or EARLIEST):
                # Only that they came, and whether to tread lightly.
                threads.last_seen_at = elsewhere["last_seen_at"]
                threads.last_session_sensitive |= elsewhere["last_session_sensitive"]
        allowed = await volunteering.allowed(self._store.database, self._meanings, user_id, found)
        return threads.model_copy(update={"candidates": list(map(to_candidate, allowed))})

    async def take_due(self, now: datetime, until: datetime, terms: CheckInTerms, limit: int) -> list[str]:
        database = self._store.database
        if await database.get_meta(TERMS_KEY) != terms.version:
            while await repository.clear_times(database, limit):
                pass
            await database.set_meta(TERMS_KEY, terms.version)
        return await repository.take_due(database, now, until, now - timedelta(days=terms.least_days_away), limit)

    async def put_off(self, user_id: str, taken_until: datetime, until: datetime) -> None:
        async with writing(self._store.database, user_id) as scope:
            await repository.put_off(scope, taken_until, until)

    @asynccontextmanager
    async def follow(self, transaction: Transaction) -> AsyncIterator[None]:
        """Any change could bring a check-in forward, and so could a talk with another character."""
        user = transaction.user
        if user.check_in_at or (user.settings.check_ins and character_of(user.id)):
            await repository.clear_time(transaction.owner)
        yield

    async def save_check_in(self, user_id: str, decision: CheckInDecision, at: datetime) -> CheckIn | None:
        async with self._store.transaction(user_id) as transaction:
            if not transaction.exists:
                return None
            day = at.astimezone(ZoneInfo(transaction.user.settings.timezone)).date()
            if saved := await repository.add_check_in(transaction, decision, at, day):
                transaction.announce("checkin.due", at, checkin_id=saved.checkin_id)
        return saved

    async def check_in(self, user_id: str, checkin_id: str) -> CheckIn:
        async with self._store.read(user_id) as scope:
            if found := await repository.check_in(scope, checkin_id):
                return found
        raise NotFound("this user has no such check-in")
