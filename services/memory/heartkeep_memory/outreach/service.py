from datetime import datetime
from zoneinfo import ZoneInfo

from heartkeep.contracts.base import EARLIEST
from heartkeep.contracts.outreach import CheckIn, CheckInDecision, Threads
from heartkeep.problems import NotFound
from heartkeep_memory.cards import boundaries, volunteering
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.cards.views import to_candidate
from heartkeep_memory.meanings.cache import Meanings
from heartkeep_memory.outreach import repository
from heartkeep_memory.outreach.cards_to_follow_up import INTENTIONS, closing, worth_following
from heartkeep_memory.storage.transaction import Store, find_user

LATEST = 30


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

    async def check_in_users(self, after: str | None, limit: int) -> list[str]:
        return await repository.users_opted_in(self._store.database, after, limit)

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
