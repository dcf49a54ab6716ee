"""`heartkeep.contracts.services.Memory`. Each method opens a transaction or a read, and hands the work to a module."""

import asyncio
from datetime import datetime, timedelta

from sqlalchemy import select

from heartkeep.contracts.affective import Population, Profile
from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.cards import Card, CardEdit, Forgetting, Hits, Page, Recalled
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.context import Context
from heartkeep.contracts.outreach import CheckIn, CheckInDecision, Threads
from heartkeep.contracts.plan import Appraised
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.requests import Committed, RecallRequest, Reply, TurnRecord
from heartkeep.contracts.status import MemoryStatus
from heartkeep.contracts.transfer import ImportCounts, ImportedSession
from heartkeep.contracts.turn import Shadow, State
from heartkeep.contracts.users import Ablation, Exchange, Receipt, SafetyPlan, Session, UserSettings
from heartkeep.contracts.vocabulary import CardKind, CardStatus, Goal
from heartkeep.runtime.llm import Llm
from heartkeep.runtime.settings import Settings
from heartkeep_memory.affective import rewards
from heartkeep_memory.affective.tasks import Consumer
from heartkeep_memory.cards import edits as editing
from heartkeep_memory.cards.repository import to_card
from heartkeep_memory.extraction.tasks import Extractor
from heartkeep_memory.forgetting import removal as forgetting
from heartkeep_memory.forgetting.purge import Store
from heartkeep_memory.installation import repository as installation
from heartkeep_memory.outreach import repository as outreach
from heartkeep_memory.sessions import lifecycle as sessions
from heartkeep_memory.storage.tables import users
from heartkeep_memory.storage.transaction import User, find_user
from heartkeep_memory.transfer import exports as exporting
from heartkeep_memory.transfer import imports as importing
from heartkeep_memory.turns import commit as committing
from heartkeep_memory.turns import context as loading
from heartkeep_memory.turns import pages as listing


class SqlMemory:
    def __init__(self, settings: Settings, store: Store, llm: Llm) -> None:
        self.store = store
        self.consumer = Consumer(store)
        self.extractor = Extractor(store, llm, settings.llm_reply_seconds)
        self._database = store.database
        self._retrieval = store.retrieval
        self._extracts = settings.llm_extraction and bool(settings.allowed_models)
        self._idle = timedelta(minutes=settings.session_idle_minutes)
        self._population: Population = {}

    async def ready(self) -> None:
        await self.config()
        await self._retrieval.ready()

    async def refresh_population(self) -> None:
        self._population = await rewards.population(self._database)

    # A turn

    async def load(self, user_id: str, at: datetime, request_id: str | None = None) -> Context:
        async with self._database.read() as connection:
            return await loading.load(connection, user_id, at, request_id, self._idle, self._population)

    async def recall(self, request: RecallRequest) -> Recalled:
        return await self._retrieval.recall(request)

    async def find_to_forget(self, request: RecallRequest) -> Forgetting | None:
        async with self._database.read() as connection:
            return await forgetting.find(connection, request)

    async def commit(self, record: TurnRecord) -> Committed:
        async with self.store.account(record.user_id) as account:
            if earlier := await committing.earlier_commit(account, record):
                return earlier
            if not record.private:
                await account.create()
            committed = await committing.commit(account, record, self._extracts)
        self.extractor.wake()
        return committed

    async def replace_reply(self, user_id: str, turn_id: str, reply: Reply) -> None:
        async with self.store.account(user_id) as account:
            await committing.replace_reply(account, turn_id, reply)

    async def rate(self, user_id: str, turn_id: str, helpful: bool) -> None:
        async with self.store.account(user_id) as account:
            await rewards.rate(account, turn_id, helpful)

    async def save_shadow(self, user_id: str, shadow: Shadow) -> None:
        async with self.store.account(user_id) as account:
            if account.user.state:
                account.user.state = account.user.state.model_copy(update={"shadow": shadow})

    async def save_appraisal(self, user_id: str, appraised: Appraised) -> None:
        async with self.store.account(user_id, create=True) as account:
            account.user.planner_state = appraised.state
            account.user.state = (account.user.state or State()).model_copy(update={"presence": appraised.presence})

    async def state(self, user_id: str) -> State:
        user = await self._user(user_id) or User(id=user_id)
        latest = {"turn": user.turns, "memory": user.counts(), "ablation": user.ablation}
        return (user.state or State()).model_copy(update=latest)

    # Sessions

    async def open_session(self, user_id: str, at: datetime, used_card_ids: list[str]) -> str:
        async with self.store.account(user_id, create=True) as account:
            session_id = sessions.next_id(account.user)
            await sessions.start(account, session_id, at)
            await account.note_use(used_card_ids, at)
        return session_id

    async def end_session(self, user_id: str, at: datetime) -> str | None:
        async with self.store.account(user_id) as account:
            return await sessions.end(account, at)

    async def idle_users(self, now: datetime, limit: int) -> list[str]:
        idle = select(users.c.id).where(users.c.touched_at <= now - self._idle).order_by(users.c.touched_at)
        async with self._database.read() as connection:
            return list(await connection.scalars(idle.limit(limit)))

    async def end_idle_session(self, user_id: str, now: datetime) -> None:
        async with self.store.account(user_id) as account:
            if account.user.touched_at and account.user.touched_at <= now - self._idle:
                await sessions.end(account)

    async def sessions(self, user_id: str, limit: int, cursor: str | None) -> Page[Session]:
        async with self._database.read() as connection:
            return await listing.sessions(connection, user_id, limit, cursor)

    async def history(self, user_id: str, limit: int, cursor: str | None, session_id: str | None) -> Page[Exchange]:
        async with self._database.read() as connection:
            return await listing.history(connection, user_id, limit, cursor, session_id)

    # The user

    async def settings(self, user_id: str) -> UserSettings | None:
        user = await self._user(user_id)
        return user.settings if user else None

    async def save_settings(self, user_id: str, settings: UserSettings) -> None:
        async with self.store.account(user_id, create=True) as account:
            account.user.settings = settings

    async def save_ablation(self, user_id: str, ablation: Ablation) -> None:
        async with self.store.account(user_id, create=True) as account:
            account.user.ablation = ablation

    async def save_safety_plan(self, user_id: str, plan: SafetyPlan) -> None:
        async with self.store.account(user_id, create=True) as account:
            account.removed_words = account.user.safety_plan not in (plan, SafetyPlan())
            account.user.safety_plan = plan

    async def profile(self, user_id: str) -> Profile:
        async with self._database.read() as connection:
            return await listing.profile(connection, user_id)

    async def erase(self, user_id: str) -> Receipt:
        async with self.store.account(user_id) as account:
            return await forgetting.erase(account)

    async def _user(self, user_id: str) -> User | None:
        async with self._database.read() as connection:
            return await find_user(connection, user_id)

    # Cards

    async def cards(
        self, user_id: str, kind: CardKind | None, status: CardStatus | None, limit: int, cursor: str | None
    ) -> Page[Card]:
        async with self._database.read() as connection:
            return await listing.cards(connection, user_id, kind, status, limit, cursor)

    async def add_card(self, user_id: str, edit: CardEdit, perceived: Perceived, at: datetime) -> Card:
        async with self.store.account(user_id, create=True) as account:
            return to_card(await editing.add(account, edit, perceived, at))

    async def edit_card(self, user_id: str, card_id: str, edit: CardEdit, perceived: Perceived) -> Card:
        async with self.store.account(user_id) as account:
            return to_card(await editing.reword(account, card_id, edit, perceived))

    async def forget_card(self, user_id: str, card_id: str) -> int:
        async with self.store.account(user_id) as account:
            return await editing.delete(account, card_id)

    async def search(
        self, user_id: str, query: str, perceived: Perceived, limit: int, goal: Goal | None, at: datetime
    ) -> Hits:
        return await self._retrieval.search(user_id, query, perceived, limit, goal, at)

    # Imports and exports

    async def import_sessions(self, user_id: str, sessions: list[ImportedSession]) -> ImportCounts:
        return await importing.import_sessions(self.store, user_id, sessions)

    async def export(self, user_id: str) -> JsonObject:
        await self.consumer.learn(user_id)
        async with self.store.account(user_id) as account:
            export = await exporting.export(account)
        return await asyncio.to_thread(export.model_dump, mode="json")

    async def check_export(self, export: JsonObject) -> None:
        await asyncio.to_thread(exporting.parse, export)

    async def restore(self, export: JsonObject) -> ImportCounts:
        source = await asyncio.to_thread(exporting.parse, export)
        async with self.store.account(source.user_id, create=True) as account:
            counts = await exporting.restore(account, source)
        await self._retrieval.index_pending(source.user_id)
        return counts

    # Openers and check-ins

    async def threads(self, user_id: str, at: datetime) -> Threads:
        async with self._database.read() as connection:
            return await outreach.threads(connection, user_id, at)

    async def check_in_users(self, after: str | None, limit: int) -> list[str]:
        async with self._database.read() as connection:
            return await outreach.opted_in(connection, after, limit)

    async def save_check_in(self, user_id: str, decision: CheckInDecision, at: datetime) -> CheckIn | None:
        async with self.store.account(user_id) as account:
            return await outreach.save(account, decision, at)

    async def unannounced_check_ins(self, limit: int) -> list[CheckIn]:
        async with self._database.read() as connection:
            return await outreach.unannounced(connection, limit)

    async def mark_announced(self, user_id: str, checkin_id: str) -> None:
        async with self.store.account(user_id) as account:
            await outreach.mark_announced(account, checkin_id)

    async def check_in(self, user_id: str, checkin_id: str) -> CheckIn:
        async with self._database.read() as connection:
            return await outreach.check_in(connection, user_id, checkin_id)

    # The installation

    async def count_referral(self, year: int) -> None:
        await installation.count_referral(self._database, year)

    async def config(self) -> LlmConfig | None:
        saved = await self._database.get_meta(loading.CONFIG_KEY)
        return LlmConfig.model_validate_json(saved) if saved else None

    async def save_config(self, config: LlmConfig) -> None:
        await self._database.set_meta(loading.CONFIG_KEY, config.model_dump_json())

    async def status(self) -> MemoryStatus:
        return await installation.status(self._database, self._retrieval.index_name)

    async def reindex(self) -> int:
        return await self._retrieval.reindex()
