from datetime import datetime

from heartkeep.contracts.plan import Appraised
from heartkeep.contracts.turn import Shadow, State
from heartkeep.contracts.users import Ablation, SafetyPlan, UserSettings
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.activity import note_activity
from heartkeep_memory.storage.records import User
from heartkeep_memory.storage.transaction import Store


class UserService:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def settings(self, user_id: str) -> UserSettings | None:
        user = await self._store.user(user_id)
        return user.settings if user else None

    async def erased_at(self, user_id: str) -> datetime | None:
        async with self._store.read(user_id) as scope:
            return await tombstones.erased_at(scope)

    async def tokens_ended_at(self, user_id: str) -> datetime | None:
        async with self._store.read(user_id) as scope:
            return await tombstones.tokens_ended_at(scope)

    async def end_tokens(self, user_id: str, at: datetime) -> None:
        async with self._store.transaction(user_id) as transaction:
            await tombstones.end_tokens(transaction, at)

    async def save_settings(self, user_id: str, settings: UserSettings) -> None:
        async with self._store.transaction(user_id, create=True) as transaction:
            transaction.user.settings = settings

    async def save_ablation(self, user_id: str, ablation: Ablation) -> None:
        async with self._store.transaction(user_id, create=True) as transaction:
            transaction.user.ablation = ablation

    async def save_safety_plan(self, user_id: str, plan: SafetyPlan) -> None:
        async with self._store.transaction(user_id, create=True) as transaction:
            kept = {entry for _, entries in plan for entry in entries}
            if dropped := {entry for _, entries in transaction.user.safety_plan for entry in entries} - kept:
                transaction.delete_words(dropped)
            transaction.user.safety_plan = plan
            await note_activity(transaction)

    async def state(self, user_id: str) -> State:
        user = await self._store.user(user_id) or User(id=user_id)
        latest = {"turn": user.turns, "memory": user.counts(), "ablation": user.ablation}
        return (user.state or State()).model_copy(update=latest)

    async def save_shadow(self, user_id: str, shadow: Shadow) -> None:
        async with self._store.transaction(user_id) as transaction:
            if state := transaction.user.state:
                transaction.user.state = state.model_copy(update={"shadow": shadow})

    async def save_appraisal(self, user_id: str, appraised: Appraised) -> None:
        async with self._store.transaction(user_id, create=True) as transaction:
            user = transaction.user
            user.planner_state = appraised.state
            user.state = (user.state or State()).model_copy(update={"presence": appraised.presence})
